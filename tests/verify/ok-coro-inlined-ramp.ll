; A ramp that is already split brings its own id and begin, which define no coroutine.
@inner.resumers = external constant [2 x ptr]

define ptr @outer(ptr %memory, ptr %more) presplitcoroutine {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %inner.id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr @inner.resumers)
  %inner = call ptr @llvm.coro.begin(token %inner.id, ptr %more)
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  call void @llvm.coro.end(ptr %h, i1 false, token none)
  ret ptr %h
}
