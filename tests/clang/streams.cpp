#include <iomanip>
#include <iostream>
#include <sstream>
#include <string>

struct Point {
  int x, y;
};
std::ostream& operator<<(std::ostream& out, Point point) { return out << '(' << point.x << ", " << point.y << ')'; }

int main() {
  using namespace std;
  ios::sync_with_stdio(false);
  cin.tie(nullptr);
  cout << -1 << ' ' << 2u << ' ' << -3000000000LL << ' ' << short(-4) << ' ' << 1.5f << ' ' << 1e-7 << ' ' << true << endl;
  cout << Point{1, 2} << "text" << string("string") << string_view("view") << boolalpha << false << flush << '\n';
  cout << setw(6) << 42 << '|' << left << setw(6) << "ab" << '|' << internal << setfill('0') << setw(6) << -42 << '\n';
  cout << hex << 255 << ' ' << -1 << ' ' << showbase << uppercase << setw(8) << 255 << oct << ' ' << 8 << dec << '\n';
  cout << nouppercase << right << setfill('.') << fixed << setprecision(2) << setw(8) << 3.14159 << ' ' << scientific
       << 1234.5 << ' ' << defaultfloat << showpos << 1234.5 << ' ' << 7 << noshowpos << ' ' << quoted("a\"b") << '\n';

  ostringstream written;
  written << "n=" << 5 << ", " << Point{3, 4};
  cout << written.str() << ' ' << (ostringstream() << 6 << 'x').str() << '\n';

  istringstream words("  one 22 3.5\nsecond line\n\nlast");
  string word, line;
  int number;
  double fraction;
  words >> word >> number >> fraction;
  cout << word << '/' << number << '/' << fraction << '\n';
  while (getline(words, line)) cout << '[' << line << ']';
  cout << words.eof() << '\n';

  stringstream both;
  both << 1 << " 2 3";
  int sum = 0;
  while (both >> number) sum += number;
  cout << sum << ' ' << both.fail() << '\n';
  for (stringstream fields("a,,b"); getline(fields, word, ',');) cout << '<' << word << '>';

  string text = "n" + to_string(12) + '.' + to_string(0.5) + string(30, '!');
  cout << '\n' << text.substr(1, 4) << ' ' << text.find('!') << ' ' << stoi("-17x") << ' ' << stod("2.5") << '\n';
}
