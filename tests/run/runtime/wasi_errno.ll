; WASI's headers number the errors in their own way: ERANGE is 68, where Linux has 34.
target datalayout = "e-p:32:32-i64:64"
target triple = "wasm32-unknown-wasip1"
@text = constant [12 x i8] c"99999999999\00"
@format = constant [7 x i8] c"%d %d\0A\00"
@errno = external thread_local global i32
declare i32 @strtol(ptr, ptr, i32)
declare i32 @printf(ptr, ...)

define i32 @main() {
  %value = call i32 @strtol(ptr @text, ptr null, i32 10)
  %error = load i32, ptr @errno
  call i32 (ptr, ...) @printf(ptr @format, i32 %value, i32 %error)
  ret i32 0
}
