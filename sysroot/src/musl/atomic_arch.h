// Takes the place of musl's assembly.
#define a_cas __sync_val_compare_and_swap
#define a_cas_p(place, expected, new) __sync_val_compare_and_swap((void **)place, expected, new)
#define a_crash __builtin_trap
#define a_barrier __sync_synchronize
