; What IR written by hand gets away with: narrow arguments, wrong prototypes, undefined functions, and names that
; the runtime has too.
target datalayout = "p:64:64:64"

@.str = private constant [17 x i8] c"%d %d %ld %g %d\0A\00"
@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [
  { i32, ptr, ptr } { i32 200, ptr @second, ptr null }, { i32, ptr, ptr } { i32 100, ptr @first, ptr null }]
@llvm.global_dtors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 100, ptr @first, ptr null }]
@other_name = alias void (), ptr @second

declare i32 @printf(ptr, i8, i1, i32, float, i64)
declare ptr @malloc(i32)
declare i32 @free(ptr)
declare void @print(i32)
declare void @log(i32)
declare i32 @f(...)
declare extern_weak void @optional()

define void @first() {
  call void @print(i32 1)
  ret void
}

define void @second() {
  call void @print(i32 2)
  ret void
}

define i64 @strlen(ptr %text) {
  ret i64 99
}

define void @main() {
  call void @other_name()
  %block = call ptr @malloc(i32 8)
  %zero = call i32 (...) @f(i64 1, double 2.5, ptr null, ptr %block, i1 true)
  call i32 @free(ptr %block)
  call void @log(i32 %zero)
  %absent = icmp eq ptr @optional, null
  %length = call i64 @strlen(ptr @.str)
  %rest = frem float 7.5, 2.0
  call i32 @printf(ptr @.str, i8 -3, i1 %absent, i32 -5, float %rest, i64 %length)
  ret void
}
