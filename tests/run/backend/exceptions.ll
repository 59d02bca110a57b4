; Clauses in order, a pad that does not match, a clean-up, and the stack given back after each of many throws.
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
declare ptr @__cxa_begin_catch(ptr)
declare void @__cxa_end_catch()
declare i32 @__gxx_personality_v0(...)

define void @throw(i32 %number) {
  %big = alloca [100000 x i8]
  call void @llvm.memset.p0.i64(ptr %big, i8 -1, i64 100000, i1 true)
  %exception = call ptr @__cxa_allocate_exception(i64 4)
  store i32 %number, ptr %exception
  call void @__cxa_throw(ptr %exception, ptr @_ZTIi, ptr null)
  unreachable
}

define void @catches_text(i32 %number) personality ptr @__gxx_personality_v0 {
  invoke void @throw(i32 %number) to label %done unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } catch ptr @_ZTIPKc
  call void @print(i64 -1)
  ret void
done:
  ret void
}

define void @cleans_up(i32 %number, ptr %count) personality ptr @__gxx_personality_v0 {
  invoke void @catches_text(i32 %number) to label %done unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } cleanup
  %old = atomicrmw add ptr %count, i64 1 monotonic
  resume { ptr, i32 } %caught
done:
  ret void
}

define i32 @main(i32 %argc) personality ptr @__gxx_personality_v0 {
entry:
  %count = alloca i64, i32 %argc
  store i64 0, ptr %count
  br label %loop
loop:
  %number = phi i32 [ 0, %entry ], [ %next, %catch ]
  invoke void @cleans_up(i32 %number, ptr %count) to label %wrong unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } catch ptr @_ZTIPKc catch ptr @_ZTIi catch ptr null
  %selector = extractvalue { ptr, i32 } %caught, 1
  %int = call i32 @llvm.eh.typeid.for.p0(ptr @_ZTIi)
  %is_int = icmp eq i32 %selector, %int
  br i1 %is_int, label %catch, label %wrong
catch:
  %exception = extractvalue { ptr, i32 } %caught, 0
  %object = call ptr @__cxa_begin_catch(ptr %exception)
  %thrown = load i32, ptr %object
  call void @__cxa_end_catch()
  %next = add i32 %thrown, 1
  %more = icmp ult i32 %next, 200
  br i1 %more, label %loop, label %done
done:
  %cleanups = load i64, ptr %count
  call void @print(i64 %cleanups)
  ret i32 0
wrong:
  ret i32 1
}
