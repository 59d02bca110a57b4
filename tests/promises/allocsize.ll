; More is fine, and so is null.
define ptr @f(i64 %size, i32 %count) allocsize(0, 1) {
  %p = call ptr @malloc(i64 24)
  ret ptr %p
}
declare ptr @malloc(i64)
define ptr @none(i64 %size) allocsize(0) {
  ret ptr null
}
define i32 @main() {
  call ptr @f(i64 8, i32 3)
  call ptr @f(i64 2, i32 3)
  call ptr @none(i64 8)
  ret i32 0
}
; -----
; expected-label @below
define ptr @f(i64 %size, i32 %count) allocsize(0, 1) {
  %p = call ptr @malloc(i64 %size)
  ; expected-stop @below {{`@f` was asked for 24 bytes, and its result points to only 8 bytes, which breaks `allocsize(0,1)`}}
  ret ptr %p
}
declare ptr @malloc(i64)
define i32 @main() {
  call ptr @f(i64 8, i32 3)
  ret i32 0
}
; -----
; Of a function that the runtime defines.
; expected-label @below
declare ptr @calloc(i64, i64) allocsize(0)
define i32 @main() {
  ; expected-stop @below {{`@calloc` was asked for 400 bytes}}
  call ptr @calloc(i64 400, i64 0)
  ret i32 0
}
