; expected-error @below {{`exact` promises that there is no remainder}}
@sum = global i64 add exact (i64 ptrtoint (ptr @sum to i64), i64 1)
; expected-error @below {{not for `getelementptr`}}
@next = global ptr getelementptr nsw (i8, ptr @sum, i64 1)

define void @f(i32 %n, float %x, ptr %p, i1 %c) {
  ; expected-error @below {{so it is for `add`, `sub`, `mul`, `shl` and `trunc`, not for `and`}}
  %a = and nsw i32 %n, 1
  ; expected-error @below {{`nuw` promises}}
  %b = udiv exact nuw i32 %n, 2
  ; expected-error @below {{so it is for `or`, not for `xor`}}
  %d = xor disjoint i32 %n, 2
  ; expected-error @below {{not negative}}
  %e = sext nneg i32 %n to i64
  ; expected-error @below {{same sign}}
  %f = fcmp samesign oeq float %x, %x
  ; expected-error @below {{how an address is computed}}
  %g = load inbounds i32, ptr %p
  ; expected-error @below {{must happen as written}}
  %h = alloca volatile i32
  ; expected-error @below {{fail for no reason}}
  %i = atomicrmw weak add ptr %p, i32 1 seq_cst
  ; expected-error @below {{how a local is passed}}
  %j = load inalloca i32, ptr %p
  ; expected-error @below {{relaxes floating-point arithmetic}}
  %k = add fast i32 %n, 1
  ; expected-error @below {{this `select` gives no floating-point number}}
  %l = select nnan i1 %c, i32 1, i32 2
  ; expected-error @below {{this `call` gives no floating-point number}}
  %m = call nnan { float, double } %p()
  ; expected-error @below {{exactly one pointer}}
  %o = alloca swifterror i32
  ; expected-error @below {{exactly one pointer}}
  %q = alloca swifterror ptr, i32 2
  ret void
}
