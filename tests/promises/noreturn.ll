; It ends the program.
define void @f() noreturn {
  call void @exit(i32 0)
  unreachable
}
declare void @exit(i32) noreturn
define i32 @main() {
  call void @f()
  ret i32 0
}
; -----
; It may throw.
define void @f() noreturn {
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
; -----
; expected-label @below
define void @f() noreturn {
  ; expected-stop @below {{`@f` returns, which breaks `noreturn`}}
  ret void
}
define i32 @main() {
  call void @f()
  ret i32 0
}
; -----
; On the call.
define void @f() {
  ; expected-stop @below {{`noreturn`}}
  ret void
}
define i32 @main() {
  ; expected-label @below
  call void @f() noreturn
  ret i32 0
}
; -----
; Through a pointer, with the attribute in a group.
@pointer = global ptr @f
define void @f() #0 {
  ; expected-stop @below {{`noreturn`}}
  ret void
}
; expected-label @below
attributes #0 = { noreturn }
define i32 @main() {
  %f = load ptr, ptr @pointer
  call void %f()
  ret i32 0
}
; -----
; The callee of a tail call returns for its caller.
; expected-label @below
define void @f() noreturn {
  musttail call void @g()
  ret void
}
define void @g() {
  ; expected-stop @below {{`@f` returns}}
  ret void
}
define i32 @main() {
  call void @f()
  ret i32 0
}
; -----
; Of a function that the runtime defines.
; expected-label @below
declare void @free(ptr) noreturn
define i32 @main() {
  ; expected-stop @below {{`@free` returns}}
  call void @free(ptr null)
  ret i32 0
}
; -----
; Of a variadic one.
@empty = constant i8 0
; expected-label @below
declare i32 @printf(ptr, ...) noreturn
define i32 @main() {
  ; expected-stop @below {{`@printf` returns}}
  call i32 (ptr, ...) @printf(ptr @empty, i32 1)
  ret i32 0
}
; -----
; The ramp of a switch coroutine returns.
; expected-label @below
define ptr @co(i1 %again) presplitcoroutine noreturn {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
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
  ; expected-stop @below {{`@co` returns}}
  ret ptr %h
}
declare ptr @malloc(i64)
declare void @free(ptr)
define i32 @main() {
  call ptr @co(i1 false)
  ret i32 0
}
