; An exception leaves the ramp, which keeps its frame. The coroutine is done; LLVM 22 marks that only in a clone.
@kept = global ptr null
@_ZTIi = external constant ptr
declare ptr @__cxa_allocate_exception(i64)
declare void @__cxa_throw(ptr, ptr, ptr)
declare i32 @__gxx_personality_v0(...)

define ptr @f() presplitcoroutine personality ptr @__gxx_personality_v0 {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
  store ptr %h, ptr @kept
  %object = call ptr @__cxa_allocate_exception(i64 4)
  invoke void @__cxa_throw(ptr %object, ptr @_ZTIi, ptr null) to label %last unwind label %pad
pad:
  %e = landingpad { ptr, i32 } cleanup
  call void @llvm.coro.end(ptr %h, i1 true, token none)
  resume { ptr, i32 } %e
last:
  %how = call i8 @llvm.coro.suspend(token none, i1 true)
  switch i8 %how, label %end [i8 0, label %never i8 1, label %cleanup]
never:
  unreachable
cleanup:
  %dead = call ptr @llvm.coro.free(token %id, ptr %h)
  call void @release(ptr %dead, i64 %size)
  br label %end
end:
  call void @llvm.coro.end(ptr %h, i1 false, token none)
  ret ptr %h
}

define i32 @main() personality ptr @__gxx_personality_v0 {
  %unused = invoke ptr @f() to label %out unwind label %pad
pad:
  %e = landingpad { ptr, i32 } catch ptr null
  %h = load ptr, ptr @kept
  %done = call i1 @llvm.coro.done(ptr %h)
  %shown = zext i1 %done to i32
  call void @show(i32 %shown)
  call void @llvm.coro.destroy(ptr %h)
  br label %out
out:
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
