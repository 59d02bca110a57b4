@_ZTIi = external constant ptr
declare ptr @__cxa_allocate_exception(i64)
declare void @__cxa_throw(ptr, ptr, ptr)
declare ptr @__cxa_begin_catch(ptr)
declare void @__cxa_end_catch()

define i32 @risky(i32 %n) {{noinline|norecurse|!nounwind}} {
  %throws = call i1 @flip()
  br i1 %throws, label %throw, label %return
throw:
  %e = call ptr @__cxa_allocate_exception(i64 4)
  store i32 %n, ptr %e
  call void @__cxa_throw(ptr %e, ptr @_ZTIi, ptr null)
  unreachable
return:
  %m = xor i32 %n, 21
  ret i32 %m
}

define i32 @guarded(i32 %n) alwaysinline personality ptr @__gxx_personality_v0 {
  %own = alloca i32
  store i32 %n, ptr %own
  call void @bump(ptr %own)
  %r = invoke i32 @risky(i32 %n) to label %again unwind label %pad
again:
  %s = call i32 @risky(i32 %r)
  ret i32 %s
pad:
  %e = landingpad { ptr, i32 } cleanup
  %kept = load i32, ptr %own
  call void @show(i32 %kept)
  resume { ptr, i32 } %e
}

; Once one of these is inlined, or is seen never to return, the code behind its call is unreachable.
define void @fail(i32 %n) {{noreturn|!nounwind}} {
  %e = call ptr @__cxa_allocate_exception(i64 4)
  store i32 %n, ptr %e
  call void @__cxa_throw(ptr %e, ptr @_ZTIi, ptr null)
  unreachable
}

define void @fail.inline(i32 %n) alwaysinline {
  call void @fail(i32 %n)
  unreachable
}

; The final awaiter's destructor.
define void @drop(ptr %awaiter) {
  %n = load i32, ptr %awaiter
  call void @show(i32 %n)
  ret void
}

define i32 @caught({ ptr, i32 } %e) noinline nounwind {
  %exception = extractvalue { ptr, i32 } %e, 0
  %object = call ptr @__cxa_begin_catch(ptr %exception)
  %n = load i32, ptr %object
  call void @__cxa_end_catch()
  ret i32 %n
}

define void @act(ptr %in, i32 %action, ptr %own) noinline nounwind personality ptr @__gxx_personality_v0 {
  invoke void @drive(ptr %in, i32 %action, ptr %own) to label %out unwind label %pad
pad:
  %e = landingpad { ptr, i32 } catch ptr null
  %n = call i32 @caught({ ptr, i32 } %e)
  call void @show(i32 %n)
  br label %out
out:
  ret void
}

