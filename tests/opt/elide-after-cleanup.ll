; coro-cleanup is done with @pause and its clones before coro-elide comes to @main. The destroy function then frees
; its frame in any case, so the frame must stay on the heap.
; passes: coro-early,coro-split,inline,cgscc(coro-devirt,coro-elide,coro-cleanup)
; only the remarks of: coro-elide

declare ptr @malloc(i64)
declare void @free(ptr) nounwind

define ptr @pause() presplitcoroutine {
entry:
  %promise = alloca [100 x i8]
  %id = call token @llvm.coro.id(i32 0, ptr %promise, ptr null, ptr null)
  %needs = call i1 @llvm.coro.alloc(token %id)
  br i1 %needs, label %allocate, label %begin
allocate:
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @malloc(i64 %size)
  br label %begin
begin:
  %memory = phi ptr [ null, %entry ], [ %heap, %allocate ]
  %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %how = call i8 @llvm.coro.suspend(token none, i1 true)
  switch i8 %how, label %end [ i8 1, label %cleanup ]
cleanup:
  %frame = call ptr @llvm.coro.free(token %id, ptr %h)
  call void @free(ptr %frame)
  br label %end
end:
  call void @llvm.coro.end(ptr %h, i1 false, token none)
  ret ptr %h
}

define i32 @main() {
  %h = call ptr @pause()
  call void @llvm.coro.destroy(ptr %h)
  ret i32 0
}
