target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"

@str.d = private constant [4 x i8] c"%d\0A\00"

define ptr @fib(i32 %n.start) presplitcoroutine {
entry:
  %promise = alloca i32, align 4
  %id = call token @llvm.coro.id(i32 0, ptr %promise, ptr null, ptr null)
  %needs.memory = call i1 @llvm.coro.alloc(token %id)
  br i1 %needs.memory, label %allocate, label %start
allocate:
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @malloc(i64 %size)
  br label %start
start:
  %memory = phi ptr [ null, %entry ], [ %heap, %allocate ]
  %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
  br label %loop
loop:
  %n = phi i32 [ %n.start, %start ], [ %n.next, %resumed ]
  %a = phi i32 [ 0, %start ], [ %b, %resumed ]
  %b = phi i32 [ 1, %start ], [ %next, %resumed ]
  %more = icmp sgt i32 %n, 0
  br i1 %more, label %body, label %final
body:
  store i32 %a, ptr %promise, align 4
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %out [
    i8 0, label %resumed
    i8 1, label %cleanup
  ]
resumed:
  %next = add i32 %a, %b
  %n.next = sub i32 %n, 1
  br label %loop
final:
  %how.1 = call i8 @llvm.coro.suspend(token none, i1 true)
  switch i8 %how.1, label %out [
    i8 1, label %cleanup
  ]
cleanup:
  %to.free = call ptr @llvm.coro.free(token %id, ptr %handle)
  call void @free(ptr %to.free)
  br label %out
out:
  call void @llvm.coro.end(ptr %handle, i1 false, token none)
  ret ptr %handle
}

define i32 @main() {
entry:
  %fib = call ptr @fib(i32 5)
  br label %loop
loop:
  %done = call i1 @llvm.coro.done(ptr %fib)
  br i1 %done, label %finished, label %yielded
yielded:
  %promise = call ptr @llvm.coro.promise(ptr %fib, i32 4, i1 false)
  %x = load i32, ptr %promise, align 4
  %printed = call i32 (ptr, ...) @printf(ptr @str.d, i32 %x)
  call void @llvm.coro.resume(ptr %fib)
  br label %loop
finished:
  call void @llvm.coro.destroy(ptr %fib)
  ret i32 0
}

declare i32 @printf(ptr, ...)
declare ptr @malloc(i64)
declare void @free(ptr)
declare i1 @llvm.coro.alloc(token)
declare i1 @llvm.coro.done(ptr)
declare i64 @llvm.coro.size.i64()
declare i8 @llvm.coro.suspend(token, i1)
declare ptr @llvm.coro.begin(token, ptr)
declare ptr @llvm.coro.free(token, ptr)
declare ptr @llvm.coro.promise(ptr, i32, i1)
declare token @llvm.coro.id(i32, ptr, ptr, ptr)
declare void @llvm.coro.destroy(ptr)
declare void @llvm.coro.end(ptr, i1, token)
declare void @llvm.coro.resume(ptr)
