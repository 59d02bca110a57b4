; This coroutine lacks one word. Read the
; diagnostic and its rule, then apply the fix.

define ptr @greet() {
start:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
  call i32 @puts(ptr @hello)
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %suspended [
    i8 0, label %resumed
    i8 1, label %cleanup
  ]

resumed:
  call i32 @puts(ptr @again)
  br label %cleanup

cleanup:
  %frame = call ptr @llvm.coro.free(token %id, ptr %handle)
  call void @free(ptr %frame)
  br label %suspended

suspended:
  call void @llvm.coro.end(ptr %handle, i1 false, token none)
  ret ptr %handle
}

@hello = private constant [6 x i8] c"hello\00"
@again = private constant [12 x i8] c"hello again\00"

define i32 @main() {
  %handle = call ptr @greet()
  call void @llvm.coro.resume(ptr %handle)
  ret i32 0
}

declare ptr @malloc(i64)
declare void @free(ptr)
declare i32 @puts(ptr)
declare token @llvm.coro.id(i32, ptr, ptr, ptr)
declare i64 @llvm.coro.size.i64()
declare ptr @llvm.coro.begin(token, ptr)
declare i8 @llvm.coro.suspend(token, i1)
declare ptr @llvm.coro.free(token, ptr)
declare void @llvm.coro.end(ptr, i1, token)
declare void @llvm.coro.resume(ptr)
