; The address of a block is taken in the ramp and in a table, and jumped to in the resume function.
target triple = "x86_64-pc-linux-gnu"

@table = constant [1 x ptr] [ptr blockaddress(@jump, %first)]

define ptr @jump() presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %start = load ptr, ptr @table
  br label %wait
wait:
  %to = phi ptr [ %start, %entry ], [ blockaddress(@jump, %second), %first ], [ blockaddress(@jump, %cleanup), %second ]
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %out [i8 0, label %dispatch i8 1, label %cleanup]
dispatch:
  indirectbr ptr %to, [label %cleanup, label %first, label %second, label %first]
first:
  %one = phi i64 [ 1, %dispatch ], [ 1, %dispatch ]
  call void @print(i64 %one)
  br label %wait
second:
  call void @print(i64 2)
  br label %wait
cleanup:
  %dead = call ptr @llvm.coro.free(token %id, ptr %handle)
  call void @free(ptr %dead)
  br label %out
out:
  call void @llvm.coro.end(ptr %handle, i1 false, token none)
  ret ptr %handle
}

define i32 @main() {
  %handle = call ptr @jump()
  call void @llvm.coro.resume(ptr %handle)
  call void @llvm.coro.resume(ptr %handle)
  call void @llvm.coro.resume(ptr %handle)
  ret i32 0
}

@format = private constant [6 x i8] c"%llx\0A\00"

define void @print(i64 %x) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %x)
  ret void
}

declare i32 @printf(ptr, ...)
declare ptr @malloc(i64)
declare void @free(ptr)
