define void @orderings(ptr %p) {
  ; expected-error @below {{a `load` writes nothing}}
  %a = load atomic i32, ptr %p release, align 4
  ; expected-error @below {{a `load` writes nothing}}
  %b = load atomic i32, ptr %p acq_rel, align 4
  ; expected-error @below {{a `store` reads nothing}}
  store atomic i32 1, ptr %p acquire, align 4
  ; expected-error @below {{a `store` reads nothing}}
  store atomic i32 1, ptr %p acq_rel, align 4
  ; expected-error @below {{at least `monotonic`}}
  %c = atomicrmw add ptr %p, i32 1 unordered
  ; expected-error @below {{at least `monotonic`}}
  %d = cmpxchg ptr %p, i32 0, i32 1 unordered monotonic
  ; expected-error @below {{a `cmpxchg` that fails}}
  %e = cmpxchg ptr %p, i32 0, i32 1 seq_cst release
  ; expected-error @below {{neither acquires nor releases}}
  fence monotonic
  ; expected-error @below {{must state its alignment}}
  %f = load atomic i64, ptr %p acquire
  ; expected-error @below {{the scope's name}}
  fence syncscope(1) acquire
  ret void
}

define void @types(ptr %p) {
  ; expected-error @below {{power of two of bytes}}
  %a = load atomic i1, ptr %p seq_cst, align 1
  ; expected-error @below {{power of two of bytes}}
  store atomic i24 0, ptr %p seq_cst, align 4
  ; expected-error @below {{numbers and pointers, not on `{ i32 }`}}
  %b = load atomic { i32 }, ptr %p seq_cst, align 4
  ; expected-error @below {{one number or pointer}}
  %c = atomicrmw xchg ptr %p, <2 x i8> zeroinitializer seq_cst
  ; expected-error @below {{floating-point numbers, not on `i32`}}
  %d = atomicrmw fadd ptr %p, i32 1 seq_cst
  ; expected-error @below {{an integer, not on `float`}}
  %e = atomicrmw uinc_wrap ptr %p, float 1.0 seq_cst
  ; expected-error @below {{power of two of bytes}}
  %f = cmpxchg ptr %p, i200 0, i200 1 seq_cst seq_cst
  ret void
}
