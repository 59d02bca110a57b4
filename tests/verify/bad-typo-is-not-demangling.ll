@n = global i32 0

define void @f() {
  ; expected-error @below {{expected}}
  store i32 1, ptr @n align 4 ; Counter::n
  ret void
}
