#include <string>

std::wstring name;
