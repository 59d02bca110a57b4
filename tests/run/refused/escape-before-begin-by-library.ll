@kept = global ptr null
@d = private constant [4 x i8] c"%d\0A\00"
define ptr @f() presplitcoroutine {
  %x = alloca i32
  call i64 @strtol(ptr %x, ptr @kept, i32 10) ; error[early-escape]: this keeps the address of a local before `coro.begin`
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %mem = call ptr @malloc(i64 %size)
  %h = call ptr @llvm.coro.begin(token %id, ptr %mem)
  store i32 1, ptr %x
  %s = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %s, label %out [i8 0, label %go  i8 1, label %free]
go:
  %v = load i32, ptr %x
  call i32 (ptr, ...) @printf(ptr @d, i32 %v)
  br label %free
free:
  %m = call ptr @llvm.coro.free(token %id, ptr %h)
  call void @free(ptr %m)
  br label %out
out:
  call void @llvm.coro.end(ptr %h, i1 false, token none)
  ret ptr %h
}
define i32 @main() {
  %h = call ptr @f()
  %p = load ptr, ptr @kept
  store i32 2, ptr %p
  call void @llvm.coro.resume(ptr %h)
  ret i32 0
}
declare i32 @printf(ptr, ...)
declare ptr @malloc(i64)
declare void @free(ptr)
declare i64 @strtol(ptr, ptr, i32)
