; In a clone the transfer is a guaranteed tail call. The ramp has a result to return, so there it is a plain one.
define ptr @f() presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
  br label %loop
loop:
  %save = call token @llvm.coro.save(ptr %h)
  call void @llvm.coro.await.suspend.handle(ptr null, ptr %h, ptr @wrapper)
  %how = call i8 @llvm.coro.suspend(token %save, i1 false)
  switch i8 %how, label %end [i8 0, label %loop i8 1, label %cleanup]
cleanup:
  %dead = call ptr @llvm.coro.free(token %id, ptr %h)
  call void @free(ptr %dead)
  br label %end
end:
  call void @llvm.coro.end(ptr %h, i1 false, token none)
  ret ptr %h
}
declare ptr @wrapper(ptr, ptr)

declare ptr @malloc(i64)
declare void @free(ptr)
