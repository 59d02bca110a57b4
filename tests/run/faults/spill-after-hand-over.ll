; await_suspend resumes the coroutine, which keeps a value computed from the suspend's result.
; LLVM 22 spills that value on the suspending path too, and so overwrites it with -1.
define void @resumes(ptr %awaiter, ptr %h) {
  call void @llvm.coro.resume(ptr %h)
  ret void
}

define ptr @f() presplitcoroutine {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %save = call token @llvm.coro.save(ptr %h)
  call void @llvm.coro.await.suspend.void(ptr null, ptr %h, ptr @resumes)
  %how0 = call i8 @llvm.coro.suspend(token %save, i1 false)
  %wide = sext i8 %how0 to i32
  switch i32 %wide, label %end [i32 0, label %again i32 1, label %cleanup]
again:
  %how1 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how1, label %end [i8 0, label %resumed i8 1, label %cleanup]
resumed:
  call void @show(i32 %wide)
  br label %cleanup
cleanup:
  %dead = call ptr @llvm.coro.free(token %id, ptr %h)
  call void @release(ptr %dead, i64 %size)
  br label %end
end:
  call void @llvm.coro.end(ptr %h, i1 false, token none)
  ret ptr %h
}

define i32 @main() {
  %h = call ptr @f()
  call void @scribble()
  call void @llvm.coro.resume(ptr %h)
  ret i32 0
}

@number = private constant [4 x i8] c"%d\0A\00"
define void @show(i32 %n) {
  call i32 (ptr, ...) @printf(ptr @number, i32 %n)
  ret void
}

; Spoils the frame, so that a late read shows.
define void @release(ptr %frame, i64 %size) noinline {
  call void @llvm.memset.p0.i64(ptr %frame, i8 85, i64 %size, i1 true)
  call void @free(ptr %frame)
  ret void
}

; Spoils the stack that the ramp had.
define void @scribble() noinline {
  %room = alloca [512 x i8]
  call void @llvm.memset.p0.i64(ptr %room, i8 85, i64 512, i1 true)
  ret void
}

declare ptr @malloc(i64)
declare void @free(ptr)
declare i32 @printf(ptr, ...)
