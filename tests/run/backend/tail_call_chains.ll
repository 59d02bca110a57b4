; A chain of guaranteed tail calls takes no stack, even where a link could be inlined or has a frame elided.
@format = constant [5 x i8] c"%ld\0A\00"
@next = global ptr @count

declare i32 @printf(ptr, ...)
declare ptr @malloc(i64)
declare void @free(ptr)

define ptr @pause() presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %needed = call i1 @llvm.coro.alloc(token %id)
  br i1 %needed, label %allocate, label %begin
allocate:
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @malloc(i64 %size)
  br label %begin
begin:
  %memory = phi ptr [ null, %entry ], [ %heap, %allocate ]
  %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %how = call i8 @llvm.coro.suspend(token none, i1 true)
  switch i8 %how, label %out [ i8 1, label %cleanup ]
cleanup:
  %freed = call ptr @llvm.coro.free(token %id, ptr %handle)
  call void @free(ptr %freed)
  br label %out
out:
  call void @llvm.coro.end(ptr %handle, i1 false, token none)
  ret ptr %handle
}

define internal tailcc i64 @dispatch(i64 %left, i64 %sum) {
  %next = load ptr, ptr @next
  %result = musttail call tailcc i64 %next(i64 %left, i64 %sum)
  ret i64 %result
}

define tailcc i64 @count(i64 %left, i64 %sum) noinline {
  %done = icmp eq i64 %left, 0
  br i1 %done, label %stop, label %go
stop:
  ret i64 %sum
go:
  %handle = call ptr @pause()
  call void @llvm.coro.destroy(ptr %handle)
  %fewer = sub i64 %left, 1
  %more = add i64 %sum, %left
  %result = tail call tailcc i64 @dispatch(i64 %fewer, i64 %more)
  ret i64 %result
}

define i32 @main() {
  %sum = call tailcc i64 @count(i64 5000000, i64 0)
  call i32 (ptr, ...) @printf(ptr @format, i64 %sum)
  ret i32 0
}
