; small frames
; %first and %second are never needed together, nor %a and %b. %field is computed again.
define ptr @f(ptr %object) presplitcoroutine {
entry:
  %a = alloca [32 x i8]
  %b = alloca [24 x i8]
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %field = getelementptr i8, ptr %object, i64 8
  %first = call i64 @make()
  call void @llvm.lifetime.start.p0(ptr %a)
  call void (...) @use(ptr %a)
  %how0 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how0, label %end [i8 0, label %middle i8 1, label %cleanup]
middle:
  call void (...) @use(ptr %a, i64 %first)
  call void @llvm.lifetime.end.p0(ptr %a)
  %second = call i64 @make()
  call void @llvm.lifetime.start.p0(ptr %b)
  call void (...) @use(ptr %b)
  %how1 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how1, label %end [i8 0, label %last i8 1, label %cleanup]
last:
  call void (...) @use(ptr %b, i64 %second, ptr %field, ptr %object)
  call void @llvm.lifetime.end.p0(ptr %b)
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
declare i64 @make()
