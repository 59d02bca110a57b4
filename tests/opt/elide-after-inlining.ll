; @user is inlined before its frame is elided, and the copy in the recursive @main stays on the heap. The stage check
; must replay each as it was decided, or the allocator's output differs.
; passes: coro-early,coro-split,inline,coro-devirt,coro-elide,coro-cleanup
; only the remarks of: coro-elide

@word = private constant [5 x i8] c"heap\00"
declare i32 @puts(ptr)
declare ptr @malloc(i64)
declare void @free(ptr) nounwind

define ptr @allocate(i64 %size) noinline nounwind {
  call i32 @puts(ptr @word)
  %memory = call ptr @malloc(i64 %size)
  ret ptr %memory
}

define ptr @pause() presplitcoroutine {
entry:
  %promise = alloca [100 x i8]
  %id = call token @llvm.coro.id(i32 0, ptr %promise, ptr null, ptr null)
  %needs = call i1 @llvm.coro.alloc(token %id)
  br i1 %needs, label %allocate, label %begin
allocate:
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @allocate(i64 %size)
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

define void @user() {
  %h = call ptr @pause()
  call void @llvm.coro.destroy(ptr %h)
  ret void
}

@again = global i1 false
define i32 @main() {
  call void @user()
  %repeats = load i1, ptr @again
  br i1 %repeats, label %repeat, label %done
repeat:
  call i32 @main()
  br label %done
done:
  ret i32 0
}
