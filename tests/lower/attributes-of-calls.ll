; passes: infer-attrs,coro-early,coro-split
; What a call promises of a coroutine is dropped even if the call goes through a pointer, so `%x` gets a slot.
; A coroutine does not speak for another that it hands control to, so `@starts` is not inferred to be `nounwind`.

@table = global ptr @keeps

declare ptr @next(ptr, ptr) nounwind

define ptr @keeps(ptr %memory, ptr captures(none) %p, ptr dead_on_return %scratch) presplitcoroutine {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
  store i32 1, ptr %scratch
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %end [i8 0, label %resumed]
resumed:
  store i32 2, ptr %p
  br label %end
end:
  call void @llvm.coro.end(ptr %h, i1 false, token none)
  ret ptr %h
}

define ptr @lends(ptr %memory, ptr %inner, ptr %scratch, i1 %other.type) presplitcoroutine {
  %x = alloca i32
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %unknown = load ptr, ptr @table
  %child = call ptr %unknown(ptr %inner, ptr captures(none) %x, ptr %scratch)
  call void %unknown(ptr captures(none) %scratch)
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  br label %end
end:
  call void @llvm.coro.end(ptr %h, i1 false, token none)
  ret ptr %h
}

define ptr @hands.over(ptr %memory) presplitcoroutine nounwind nofree willreturn nosync cold {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %save = call token @llvm.coro.save(ptr null)
  call void @llvm.coro.await.suspend.handle(ptr null, ptr %h, ptr @next)
  %how = call i8 @llvm.coro.suspend(token %save, i1 false)
  br label %end
end:
  call void @llvm.coro.end(ptr %h, i1 false, token none)
  ret ptr %h
}

define void @starts(ptr %memory) {
  %h = call ptr @hands.over(ptr %memory) nounwind nofree
  ret void
}
