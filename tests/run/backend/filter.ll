; A filter lets through the types that it lists, and gives a negative selector for any other.
declare i32 @printf(ptr, ...)
@format = private constant [6 x i8] c"%lld\0A\00"

define void @print(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}

@_ZTIi = external constant ptr
@_ZTIPKc = external constant ptr
declare ptr @__cxa_allocate_exception(i64)
declare void @__cxa_throw(ptr, ptr, ptr)
declare i32 @__gxx_personality_v0(...)

define void @allows_int() personality ptr @__gxx_personality_v0 {
  %exception = call ptr @__cxa_allocate_exception(i64 4)
  invoke void @__cxa_throw(ptr %exception, ptr @_ZTIi, ptr null) to label %done unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } filter [2 x ptr] [ptr @_ZTIPKc, ptr @_ZTIi]
  call void @print(i64 0)
  ret void
done:
  ret void
}

define i32 @main() personality ptr @__gxx_personality_v0 {
  invoke void @allows_int() to label %done unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } filter [0 x ptr] zeroinitializer
  %selector = extractvalue { ptr, i32 } %caught, 1
  %wide = sext i32 %selector to i64
  call void @print(i64 %wide)
  br label %done
done:
  ret i32 0
}
