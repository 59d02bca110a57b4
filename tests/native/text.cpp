// <cstring>, <cctype>, sorting and rand.
#include "generate.h"
#include <cctype>
#include <cstdlib>
#include <strings.h>

int sign(int order) { return (order > 0) - (order < 0); }

Text word() {
  Text text;
  text.add_some_of("aAb,\xe9", below(7));
  return text;
}

void compare_and_search(const char *a, const char *b, size_t limit) {
  auto at = [&](const void *found) { return found ? int((const char *)found - a) : -1; };
  printf("%d %d %d %d %d", sign(strcmp(a, b)), sign(strncmp(a, b, limit)), sign(memcmp(a, b, limit)), sign(strcasecmp(a, b)),
         sign(strncasecmp(a, b, limit)));
  printf(" %d %d %d %d %d", at(strchr(a, *b)), at(strrchr(a, *b)), at(strstr(a, b)), at(strpbrk(a, b)), at(memchr(a, *b, limit)));
  printf(" %zu %zu %zu\n", strspn(a, b), strcspn(a, b), strnlen(a, limit));
}

void copy_and_split(Text a, const char *b, size_t limit) {
  strncat(a.bytes, b, limit), strncpy(a.bytes + 1, b, limit), memmove(a.bytes + 2, a.bytes, limit);
  for (int index = 0; index < 16; index++) printf("%02hhx", a.bytes[index]);
  for (char *token = strtok(a.bytes, ",b"); token; token = strtok(nullptr, ",b")) printf(" %zu", strlen(token));
  printf("\n");
}

int main() {
  for (int c = EOF; c < 256; c++) {
    for (auto test : {isalnum, isalpha, isblank, iscntrl, isdigit, isgraph, islower, isprint, ispunct, isspace, isupper, isxdigit})
      printf("%d", test(c) != 0);
    printf(" %d %d\n", tolower(c), toupper(c));
  }
  for (int round = 0; round < ROUNDS; round++) {
    Text a = word(), b = word();
    size_t limit = below(8);
    compare_and_search(a.bytes, b.bytes, limit), copy_and_split(a, b.bytes, limit);
    srand(random_integer());
    int numbers[9], count = below(10);
    for (int &number : numbers) number = rand();
    qsort(numbers, count, sizeof(int), [](const void *a, const void *b) { return *(const int *)a - *(const int *)b; });
    for (int number : numbers) printf(" %d", number);
    printf("\n");
  }
}
