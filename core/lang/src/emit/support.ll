; What compiled Coro calls. A module keeps only the parts that its program uses.

; An async context begins with the caller's context and the function to return to.
%async.context = type { ptr, ptr }
; A task begins with the function that resumes it and the context for that.
%async.task = type { ptr, ptr }

@_ZTIi = external constant ptr

; Throws an i32 as C++ throws an int.
define internal void @throw.i32(i32 %value) noreturn {
entry:
  %exception = call ptr @__cxa_allocate_exception(i64 4)
  store i32 %value, ptr %exception
  call void @__cxa_throw(ptr %exception, ptr @_ZTIi, ptr null)
  unreachable
}

define internal ptr @async.new_context(ptr %callee, ptr %caller, ptr %return) {
entry:
  %size.addr = getelementptr inbounds <{ i32, i32 }>, ptr %callee, i32 0, i32 1
  %size = load i32, ptr %size.addr
  %bytes = zext i32 %size to i64
  %context = call ptr @malloc(i64 %bytes)
  store ptr %caller, ptr %context
  %return.addr = getelementptr inbounds %async.context, ptr %context, i32 0, i32 1
  store ptr %return, ptr %return.addr
  ret ptr %context
}

define internal ptr @async.own_context(ptr %context) {
entry:
  ret ptr %context
}

define internal ptr @async.caller_context(ptr %context) {
entry:
  %caller = load ptr, ptr %context
  ret ptr %caller
}

; Notes in the task how to go on, and returns to whoever resumed it.
define internal swifttailcc void @async.park(ptr %task, ptr %resume, ptr %context) {
entry:
  store ptr %resume, ptr %task
  %context.addr = getelementptr inbounds %async.task, ptr %task, i32 0, i32 1
  store ptr %context, ptr %context.addr
  ret void
}

define internal swifttailcc void @async.return(ptr %context, i1 %destroyed) {
entry:
  %return.addr = getelementptr inbounds %async.context, ptr %context, i32 0, i32 1
  %return = load ptr, ptr %return.addr
  musttail call swifttailcc void %return(ptr swiftasync %context, i1 %destroyed)
  ret void
}

; What the outermost coroutine of a task returns to.
define internal swifttailcc void @async.finished(ptr swiftasync %context, i1 %destroyed) {
entry:
  ret void
}

declare i32 @printf(ptr, ...)
declare ptr @malloc(i64)
declare void @free(ptr)
declare ptr @__cxa_allocate_exception(i64)
declare void @__cxa_throw(ptr, ptr, ptr)
declare ptr @__cxa_begin_catch(ptr)
declare void @__cxa_end_catch()
declare i32 @__gxx_personality_v0(...)
