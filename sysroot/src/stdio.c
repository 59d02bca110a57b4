// What libc++ needs of <stdio.h> beyond the runtime's output. Standard input is empty.
#include <stdarg.h>
#include <stddef.h>

int vsnprintf(char *to, size_t room, const char *pattern, va_list arguments);
void *malloc(size_t size);

enum { END_OF_FILE = -1 };

// As in the runtime, a file is only its number.
typedef struct {
  int fd;
} File;

static File input;
File *const stdin = &input;
static bool has_met_end;
static int put_back = END_OF_FILE;

int fileno(File *file) { return file->fd; }
int feof(File *file) { return file == stdin && has_met_end; }
int ferror(File *) { return 0; }

int ungetc(int character, File *) {
  if (character == END_OF_FILE || put_back != END_OF_FILE) return END_OF_FILE;
  has_met_end = false;
  return put_back = (unsigned char)character;
}

int getc(File *) {
  int character = put_back;
  put_back = END_OF_FILE;
  has_met_end = character == END_OF_FILE;
  return character;
}

int fgetc(File *file) { return getc(file); }
int getchar(void) { return getc(stdin); }
int isatty(int) { return 0; }

// `sscanf` reads from a file of its own, which no other thread knows.
int __lockfile(File *) { return 0; }
void __unlockfile(File *) {}

int vasprintf(char **result, const char *pattern, va_list arguments) {
  va_list copy;
  va_copy(copy, arguments);
  int length = vsnprintf(nullptr, 0, pattern, copy);
  va_end(copy);
  if (length < 0 || !(*result = malloc(length + 1))) return -1;
  return vsnprintf(*result, length + 1, pattern, arguments);
}
