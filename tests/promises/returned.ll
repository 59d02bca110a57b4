; A chain of tail calls takes no stack, and its promises no memory.
define i32 @f(i32 returned %n, i32 %left) nounwind {
  %done = icmp eq i32 %left, 0
  br i1 %done, label %out, label %more
more:
  %less = sub i32 %left, 1
  %r = musttail call i32 @f(i32 returned %n, i32 %less)
  ret i32 %r
out:
  ret i32 %n
}
define i32 @main() {
  call i32 @f(i32 7, i32 260000)
  ret i32 0
}
; -----
; expected-label @below
define i32 @f(i64 %other, i32 returned %n) {
  ; expected-stop @below {{the result of `@f` is 1, where argument 2 gave 7, which breaks `returned`}}
  ret i32 1
}
define i32 @main() {
  call i32 @f(i64 1, i32 7)
  ret i32 0
}
; -----
define ptr @f(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 1
  ; expected-stop @below {{is not argument 1}}
  ret ptr %q
}
define i32 @main() {
  %p = alloca i32
  ; expected-label @below
  call ptr @f(ptr returned %p)
  ret i32 0
}
; -----
; expected-label @below
define <2 x i64> @f(<2 x i64> returned %v) {
  ; expected-stop @below {{lane 1 of the result of `@f` is 3}}
  ret <2 x i64> <i64 1, i64 3>
}
define i32 @main() {
  call <2 x i64> @f(<2 x i64> <i64 1, i64 2>)
  ret i32 0
}
; -----
; Only the second of a chain lies.
define i32 @f(i32 returned %n) {
  %r = musttail call i32 @g(i32 2)
  ret i32 %r
}
; expected-label @below
define i32 @g(i32 returned %n) {
  ; expected-stop @below {{`@g`}}
  ret i32 1
}
define i32 @main() {
  call i32 @f(i32 1)
  ret i32 0
}
; -----
; expected-label @below
declare i32 @toupper(i32 returned)
define i32 @main() {
  call i32 @toupper(i32 65)
  ; expected-stop @below {{is 65, where argument 1 gave 97}}
  call i32 @toupper(i32 97)
  ret i32 0
}
