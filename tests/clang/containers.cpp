#include <algorithm>
#include <chrono>
#include <cstdio>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <queue>
#include <random>
#include <string>
#include <thread>
#include <unordered_map>
#include <variant>
#include <vector>

struct Shape {
  virtual ~Shape() { std::puts("~Shape"); }
};
struct Square : Shape {
  int side = 3;
};

int main() {
  std::vector<int> numbers{3, 1, 2};
  numbers.push_back(0);
  std::sort(numbers.begin(), numbers.end());
  std::map<std::string, int> ages{{"b", 2}, {"a", 1}};
  std::unordered_map<std::string, int> counts;
  for (auto& [name, age] : ages) counts[name] += age + numbers[age];
  std::printf("%d %d %s\n", counts["a"], counts["b"], ages.begin()->first.c_str());

  std::queue<std::function<int(int)>> work;
  work.push([&](int n) { return n + numbers.back(); });
  std::list<std::optional<int>> results{work.front()(1), std::nullopt};
  std::variant<int, std::string> either = "text";
  std::printf("%d %d %s\n", *results.front(), results.back().value_or(-1), std::get<1>(either).c_str());

  std::unique_ptr<Shape> shape = std::make_unique<Square>();
  std::shared_ptr<Shape> shared = std::make_shared<Square>();
  std::weak_ptr<Shape> weak = shared;
  std::printf("%d %ld\n", dynamic_cast<Square&>(*shape).side, weak.lock().use_count());

  std::mutex mutex;
  std::lock_guard lock(mutex);
  auto start = std::chrono::steady_clock::now();
  std::this_thread::sleep_for(std::chrono::milliseconds(20));
  std::mt19937 engine(std::random_device{}());
  int die = std::uniform_int_distribution(1, 6)(engine);
  std::printf("%d %d\n", std::chrono::steady_clock::now() - start >= std::chrono::milliseconds(20), die >= 1 && die <= 6);
}
