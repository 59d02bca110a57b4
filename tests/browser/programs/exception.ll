; An int is thrown through a clean-up, and caught.
@cleaned = private constant [8 x i8] c"cleaned\00"
@caught = private constant [11 x i8] c"caught %d\0A\00"
@_ZTIi = external constant ptr

define void @fail() personality ptr @__gxx_personality_v0 {
  %exception = call ptr @__cxa_allocate_exception(i64 4)
  store i32 42, ptr %exception
  invoke void @__cxa_throw(ptr %exception, ptr @_ZTIi, ptr null) to label %never unwind label %clean
clean:
  %pad = landingpad { ptr, i32 } cleanup
  call i32 @puts(ptr @cleaned)
  resume { ptr, i32 } %pad
never:
  unreachable
}

define i32 @main() personality ptr @__gxx_personality_v0 {
  invoke void @fail() to label %missed unwind label %handle
handle:
  %pad = landingpad { ptr, i32 } catch ptr @_ZTIi
  %exception = extractvalue { ptr, i32 } %pad, 0
  %object = call ptr @__cxa_begin_catch(ptr %exception)
  %value = load i32, ptr %object
  call i32 (ptr, ...) @printf(ptr @caught, i32 %value)
  call void @__cxa_end_catch()
  ret i32 0
missed:
  ret i32 1
}

declare i32 @__gxx_personality_v0(...)
declare ptr @__cxa_allocate_exception(i64)
declare void @__cxa_throw(ptr, ptr, ptr)
declare ptr @__cxa_begin_catch(ptr)
declare void @__cxa_end_catch()
declare i32 @puts(ptr)
declare i32 @printf(ptr, ...)
