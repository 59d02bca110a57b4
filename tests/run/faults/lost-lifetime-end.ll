; One path ends %x's life before the suspend, and the other has no marker (LLVM issue 86580).
@kept = global ptr null
define ptr @f(i1 %done) presplitcoroutine {
  %x = alloca i32
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
  call void @llvm.lifetime.start.p0(ptr %x)
  store i32 86, ptr %x
  store ptr %x, ptr @kept
  br i1 %done, label %ends, label %wait
ends:
  call void @llvm.lifetime.end.p0(ptr %x)
  br label %wait
wait:
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %end [i8 0, label %resumed i8 1, label %cleanup]
resumed:
  %p = load ptr, ptr @kept
  %n = load i32, ptr %p
  call void @show(i32 %n)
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
  %h = call ptr @f(i1 false)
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
