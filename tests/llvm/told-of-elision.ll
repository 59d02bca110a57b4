; It prints a line only if its frame is on the heap.
@text = private constant [5 x i8] c"heap\00"

define ptr @job() presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %needed = call i1 @llvm.coro.alloc(token %id)
  br i1 %needed, label %allocate, label %begin
allocate:
  call i32 @puts(ptr @text)
  %size = call i64 @llvm.coro.size.i64()
  %block = call ptr @malloc(i64 %size)
  br label %begin
begin:
  %memory = phi ptr [ null, %entry ], [ %block, %allocate ]
  %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %way = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %way, label %end [ i8 0, label %cleanup
                               i8 1, label %cleanup ]
cleanup:
  %owned = call ptr @llvm.coro.free(token %id, ptr %handle)
  call void @free(ptr %owned)
  br label %end
end:
  call void @llvm.coro.end(ptr %handle, i1 false, token none)
  ret ptr %handle
}

define i32 @main() {
  %handle = call ptr @job()
  call void @llvm.coro.destroy(ptr %handle)
  ret i32 0
}

declare i32 @puts(ptr)
declare ptr @malloc(i64)
declare void @free(ptr)
