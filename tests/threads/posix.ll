; A thread's variable is named in a constant expression and in a phi, with no `llvm.threadlocal.address`.
@pair = thread_local global [2 x i64] [i64 1, i64 2]
@format = constant [9 x i8] c"%ld %ld\0A\00"

declare i32 @pthread_create(ptr, ptr, ptr, ptr)
declare i32 @pthread_join(i64, ptr)
declare i32 @printf(ptr, ...)

define ptr @show(ptr %result) {
entry:
  br label %print
print:
  %start = phi ptr [ @pair, %entry ]
  %first = load i64, ptr %start
  %second = load i64, ptr getelementptr (i64, ptr @pair, i64 1)
  call i32 (ptr, ...) @printf(ptr @format, i64 %first, i64 %second)
  ret ptr %result
}

define i32 @main() {
  %thread = alloca i64
  %result = alloca ptr
  store [2 x i64] [i64 10, i64 20], ptr @pair
  call i32 @pthread_create(ptr %thread, ptr null, ptr @show, ptr @pair)
  %number = load i64, ptr %thread
  call i32 @pthread_join(i64 %number, ptr %result)
  call ptr @show(ptr null)
  %returned = load ptr, ptr %result
  %differs = icmp ne ptr %returned, @pair
  %status = zext i1 %differs to i32
  ret i32 %status
}
