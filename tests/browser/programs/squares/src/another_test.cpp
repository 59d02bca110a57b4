#include <cstdio>

int main() { std::puts("tested"); }
