// Each manipulator reaches the runtime by a call at -O0, and by a store into the stream at -O2.
#include <cstdint>
#include <iomanip>
#include <iostream>
#include <limits>
#include <memory>
#include <sstream>
#include <string>
#include <string_view>
using namespace std;

struct Point { int x, y; };
ostream &operator<<(ostream &out, const Point &p) { return out << '(' << p.x << ", " << p.y << ')'; }

int main() {
  ios::sync_with_stdio(false);
  cin.tie(nullptr);
  cout << 1 << ' ' << -2L << ' ' << 3u << ' ' << short(-4) << ' ' << uint8_t(65) << ' ' << 2.5f << ' ' << 1e100 << endl;
  cout << numeric_limits<long long>::min() << ' ' << numeric_limits<unsigned long long>::max() << '\n';
  cout << true << ' ' << boolalpha << setw(6) << false << noboolalpha << ' ' << nullptr << ' ' << (void *)nullptr << '\n';
  cout << hex << -1 << ' ' << short(-1) << ' ' << showbase << uppercase << 255 << ' ' << oct << 8 << ' ' << 0 << dec
       << noshowbase << nouppercase << '\n';
  cout << setfill('*') << setw(6) << -42 << left << setw(6) << -42 << internal << setw(6) << -42 << setw(4) << "ab"
       << right << setfill(' ') << '\n';
  cout << showpos << 1 << ' ' << 1u << ' ' << 1.5 << noshowpos << ' ' << showpoint << 2.0 << noshowpoint << '\n';
  cout << fixed << setprecision(2) << 3.14159 << ' ' << scientific << 1234.5 << ' ' << hexfloat << 0.75 << ' '
       << defaultfloat << setprecision(17) << 0.1 << setprecision(6) << '\n';
  cout << setw(8) << string("text") << string_view("view!", 4) << Point{1, 2} << flush;
  cout.put('\n').write("abc\n", 4);
  cout.width(5);
  cout.fill('.');
  cout << 7 << (cout ? " good\n" : " bad\n");
  cerr << "not on standard output\n";

  ostringstream out;
  out << "time " << setw(2) << setfill('0') << 5 << ':' << 30 << ' ' << Point{3, 4} << string(300, 'x');
  cout << out.str().substr(0, 22) << ' ' << out.view().size() << '\n';
  out.str("abcdef");
  out << 12;
  cout << std::move(out).str() << '\n';
  auto both = make_unique<stringstream>();
  *both << 1.5 << " and " << hex << 255 << endl;
  cout << both->str() << to_string(2.5) << ' ' << to_string(-7) << ' ' << stoi(" 42x") + stod("1e-1") << '\n';
}
