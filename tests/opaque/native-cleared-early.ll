; Swift clears a local long before its life starts. It must not share its slot with a value that is alive by then.
target triple = "x86_64-pc-linux-gnu"

define ptr @work(i64 %x) presplitcoroutine noinline {
entry:
  %local = alloca i64
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
  call void @llvm.memset.p0.i64(ptr %local, i8 0, i64 8, i1 false)
  %first = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %first, label %out [i8 0, label %resumed]
resumed:
  call i32 (ptr, ...) @printf(ptr @format, i64 %x)
  call void @llvm.lifetime.start.p0(ptr %local)
  call void asm sideeffect "", "r"(ptr %local)
  %second = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %second, label %out [i8 0, label %last]
last:
  call void @llvm.lifetime.end.p0(ptr %local)
  br label %out
out:
  call void @llvm.coro.end(ptr %handle, i1 false, token none)
  ret ptr %handle
}

define i32 @main() {
  %handle = call ptr @work(i64 7)
  call void @llvm.coro.resume(ptr %handle)
  ret i32 0
}

@format = private constant [6 x i8] c"%lld\0A\00"

declare i32 @printf(ptr, ...)
declare ptr @malloc(i64)
