; The exception is caught inside.
define i32 @f() nounwind personality ptr @__gxx_personality_v0 {
  invoke void @throw() to label %done unwind label %pad
pad:
  %pair = landingpad { ptr, i32 } catch ptr null
  %e = extractvalue { ptr, i32 } %pair, 0
  call ptr @__cxa_begin_catch(ptr %e)
  call void @__cxa_end_catch()
  br label %done
done:
  ret i32 0
}
define i32 @main() {
  call i32 @f() nounwind
  ret i32 0
}
; -----
; expected-label @below
define void @f() nounwind {
  ; expected-stop @below {{an exception leaves `@f`, which breaks `nounwind`}}
  call void @throw()
  ret void
}
define i32 @main() personality ptr @__gxx_personality_v0 {
  invoke void @f() to label %done unwind label %pad
pad:
  %pair = landingpad { ptr, i32 } catch ptr null
  %e = extractvalue { ptr, i32 } %pair, 0
  call ptr @__cxa_begin_catch(ptr %e)
  call void @__cxa_end_catch()
  br label %done
done:
  ret i32 0
}
; -----
; With no landing pad anywhere, nothing unwinds.
; expected-label @below
define void @f() nounwind {
  %e = call ptr @__cxa_allocate_exception(i64 4)
  ; expected-stop @below {{`nounwind`}}
  call void @__cxa_throw(ptr %e, ptr @_ZTIi, ptr null)
  ret void
}
define i32 @main() {
  call void @f()
  ret i32 0
}
; -----
; It cleans up, and passes the exception on.
; expected-label @below
define void @f() nounwind personality ptr @__gxx_personality_v0 {
  invoke void @throw() to label %done unwind label %pad
pad:
  %pair = landingpad { ptr, i32 } cleanup
  ; expected-stop @below {{`nounwind`}}
  resume { ptr, i32 } %pair
done:
  ret void
}
define i32 @main() personality ptr @__gxx_personality_v0 {
  invoke void @f() to label %done unwind label %pad
pad:
  %pair = landingpad { ptr, i32 } catch ptr null
  %e = extractvalue { ptr, i32 } %pair, 0
  call ptr @__cxa_begin_catch(ptr %e)
  call void @__cxa_end_catch()
  br label %done
done:
  ret i32 0
}
; -----
; On an invoke.
define void @f() {
  ; expected-stop @below {{`nounwind`}}
  call void @throw()
  ret void
}
define i32 @main() personality ptr @__gxx_personality_v0 {
  ; expected-label @below
  invoke void @f() nounwind to label %done unwind label %pad
pad:
  %pair = landingpad { ptr, i32 } catch ptr null
  %e = extractvalue { ptr, i32 } %pair, 0
  call ptr @__cxa_begin_catch(ptr %e)
  call void @__cxa_end_catch()
  br label %done
done:
  ret i32 0
}
; -----
; It has left the stack by a tail call.
; expected-label @below
define void @f() nounwind {
  tail call void @g()
  ret void
}
define void @g() {
  ; expected-stop @below {{leaves `@f`}}
  call void @throw()
  ret void
}
define i32 @main() personality ptr @__gxx_personality_v0 {
  invoke void @f() to label %done unwind label %pad
pad:
  %pair = landingpad { ptr, i32 } catch ptr null
  %e = extractvalue { ptr, i32 } %pair, 0
  call ptr @__cxa_begin_catch(ptr %e)
  call void @__cxa_end_catch()
  br label %done
done:
  ret i32 0
}
; -----
; A coroutine promises it only until it first suspends.
define ptr @co(i1 %again) presplitcoroutine nounwind {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %out [i8 0, label %resumed i8 1, label %cleanup]
resumed:
  call void @throw()
  br label %cleanup
cleanup:
  %old = call ptr @llvm.coro.free(token %id, ptr %h)
  call void @free(ptr %old)
  br label %out
out:
  call void @llvm.coro.end(ptr %h, i1 false, token none)
  ret ptr %h
}
declare ptr @malloc(i64)
declare void @free(ptr)
define i32 @main() personality ptr @__gxx_personality_v0 {
  %h = call ptr @co(i1 false)
  invoke void @llvm.coro.resume(ptr %h) to label %done unwind label %pad
pad:
  %pair = landingpad { ptr, i32 } catch ptr null
  %e = extractvalue { ptr, i32 } %pair, 0
  call ptr @__cxa_begin_catch(ptr %e)
  call void @__cxa_end_catch()
  br label %done
done:
  ret i32 0
}
; -----
; expected-label @below
define ptr @co(i1 %again) presplitcoroutine nounwind {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
  ; expected-stop @below {{leaves `@co`}}
  call void @throw()
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %out [i8 0, label %resumed i8 1, label %cleanup]
resumed:
  br label %cleanup
cleanup:
  %old = call ptr @llvm.coro.free(token %id, ptr %h)
  call void @free(ptr %old)
  br label %out
out:
  call void @llvm.coro.end(ptr %h, i1 false, token none)
  ret ptr %h
}
declare ptr @malloc(i64)
declare void @free(ptr)
define i32 @main() personality ptr @__gxx_personality_v0 {
  invoke ptr @co(i1 false) to label %done unwind label %pad
pad:
  %pair = landingpad { ptr, i32 } catch ptr null
  %e = extractvalue { ptr, i32 } %pair, 0
  call ptr @__cxa_begin_catch(ptr %e)
  call void @__cxa_end_catch()
  br label %done
done:
  ret i32 0
}
; -----
; But whoever resumes it may promise more.
define ptr @co(i1 %again) presplitcoroutine  {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %out [i8 0, label %resumed i8 1, label %cleanup]
resumed:
  ; expected-stop @below {{`nounwind`}}
  call void @throw()
  br label %cleanup
cleanup:
  %old = call ptr @llvm.coro.free(token %id, ptr %h)
  call void @free(ptr %old)
  br label %out
out:
  call void @llvm.coro.end(ptr %h, i1 false, token none)
  ret ptr %h
}
declare ptr @malloc(i64)
declare void @free(ptr)
define i32 @main() personality ptr @__gxx_personality_v0 {
  %h = call ptr @co(i1 false)
  ; expected-label @below
  invoke void @llvm.coro.resume(ptr %h) nounwind to label %done unwind label %pad
pad:
  %pair = landingpad { ptr, i32 } catch ptr null
  %e = extractvalue { ptr, i32 } %pair, 0
  call ptr @__cxa_begin_catch(ptr %e)
  call void @__cxa_end_catch()
  br label %done
done:
  ret i32 0
}
; ----- shared
@_ZTIi = external constant ptr
define void @throw() {
  %e = call ptr @__cxa_allocate_exception(i64 4)
  call void @__cxa_throw(ptr %e, ptr @_ZTIi, ptr null)
  unreachable
}
declare ptr @__cxa_allocate_exception(i64)
declare void @__cxa_throw(ptr, ptr, ptr)
declare ptr @__cxa_begin_catch(ptr)
declare void @__cxa_end_catch()
declare i32 @__gxx_personality_v0(...)
