; A coroutine hands control to itself 300,000 times. Each transfer must
; take the place of the last one on the stack.

@done = private constant [5 x i8] c"done\00"

define ptr @same_again(ptr %awaiter, ptr %handle) {
entry:
  ret ptr %handle
}

define ptr @spin(i32 %rounds) presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
  br label %loop
loop:
  %left = phi i32 [ %rounds, %entry ], [ %next, %resumed ]
  %save = call token @llvm.coro.save(ptr null)
  call void @llvm.coro.await.suspend.handle(ptr null, ptr %handle, ptr @same_again)
  %how = call i8 @llvm.coro.suspend(token %save, i1 false)
  switch i8 %how, label %out [ i8 0, label %resumed
                               i8 1, label %cleanup ]
resumed:
  %next = sub i32 %left, 1
  %more = icmp ne i32 %next, 0
  br i1 %more, label %loop, label %cleanup
cleanup:
  %dead = call ptr @llvm.coro.free(token %id, ptr %handle)
  call void @free(ptr %dead)
  br label %out
out:
  call void @llvm.coro.end(ptr %handle, i1 false, token none)
  ret ptr %handle
}

define i32 @main() {
entry:
  call ptr @spin(i32 300000)
  call i32 @puts(ptr @done)
  ret i32 0
}

declare i32 @puts(ptr)
declare ptr @malloc(i64)
declare void @free(ptr)
