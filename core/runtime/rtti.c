// Run-time type information: which handler catches what, and dynamic_cast.
#include "cxx.h"

// Only the addresses of these vtables matter: programs do not call the virtual functions of std::type_info.
#define KIND(variable, name) const void *const variable[ADDRESS_POINT + 1] NAMED("_ZTVN10__cxxabiv1" name "E") = {}
KIND(class_kind, "17__class_type_info");
KIND(derived_kind, "20__si_class_type_info");
KIND(many_bases_kind, "21__vmi_class_type_info");
KIND(pointer_kind, "19__pointer_type_info");
KIND(member_pointer_kind, "29__pointer_to_member_type_info");
KIND(function_kind, "20__function_type_info");
KIND(fundamental_kind, "23__fundamental_type_info");
KIND(array_kind, "17__array_type_info");
KIND(enum_kind, "16__enum_type_info");

static bool is(const Type *type, const void *const *kind) { return type->vtable == kind + ADDRESS_POINT; }

typedef struct {
  const Type *type;
  ptrdiff_t offset_and_flags;
} Base;

enum { VIRTUAL = 1, PUBLIC = 2, OFFSET_SHIFT = 8 };

typedef struct {
  Type type;
  uint32_t flags, count;
  Base bases[];
} ManyBasesType;

typedef struct {
  Type type;
  uint32_t qualifiers;
#if __SIZEOF_POINTER__ == 8
  uint32_t padding;
#endif
  const Type *pointee;
} PointerType;

enum { CONST = 1, CV_QUALIFIERS = 7 };

#define POINTER(variable, name, flags, to) \
  const PointerType variable NAMED("_ZTI" name) = {{pointer_kind + ADDRESS_POINT, name}, flags, .pointee = &to}
#define FUNDAMENTAL(code)                                                                 \
  const Type type_##code NAMED("_ZTI" #code) = {fundamental_kind + ADDRESS_POINT, #code}; \
  POINTER(pointer_##code, "P" #code, 0, type_##code);                                     \
  POINTER(const_pointer_##code, "PK" #code, CONST, type_##code);

FUNDAMENTAL(v) FUNDAMENTAL(b) FUNDAMENTAL(c) FUNDAMENTAL(a) FUNDAMENTAL(h) FUNDAMENTAL(s) FUNDAMENTAL(t)
FUNDAMENTAL(i) FUNDAMENTAL(j) FUNDAMENTAL(l) FUNDAMENTAL(m) FUNDAMENTAL(x) FUNDAMENTAL(y) FUNDAMENTAL(f)
FUNDAMENTAL(d) FUNDAMENTAL(w) FUNDAMENTAL(Dn) FUNDAMENTAL(Du) FUNDAMENTAL(Ds) FUNDAMENTAL(Di)

// A search among an object's bases for those of one type.
typedef struct {
  const Type *wanted;
  char *only_at;             // If set, a base elsewhere does not count.
  const Type *holding_type;  // If set, a base counts only if `holding` is a public base of it.
  char *holding;
  char *found;
  size_t count, public_paths;
} Search;

static void search(Search *state, const Type *type, char *object, bool is_public);

static bool is_public_base(const Type *type, char *object, const Type *base_type, char *base) {
  Search state = {.wanted = base_type, .only_at = base};
  search(&state, type, object, true);
  return state.public_paths;
}

// A null object has no vtable to find virtual bases by; all of its bases are null.
static void search(Search *state, const Type *type, char *object, bool is_public) {
  if (type == state->wanted) {
    if (state->only_at && object != state->only_at) return;
    if (state->holding && !is_public_base(type, object, state->holding_type, state->holding)) return;
    if (!state->count || state->found != object) state->count++;
    state->found = object;
    state->public_paths += is_public;
  } else if (is(type, derived_kind)) {
    search(state, ((const DerivedType *)type)->base, object, is_public);
  } else if (is(type, many_bases_kind)) {
    const ManyBasesType *class = (const ManyBasesType *)type;
    for (const Base *base = class->bases; base < class->bases + class->count; base++) {
      ptrdiff_t offset = base->offset_and_flags >> OFFSET_SHIFT;
      if (object && base->offset_and_flags & VIRTUAL) offset = *(ptrdiff_t *)(*(char **)object + offset);
      search(state, base->type, object ? object + offset : nullptr, is_public && base->offset_and_flags & PUBLIC);
    }
  }
}

static NOINLINE bool upcast(const Type *wanted, const Type *type, void **object) {
  Search state = {.wanted = wanted};
  search(&state, type, *object, true);
  if (state.count != 1 || !state.public_paths) return false;
  *object = state.found;
  return true;
}

// Whether adding qualifiers turns one type into the other. Below the top, that needs `const` at each level above.
static bool qualifies(const Type *wanted, const Type *thrown, bool may_add) {
  if (wanted == thrown) return true;
  if (!may_add || !is(wanted, pointer_kind) || !is(thrown, pointer_kind)) return false;
  const PointerType *to = (const PointerType *)wanted, *from = (const PointerType *)thrown;
  if (from->qualifiers & ~to->qualifiers & CV_QUALIFIERS) return false;
  return qualifies(to->pointee, from->pointee, to->qualifiers & CONST);
}

bool catches(const Type *wanted, const Type *thrown, void **object) {
  if (!is(wanted, pointer_kind)) return upcast(wanted, thrown, object);
  if (thrown == &type_Dn) return *object = nullptr, true;
  if (!is(thrown, pointer_kind)) return false;
  const PointerType *to = (const PointerType *)wanted, *from = (const PointerType *)thrown;
  if (from->qualifiers & ~to->qualifiers & CV_QUALIFIERS) return false;
  *object = *(void **)*object;
  if (to->pointee == &type_v) return !is(from->pointee, function_kind);
  return qualifies(wanted, thrown, true) || upcast(to->pointee, from->pointee, object);
}

void *__dynamic_cast(char *object, const Type *from, const Type *to, ptrdiff_t) {
  const ExceptionVtable *vtable = (const ExceptionVtable *)(*(void ***)object - ADDRESS_POINT);
  void *whole = object + vtable->offset_to_top;
  Search down = {.wanted = to, .holding_type = from, .holding = object};
  search(&down, vtable->type, whole, true);
  if (down.count == 1) return down.found;
  return is_public_base(vtable->type, whole, from, object) && upcast(to, vtable->type, &whole) ? whole : nullptr;
}
