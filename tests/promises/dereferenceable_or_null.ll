define void @f(ptr dereferenceable_or_null(4) %p) {
  ret void
}
define i32 @main() {
  %p = alloca i32
  call void @f(ptr %p)
  call void @f(ptr null)
  ret i32 0
}
; -----
; expected-label @below
define void @f(ptr dereferenceable_or_null(5) %p) {
  ret void
}
define i32 @main() {
  %p = alloca i32
  ; expected-stop @below {{points to only 4 bytes, which breaks `dereferenceable_or_null(5)`}}
  call void @f(ptr %p)
  ret i32 0
}
; -----
@byte = global i8 0
@pointer = global ptr @f
; expected-label @below
define dereferenceable_or_null(2) ptr @f() {
  ; expected-label @below
  ret ptr @byte
}
define i32 @main() {
  %f = load ptr, ptr @pointer
  ; expected-stop @below {{the result points to only 1 byte}}
  call ptr %f()
  ret i32 0
}
