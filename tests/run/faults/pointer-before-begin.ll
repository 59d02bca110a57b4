; Pointers into the promise are taken, and it is written, before coro.begin (LLVM issue 57861).
; LLVM 22 miscompiles this.
define ptr @f(i64 %index) presplitcoroutine {
  %promise = alloca [3 x i32]
  %second = getelementptr i32, ptr %promise, i64 1
  %chosen = getelementptr i32, ptr %promise, i64 %index
  store i32 1, ptr %promise
  %id = call token @llvm.coro.id(i32 0, ptr %promise, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
  store i32 2, ptr %second
  store i32 3, ptr %chosen
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %end [i8 0, label %resumed i8 1, label %cleanup]
resumed:
  %all = load [3 x i32], ptr %promise
  %a = extractvalue [3 x i32] %all, 0
  %b = extractvalue [3 x i32] %all, 1
  %c = extractvalue [3 x i32] %all, 2
  call void @show(i32 %a)
  call void @show(i32 %b)
  call void @show(i32 %c)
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
  %h = call ptr @f(i64 2)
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
