; What LLVM says of `free` is true.
declare void @free(ptr captures(none)) memory(argmem: readwrite, inaccessiblemem: readwrite)
define i32 @main() {
  %p = call ptr @malloc(i64 4)
  call void @free(ptr %p)
  call void @free(ptr nofree null)
  ret i32 0
}
; -----
declare void @free(ptr) nofree
define i32 @main() {
  %p = call ptr @malloc(i64 4)
  ; expected-stop @below {{`@free` is `nofree`, but this frees memory}}
  call void @free(ptr %p)
  ret i32 0
}
; -----
declare void @free(ptr)
define i32 @main() {
  %p = call ptr @malloc(i64 4)
  ; expected-stop @below {{argument 1 of `@free` is `nofree`, but this frees it}}
  call void @free(ptr nofree %p)
  ret i32 0
}
; -----
declare void @_ZdlPv(ptr readonly)
define i32 @main() {
  %p = call ptr @malloc(i64 4)
  ; expected-stop @below {{is `readonly`, but this frees}}
  call void @_ZdlPv(ptr %p)
  ret i32 0
}
; -----
declare void @free(ptr)
define i32 @main() {
  %p = call ptr @malloc(i64 4)
  ; expected-stop @below {{`@free` is `memory(none)`, but this frees}}
  call void @free(ptr %p) memory(none)
  ret i32 0
}
; -----
; The branch that tests the value is inside `printf`.
define i32 @main() {
  %a = alloca i32
  %v = load i32, ptr %a
  ; expected-stop [undefined-value] @below {{a value that is used here is uninitialised}}
  call i32 (ptr, ...) @printf(ptr @format, i32 %v)
  ret i32 0
}
; -----
; It is not argument 1 of `pthread_create` that is null.
declare i32 @pthread_create(ptr, ptr, ptr, ptr)
declare i32 @pthread_join(i64, ptr)
define ptr @work(ptr noundef nonnull %x) {
  ret ptr null
}
define i32 @main() {
  %t = alloca i64
  ; expected-stop @below {{argument 1 of a call that this leads to is null}}
  call i32 @pthread_create(ptr %t, ptr null, ptr @work, ptr null)
  %id = load i64, ptr %t
  call i32 @pthread_join(i64 %id, ptr null)
  ret i32 0
}
; ----- shared
@format = constant [3 x i8] c"%d\00"
declare i32 @printf(ptr, ...)
declare ptr @malloc(i64)
