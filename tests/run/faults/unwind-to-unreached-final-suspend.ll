; The body never ends, so only the exception leads to the final suspend. Its clean-up prints 2, and the other's 1.
@format = private constant [4 x i8] c"%d\0A\00"
@_ZTIi = external constant ptr
declare i32 @printf(ptr, ...)
declare ptr @malloc(i64)
declare void @free(ptr)
declare ptr @__cxa_allocate_exception(i64)
declare void @__cxa_throw(ptr, ptr, ptr)
declare ptr @__cxa_begin_catch(ptr)
declare void @__cxa_end_catch()
declare i32 @__gxx_personality_v0(...)

define ptr @f() presplitcoroutine personality ptr @__gxx_personality_v0 {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %end [ i8 0, label %resumed  i8 1, label %cleanup ]
resumed:
  %thrown = call ptr @__cxa_allocate_exception(i64 4)
  invoke void @__cxa_throw(ptr %thrown, ptr @_ZTIi, ptr null) to label %never unwind label %pad
never:
  unreachable
pad:
  %exception = landingpad { ptr, i32 } cleanup
  call void @llvm.coro.end(ptr %h, i1 true, token none)
  resume { ptr, i32 } %exception
final:
  %last = call i8 @llvm.coro.suspend(token none, i1 true)
  switch i8 %last, label %end [ i8 0, label %never  i8 1, label %cleanup ]
cleanup:
  %where = phi i32 [ 1, %entry ], [ 2, %final ]
  call i32 (ptr, ...) @printf(ptr @format, i32 %where)
  %frame = call ptr @llvm.coro.free(token %id, ptr %h)
  call void @free(ptr %frame)
  br label %end
end:
  call void @llvm.coro.end(ptr %h, i1 false, token none)
  ret ptr %h
}

define i32 @main() personality ptr @__gxx_personality_v0 {
  %h = call ptr @f()
  invoke void @llvm.coro.resume(ptr %h) to label %destroy unwind label %pad
pad:
  %exception = landingpad { ptr, i32 } catch ptr null
  %thrown = extractvalue { ptr, i32 } %exception, 0
  call ptr @__cxa_begin_catch(ptr %thrown)
  call void @__cxa_end_catch()
  br label %destroy
destroy:
  call void @llvm.coro.destroy(ptr %h)
  ret i32 0
}
