; passes: coro-early
define i1 @poke(ptr %h) {
entry:
  call void @llvm.coro.resume(ptr %h)
  %promise = call ptr @llvm.coro.promise(ptr %h, i32 32, i1 false)
  %again = call ptr @llvm.coro.promise(ptr %promise, i32 32, i1 true)
  %done = call i1 @llvm.coro.done(ptr %again)
  %nobody = call ptr @llvm.coro.noop()
  call void @llvm.coro.destroy(ptr %nobody)
  ret i1 %done
}
