; The ramp keeps what is true of it. %kept goes into the frame, %read is only read at once, and %late is written late.
; @caller's %x must then be in its own frame, whatever the call said. The resume clone can throw.
; passes: coro-split

declare void @may_throw()

define ptr @callee(ptr %memory, ptr captures(none) nonnull %kept, ptr captures(none) readonly %read, ptr writeonly initializes((0, 4)) dead_on_return %late) presplitcoroutine nounwind nofree willreturn memory(readwrite) {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %field = getelementptr i32, ptr %kept, i64 1
  %n = load i32, ptr %read
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %end [ i8 0, label %resumed ]
resumed:
  store i32 %n, ptr %field
  store i32 %n, ptr %late
  call void @may_throw()
  br label %end
end:
  call void @llvm.coro.end(ptr %h, i1 false, token none)
  ret ptr %h
}

define ptr @caller(ptr %memory, ptr %inner, ptr %late) presplitcoroutine {
  %x = alloca [2 x i32]
  %y = alloca i32
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
  store i32 1, ptr %y
  %other = call ptr @callee(ptr %inner, ptr captures(none) %x, ptr captures(none) %y, ptr %late) memory(readwrite)
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  call void @llvm.coro.end(ptr %h, i1 false, token none)
  ret ptr %h
}
