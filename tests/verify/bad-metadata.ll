define void @f(ptr %p, i1 %c, float %x) {
  ; expected-error @below {{is for `load`, `call` and `invoke`, not for `add`}}
  %a = add i32 1, 2, !range !0
  ; expected-error @below {{describes an integer, but this `load` gives `ptr`}}
  %b = load ptr, ptr %p, !range !0
  ; expected-error @below {{takes pairs of `i32`}}
  %d = load i32, ptr %p, !range !0
  ; expected-error @below {{ends where it begins}}
  %e = load i8, ptr %p, !range !{i8 1, i8 1}
  ; expected-error @below {{ascending order}}
  %f = load i8, ptr %p, !range !{i8 4, i8 6, i8 0, i8 2}
  ; expected-error @below {{with a gap}}
  %g = load i8, ptr %p, !range !{i8 0, i8 2, i8 2, i8 4}
  ; expected-error @below {{with a gap}}
  %h = load i8, ptr %p, !range !{i8 1, i8 2, i8 4, i8 1}
  ; expected-error @below {{is for `load`, not for `call`}}
  %i = call ptr %p(), !nonnull !{}
  ; expected-error @below {{the empty node}}
  %j = load ptr, ptr %p, !nonnull !0
  ; expected-error @below {{a power of two}}
  %k = load ptr, ptr %p, !align !{i64 3}
  ; expected-error @below {{one `i64`}}
  %l = load ptr, ptr %p, !dereferenceable !{i32 4}
  ; expected-error @below {{one positive `float`}}
  %m = fdiv float %x, %x, !fpmath !{float -1.0}
  ; expected-error @below {{describes a floating-point number}}
  %n = udiv i32 1, 2, !fpmath !{float 2.5}
  ; expected-error @below {{`store` does not branch}}
  store i8 0, ptr %p, !prof !{!"branch_weights", i32 1}
  ; expected-error @below {{needs 2 integer weights}}
  br i1 %c, label %end, label %end, !prof !{!"branch_weights", i32 1}
end:
  ret void
}

!0 = !{i8 0, i8 2}
