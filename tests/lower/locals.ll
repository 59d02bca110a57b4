; Each reason for a local to move into the frame, or to stay on the stack.
define ptr @f() presplitcoroutine {
entry:
  %promise = alloca i16
  %read = alloca i32
  %pointed = alloca [2 x i8]
  %escaped = alloca i64
  %rewritten = alloca i32
  %ended = alloca i32
  %outside = alloca i32, !coro.outside.frame !{}
  %id = call token @llvm.coro.id(i32 0, ptr %promise, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
  store i32 1, ptr %read
  store i32 2, ptr %rewritten
  %pointer = getelementptr i8, ptr %pointed, i64 1
  call void @llvm.lifetime.start.p0(ptr %ended)
  call void (...) @use(ptr %escaped, ptr %ended, ptr %outside)
  call void @llvm.lifetime.end.p0(ptr %ended)
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %end [i8 0, label %resumed i8 1, label %cleanup]
resumed:
  store i8 0, ptr %pointer
  %n = load i32, ptr %read
  store i32 %n, ptr %rewritten
  call void (...) @use(ptr %rewritten)
  br label %cleanup
cleanup:
  %dead = call ptr @llvm.coro.free(token %id, ptr %h)
  call void @free(ptr %dead)
  br label %end
end:
  call void @llvm.coro.end(ptr %h, i1 false, token none)
  ret ptr %h
}

declare ptr @malloc(i64)
declare void @free(ptr)
declare void @use(...)
