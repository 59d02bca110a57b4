; Only what is needed after the suspend is spilled, and a parameter loses noalias.
define ptr @f(ptr noalias %out, i32 %from) presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
  br label %loop
loop:
  %n = phi i32 [ %from, %entry ], [ %next, %resumed ]
  %twice = shl i32 %n, 1
  store i32 %twice, ptr %out
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %end [i8 0, label %resumed i8 1, label %cleanup]
resumed:
  %next = add i32 %n, 1
  br label %loop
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
