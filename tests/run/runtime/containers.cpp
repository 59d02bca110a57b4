// The compiled halves of std::map, std::list and std::unordered_map, whose order of iteration is libstdc++'s.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <list>
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

// The black height, or -1 if a rule of red-black trees is broken.
int black_height(const std::_Rb_tree_node_base *node) {
  if (!node) return 0;
  for (auto *child : {node->_M_left, node->_M_right})
    if (child && (child->_M_parent != node || (node->_M_color == std::_S_red && child->_M_color == std::_S_red))) return -1;
  int left = black_height(node->_M_left), right = black_height(node->_M_right);
  return left < 0 || left != right ? -1 : left + (node->_M_color == std::_S_black);
}

void print(const std::list<int> &list) {
  for (int item : list) std::printf("%d ", item);
  std::printf("| last %d\n", list.empty() ? 0 : list.back());
}

int main() {
  std::set<int> set;
  unsigned sum = 0, broken = 0;
  for (int step = 0; step < 600; step++) {
    int key = std::rand() % (step < 100 ? 3 : 60);
    if (!set.erase(key)) set.insert(key);
    broken += black_height(set.end()._M_node->_M_parent) < 0;
    for (int item : set) sum = sum * 31 + item;
    for (auto it = set.rbegin(); it != set.rend(); ++it) sum = sum * 31 + *it;
  }
  std::printf("%zu keys, sum %u, %u broken\n", set.size(), sum, broken);

  std::map<std::string, int> ordered;
  std::unordered_map<std::string, int> hashed;
  for (const char *word : {"the", "frame", "holds", "what", "the", "coroutine", "needs", "after", "a", "suspension"})
    ordered[word]++, hashed[word]++;
  for (auto &[word, count] : ordered) std::printf("%s:%d ", word.c_str(), count);
  std::puts("");
  for (auto &[word, count] : hashed) std::printf("%s:%d ", word.c_str(), count);
  std::puts("");
  std::unordered_set<int> squares;
  for (int i = 0; i < 300; i++) squares.insert(i * i);
  std::printf("%zu buckets, first %d\n", squares.bucket_count(), *squares.begin());

  std::list<int> a{5, 3, 9, 1}, b{7, 8}, none;
  a.sort(), print(a);
  a.swap(b), print(a), print(b);
  a.splice(++a.begin(), b), a.reverse(), a.remove(9), print(a);
  a.swap(none), print(a), print(none);
  none.swap(a), print(a), print(none);
}
