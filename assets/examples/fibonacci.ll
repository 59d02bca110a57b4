; A generator of Fibonacci numbers, in the
; switch ABI, which C++ coroutines use.

define ptr @fib(i32 %count) presplitcoroutine {
start:
  ; The promise holds what is yielded.
  %promise = alloca i32
  %id = call token @llvm.coro.id(i32 4, ptr %promise, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
  br label %loop

loop:
  %a = phi i32 [ 0, %start ], [ %b, %resumed ]
  %b = phi i32 [ 1, %start ], [ %next, %resumed ]
  %n = phi i32 [ %count, %start ], [ %left, %resumed ]
  %more = icmp sgt i32 %n, 0
  br i1 %more, label %yield, label %final

yield:
  store i32 %a, ptr %promise
  ; 0 when resumed, 1 when destroyed, and
  ; anything else on the way out.
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %suspended [
    i8 0, label %resumed
    i8 1, label %cleanup
  ]

resumed:
  ; %a, %b and %n are needed again here.
  %next = add i32 %a, %b
  %left = sub i32 %n, 1
  br label %loop

final:
  ; From here it can only be destroyed.
  %last = call i8 @llvm.coro.suspend(token none, i1 true)
  switch i8 %last, label %suspended [
    i8 1, label %cleanup
  ]

cleanup:
  %frame = call ptr @llvm.coro.free(token %id, ptr %handle)
  call void @free(ptr %frame)
  br label %suspended

suspended:
  call void @llvm.coro.end(ptr %handle, i1 false, token none)
  ret ptr %handle
}

@format = private constant [4 x i8] c"%d\0A\00"

define i32 @main() {
start:
  %handle = call ptr @fib(i32 8)
  br label %check

check:
  %done = call i1 @llvm.coro.done(ptr %handle)
  br i1 %done, label %finish, label %print

print:
  %promise = call ptr @llvm.coro.promise(ptr %handle, i32 4, i1 false)
  %value = load i32, ptr %promise
  call i32 (ptr, ...) @printf(ptr @format, i32 %value)
  call void @llvm.coro.resume(ptr %handle)
  br label %check

finish:
  call void @llvm.coro.destroy(ptr %handle)
  ret i32 0
}

declare ptr @malloc(i64)
declare void @free(ptr)
declare i32 @printf(ptr, ...)
declare token @llvm.coro.id(i32, ptr, ptr, ptr)
declare i64 @llvm.coro.size.i64()
declare ptr @llvm.coro.begin(token, ptr)
declare i8 @llvm.coro.suspend(token, i1)
declare ptr @llvm.coro.free(token, ptr)
declare void @llvm.coro.end(ptr, i1, token)
declare i1 @llvm.coro.done(ptr)
declare ptr @llvm.coro.promise(ptr, i32, i1)
declare void @llvm.coro.resume(ptr)
declare void @llvm.coro.destroy(ptr)
