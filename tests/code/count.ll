; view: all
; view: all after input
; Prints a number, suspends, and prints the next number when it is resumed.
define ptr @count(i32 %first) presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %second = add i32 %first, 1
  call void @print(i32 %first)
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %exit [ i8 0, label %again
                                i8 1, label %cleanup ]
again:
  call void @print(i32 %second)
  %last = call i8 @llvm.coro.suspend(token none, i1 true)
  switch i8 %last, label %exit [ i8 1, label %cleanup ]
cleanup:
  call void @free(ptr %handle)
  br label %exit
exit:
  call void @llvm.coro.end(ptr %handle, i1 false, token none)
  ret ptr %handle
}
declare ptr @malloc(i64)
declare void @free(ptr)
declare void @print(i32)
