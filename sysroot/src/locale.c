// A system whose only locale is "C", and whose only time zone is UTC.
#include <ctype.h>
#include <errno.h>
#include <limits.h>
#include <locale.h>
#include <nl_types.h>
#include <stdlib.h>
#include <string.h>

#include "locale_impl.h"
#include "time_impl.h"

static struct __locale_struct c_locale;

// musl's own functions find the locale through the thread. See `musl/pthread_arch.h`.
const struct __pthread __any_thread = {.locale = &c_locale};

static bool is_c(const char *name) { return !*name || !strcmp(name, "C") || !strcmp(name, "POSIX"); }

locale_t newlocale(int, const char *name, locale_t) { return is_c(name) ? &c_locale : (errno = ENOENT, nullptr); }
locale_t uselocale(locale_t) { return &c_locale; }
void freelocale(locale_t) {}
char *setlocale(int, const char *name) { return !name || is_c(name) ? "C" : nullptr; }
const char *__lctrans(const char *text, const struct __locale_map *) { return text; }

// There are no catalogues of messages.
nl_catd catopen(const char *, int) { return errno = ENOENT, (nl_catd)-1; }
char *catgets(nl_catd, int, int, const char *fallback) { return (char *)fallback; }
int catclose(nl_catd) { return 0; }

int tolower_l(int character, locale_t) { return tolower(character); }
int toupper_l(int character, locale_t) { return toupper(character); }
float strtof_l(const char *text, char **end, locale_t) { return strtof(text, end); }
double strtod_l(const char *text, char **end, locale_t) { return strtod(text, end); }
long double strtold_l(const char *text, char **end, locale_t) { return strtod(text, end); }
int strcoll_l(const char *left, const char *right, locale_t) { return strcmp(left, right); }

size_t strxfrm_l(char *to, const char *text, size_t room, locale_t) {
  size_t length = strlen(text);
  if (length < room) strcpy(to, text);
  return length;
}

size_t strxfrm(char *to, const char *text, size_t room) { return strxfrm_l(to, text, room, &c_locale); }

const char __utc[] = "UTC";
const char *__tm_to_tzname(const struct tm *) { return __utc; }

void __secs_to_zone(long long, int, int *is_summer, long *offset, long *other_offset, const char **name) {
  *is_summer = 0, *offset = 0, *name = __utc;
  if (other_offset) *other_offset = 0;
}
