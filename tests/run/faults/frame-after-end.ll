; The coroutine ends in its ramp, which then uses locals that may live in the frame (LLVM issue 127499).
; LLVM 22 reads the unmarked one from the freed frame.
@kept = global ptr null
define i32 @f(i1 %waits) presplitcoroutine {
  %marked = alloca i32, !coro.outside.frame !{}
  %unmarked = alloca i32
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
  store i32 12, ptr %marked
  store i32 7, ptr %unmarked
  store ptr %marked, ptr @kept
  store ptr %unmarked, ptr @kept
  br i1 %waits, label %wait, label %cleanup
wait:
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %end [i8 0, label %cleanup i8 1, label %cleanup]
cleanup:
  %dead = call ptr @llvm.coro.free(token %id, ptr %h)
  call void @release(ptr %dead, i64 %size)
  br label %end
end:
  call void @llvm.coro.end(ptr %h, i1 false, token none)
  %a = load i32, ptr %marked
  %b = load i32, ptr %unmarked
  %sum = add i32 %a, %b
  ret i32 %sum
}

define i32 @main() {
  %n = call i32 @f(i1 false)
  call void @show(i32 %n)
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
