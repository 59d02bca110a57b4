; Padding is no part of a value.
define { i8, i32 } @f({ i8, i32 } noundef %x) {
  ret { i8, i32 } %x
}
define i32 @main() {
  %half = insertvalue { i8, i32 } undef, i8 1, 0
  %whole = insertvalue { i8, i32 } %half, i32 2, 1
  call { i8, i32 } @f({ i8, i32 } %whole)
  ret i32 0
}
; -----
; expected-label @below
define i32 @f(i32 noundef %x) {
  ret i32 %x
}
define i32 @main() {
  ; expected-stop [undefined-value] @below {{argument 1, which is `noundef`, is uninitialised or poison}}
  call i32 @f(i32 undef)
  ret i32 0
}
; -----
; expected-label @below
define { i8, i32 } @f({ i8, i32 } noundef %x) {
  ret { i8, i32 } %x
}
define i32 @main() {
  ; expected-stop [undefined-value] @below {{a member of argument 1}}
  call { i8, i32 } @f({ i8, i32 } { i8 1, i32 undef })
  ret i32 0
}
; -----
; expected-label @below
define noundef <2 x i8> @f() {
  ; expected-stop [undefined-value] @below {{lane 1 of the result}}
  ret <2 x i8> <i8 1, i8 poison>
}
define i32 @main() {
  call <2 x i8> @f()
  ret i32 0
}
