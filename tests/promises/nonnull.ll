; Without `noundef`, null only becomes poison.
define ptr @f(ptr nonnull %x) {
  ret ptr %x
}
define i32 @main() {
  %p = alloca i8
  call noundef ptr @f(ptr %p)
  call ptr @f(ptr null)
  ret i32 0
}
; -----
; expected-label @below
define ptr @f(ptr nonnull %x) {
  ret ptr %x
}
define i32 @main() {
  ; expected-stop @below {{argument 1 is null, which breaks `nonnull`}}
  call ptr @f(ptr noundef null)
  ret i32 0
}
; -----
; expected-label @below
define ptr @f(ptr nonnull %x) {
  ret ptr %x
}
define i32 @main() {
  ; expected-label @below
  %p = call ptr @f(ptr null)
  %test = icmp eq ptr %p, null
  ; expected-stop @below {{is poison, because argument 1 is null}}
  br i1 %test, label %out, label %out
out:
  ret i32 0
}
; -----
; The call makes the poison, and the callee forbids it.
@pointer = global ptr @f
define ptr @f(ptr noundef %x) {
  ret ptr %x
}
define i32 @main() {
  %f = load ptr, ptr @pointer
  ; expected-label @below
  ; expected-stop @below {{`nonnull`}}
  call ptr %f(ptr nonnull null)
  ret i32 0
}
; -----
; expected-label @below
define noundef nonnull ptr @f() {
  %p = tail call ptr @g()
  ret ptr %p
}
define ptr @g() {
  ; expected-stop @below {{the result is null}}
  ret ptr null
}
define i32 @main() {
  call ptr @f()
  ret i32 0
}
; -----
; expected-label @below
declare void @free(ptr noundef nonnull)
define i32 @main() {
  ; expected-stop @below {{`nonnull`}}
  call void @free(ptr null)
  ret i32 0
}
