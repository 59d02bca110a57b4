// Takes the place of musl's assembly. The parts of musl that are compiled ask the thread for nothing but its locale.
extern const struct __pthread __any_thread;
#define __get_tp() (&__any_thread)
