; Exits with 1 if the frame is allocated, and with 0 if it is elided.
@jobs = global i32 0

define i32 @main() {
  %h = call ptr @job()
  call void @llvm.coro.destroy(ptr %h)
  %jobs = load i32, ptr @jobs
  ret i32 %jobs
}

define ptr @job() presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %needs_memory = call i1 @llvm.coro.alloc(token %id)
  br i1 %needs_memory, label %allocate, label %begin
allocate:
  store i32 1, ptr @jobs
  %size = call i64 @llvm.coro.size.i64()
  %block = call ptr @malloc(i64 %size)
  br label %begin
begin:
  %memory = phi ptr [null, %entry], [%block, %allocate]
  %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %how = call i8 @llvm.coro.suspend(token none, i1 true)
  switch i8 %how, label %leave [i8 1, label %cleanup]
cleanup:
  %old = call ptr @llvm.coro.free(token %id, ptr %handle)
  call void @free(ptr %old)
  br label %leave
leave:
  call void @llvm.coro.end(ptr %handle, i1 false, token none)
  ret ptr %handle
}

declare ptr @malloc(i64)
declare void @free(ptr)
