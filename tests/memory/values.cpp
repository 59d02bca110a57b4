// At the last `return`, each variable is shown as its comment says, under libstdc++ and libc++ alike.
#include <array>
#include <coroutine>
#include <deque>
#include <exception>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <queue>
#include <set>
#include <span>
#include <string>
#include <tuple>
#include <unordered_map>
#include <variant>
#include <vector>

enum class Colour { red, green = -3 };
struct Flags { unsigned low : 3; int high : 4; bool on : 1; };
struct Point { int x, y; };
struct Named : Point { const char* name; };
struct Node { int value; Node* next; };
union Number { int whole; unsigned char bytes[2]; };
struct Oops {};

int twice(int n) { return 2 * n; }

void pointers(), library(), garbage();

void numbers() {
  unsigned big = -1;                    // 4294967295
  signed char small = -5;               // -5
  char letter = '\n';                   // '\n'
  bool yes = true;                      // true
  double half = 0.5;                    // 0.5
  __int128 wide = -(__int128(1) << 70); // -1180591620717411303424
  Colour colour = Colour::green;        // green
  Colour other = Colour(7);             // 7
  Flags flags{5, -2, true};             // {low: 5, high: -2, on: true}
  int never;                            // unset
  Point half_set;                       // {x: 1, y: unset}
  half_set.x = 1;
  int grid[2][2] = {{1, 2}, {3, 4}};    // [[1, 2], [3, 4]]
  char buf[64] = "say \"hi\"";          // "say \"hi\""
  char open[4];                         // "a", then unset
  open[0] = 'a';
  char codes[3] = {0, 1, 'c'};          // ['\0', '\x01', 'c']
  Named named{{1, 2}, "Ada"};           // {x: 1, y: 2, name: "Ada"}
  Number number{258};                   // one of {whole: 258, bytes: [2, 1]}
  pointers();
}

void pointers() {
  int row[4] = {10, 11, 12, 13};        // [10, 11, 12, 13]
  Point point{3, 4};                    // {x: 3, y: 4}
  int& alias = row[1];                  // 11
  int* third = &row[2];                 // → row[2]
  int* member = &point.y;               // → point.y
  Point* whole = &point;                // → point
  int* none = nullptr;                  // null
  int* forged = (int*)8;                // 0x8
  int (*function)(int) = twice;         // twice
  int* freed = new int(1);              // → freed memory (dangling)
  delete freed;
  Node ring{1, &ring};                  // {value: 1, next: → ring}
  auto closure = [&point, n = 2] {};    // {point: {x: 3, y: 4}, n: 2}
  std::coroutine_handle<> idle = std::noop_coroutine(); // noop
  std::coroutine_handle<> empty;        // null
  library();
}

void library() {
  std::string brief = "short";          // "short"
  std::string lengthy = "a text that needs a buffer of its own"; // "a text that needs a buffer of its own"
  std::string_view view = std::string_view(lengthy).substr(2, 4); // "text"
  std::string_view stale;               // → freed memory (dangling)
  { std::string owner(40, 'x'); stale = owner; }
  std::vector<int> primes{2, 3, 5};     // [2, 3, 5]
  std::vector<std::string> words{"a", "b"}; // ["a", "b"]
  std::vector<int> nothing;             // []
  std::vector<int> many(1000, 1000);    // [1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000, …] (1000 elements)
  std::vector<bool> bits{true, false};  // [true, false]
  std::array<int, 2> two{7, 8};         // [7, 8]
  std::span<int> part(&primes[1], 2);   // [3, 5]
  std::span<int, 2> fixed(two);         // [7, 8]
  std::optional<int> some = 4;          // 4
  std::optional<int> no;                // nullopt
  std::variant<int, std::string> either = "it"; // "it"
  std::pair<int, char> pair{1, 'a'};    // {first: 1, second: 'a'}
  std::tuple<int, char, bool> triple{1, 'b', true}; // (1, 'b', true)
  auto unique = std::make_unique<int>(9); // → 9 on the heap
  auto shared = std::make_shared<int>(6); // → 6 on the heap
  std::exception_ptr fine;              // null
  std::exception_ptr thrown;            // a thrown Oops
  try { throw Oops{}; } catch (...) { thrown = std::current_exception(); }
  std::deque<int> ends{2, 3};           // [1, 2, 3]
  ends.push_front(1);
  std::queue<int> queue;                // [2]
  queue.push(1), queue.push(2), queue.pop();
  std::map<int, double> map{{2, 0.5}, {1, 4}}; // [{first: 1, second: 4.0}, {first: 2, second: 0.5}]
  std::set<char> set{'d', 'b', 'e', 'a', 'c'}; // ['a', 'b', 'c', 'd', 'e']
  std::set<char> vacant;                // []
  std::list<int> list{5, 6};            // [4, 5, 6]
  list.push_front(4);
  std::list<int> chain(30, 100000);     // [100000, 100000, 100000, 100000, 100000, 100000, 100000, …] (30 elements)
  std::unordered_map<int, char> table{{7, 'x'}}; // [{first: 7, second: 'x'}]
  garbage();
}

void garbage() {
  alignas(64) unsigned char bytes[128];
  for (int i = 0; i < 128; i++) bytes[i] = 0xfe - i;
  std::vector<int>& vector = *(std::vector<int>*)bytes; // not a valid value
  std::string& string = *(std::string*)bytes;           // not a valid value
  std::deque<int>& deque = *(std::deque<int>*)bytes;    // not a valid value
  std::list<int>& list = *(std::list<int>*)bytes;       // not a valid value
  std::set<char>& set = *(std::set<char>*)bytes;        // not a valid value
  return;
}

int main() { numbers(); }
