; only the remarks of: coro-elide
; The frame must not be elided in @hands_over, whose exception leaves the coroutine with a longer-lived owner.
@owner = global ptr null

define void @hands_over(i1 %fails) noinline {
entry:
  %h = call ptr @count()
  store ptr %h, ptr @owner
  call void @may_throw(i1 %fails)
  call void @llvm.coro.destroy(ptr %h)
  ret void
}

define void @resumes_unwinding(i1 %fails) noinline personality ptr @__gxx_personality_v0 {
entry:
  %h = call ptr @count()
  store ptr %h, ptr @owner
  invoke void @may_throw(i1 %fails) to label %done unwind label %pad
pad:
  %exception = landingpad { ptr, i32 } cleanup
  call void @print(i32 -1)
  resume { ptr, i32 } %exception
done:
  call void @llvm.coro.destroy(ptr %h)
  ret void
}

define void @destroys_when_unwinding(i1 %fails) noinline personality ptr @__gxx_personality_v0 {
entry:
  %h = call ptr @count()
  store ptr %h, ptr @owner
  invoke void @may_throw(i1 %fails) to label %done unwind label %pad
pad:
  %exception = landingpad { ptr, i32 } cleanup
  call void @llvm.coro.destroy(ptr %h)
  resume { ptr, i32 } %exception
done:
  call void @llvm.coro.destroy(ptr %h)
  ret void
}

define void @leaves_no_reference(i1 %fails) noinline {
entry:
  %h = call ptr @count()
  call void @llvm.coro.resume(ptr %h)
  call void @may_throw(i1 %fails)
  call void @llvm.coro.destroy(ptr %h)
  ret void
}

define i32 @main() personality ptr @__gxx_personality_v0 {
entry:
  call void @destroys_when_unwinding(i1 false)
  call void @leaves_no_reference(i1 false)
  invoke void @hands_over(i1 true) to label %done unwind label %pad
pad:
  %exception = landingpad { ptr, i32 } catch ptr null
  %h = load ptr, ptr @owner
  call void @llvm.coro.resume(ptr %h)
  call void @llvm.coro.destroy(ptr %h)
  br label %done
done:
  ret i32 0
}

define void @may_throw(i1 %fails) noinline {
entry:
  br i1 %fails, label %throw, label %done
throw:
  %exception = call ptr @__cxa_allocate_exception(i64 4)
  call void @__cxa_throw(ptr %exception, ptr @_ZTIi, ptr null)
  unreachable
done:
  ret void
}

define ptr @count() presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %needed = call i1 @llvm.coro.alloc(token %id)
  br i1 %needed, label %allocate, label %begin
allocate:
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @malloc(i64 %size)
  br label %begin
begin:
  %memory = phi ptr [ null, %entry ], [ %heap, %allocate ]
  %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
  br label %loop
loop:
  %n = phi i32 [ 0, %begin ], [ %next, %body ]
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %end [i8 0, label %body i8 1, label %cleanup]
body:
  %next = add i32 %n, 1
  call void @print(i32 %next)
  br label %loop
cleanup:
  %dead = call ptr @llvm.coro.free(token %id, ptr %h)
  call void @free(ptr %dead)
  br label %end
end:
  call void @llvm.coro.end(ptr %h, i1 false, token none)
  ret ptr %h
}

declare ptr @malloc(i64) nounwind
declare void @free(ptr) nounwind
declare void @print(i32) nounwind
declare ptr @__cxa_allocate_exception(i64)
declare void @__cxa_throw(ptr, ptr, ptr)
declare i32 @__gxx_personality_v0(...)
@_ZTIi = external constant ptr
