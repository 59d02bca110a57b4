; The result of one suspend is used after the next (LLVM issue 130326).
define ptr @f() presplitcoroutine {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %how0 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how0, label %end [i8 0, label %again i8 1, label %again]
again:
  %how1 = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how1, label %end [i8 0, label %resumed i8 1, label %cleanup]
resumed:
  %first = sext i8 %how0 to i32
  call void @show(i32 %first)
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
  %a = call ptr @f()
  call void @llvm.coro.resume(ptr %a)
  call void @llvm.coro.resume(ptr %a)
  %b = call ptr @f()
  call void @llvm.coro.destroy(ptr %b)
  call void @llvm.coro.resume(ptr %b)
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

declare ptr @malloc(i64)
declare void @free(ptr)
declare i32 @printf(ptr, ...)
