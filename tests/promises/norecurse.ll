; Its callee may be recursive.
define void @f(i1 %again) {
  br i1 %again, label %more, label %out
more:
  call void @f(i1 false)
  ret void
out:
  ret void
}
define void @g() norecurse {
  call void @f(i1 true)
  ret void
}
define i32 @main() norecurse {
  call void @g()
  call void @g()
  ret i32 0
}
; -----
; Another thread may call it meanwhile.
define ptr @f(ptr %first) norecurse {
  %thread = alloca i64
  %is_first = icmp ne ptr %first, null
  br i1 %is_first, label %start, label %out
start:
  call i32 @pthread_create(ptr %thread, ptr null, ptr @f, ptr null)
  %id = load i64, ptr %thread
  call i32 @pthread_join(i64 %id, ptr null)
  br label %out
out:
  ret ptr null
}
declare i32 @pthread_create(ptr, ptr, ptr, ptr)
declare i32 @pthread_join(i64, ptr)
define i32 @main() {
  call ptr @f(ptr @f)
  ret i32 0
}
; -----
; expected-label @below
define void @f(i1 %again) norecurse {
  br i1 %again, label %more, label %out
more:
  ; expected-stop @below {{`@f` is called while a call of it is under way, which breaks `norecurse`}}
  call void @f(i1 false)
  ret void
out:
  ret void
}
define i32 @main() {
  ; expected-label @below
  call void @f(i1 true)
  ret i32 0
}
; -----
; Through a tail call and a pointer.
@pointer = global ptr @f
; expected-label @below
define void @f(i1 %again) norecurse {
  br i1 %again, label %more, label %out
more:
  tail call void @g()
  ret void
out:
  ret void
}
define void @g() {
  %f = load ptr, ptr @pointer
  ; expected-stop @below {{`norecurse`}}
  call void %f(i1 false)
  ret void
}
define i32 @main() {
  call void @f(i1 true)
  ret i32 0
}
; -----
; On the call.
define void @f(i1 %again) {
  br i1 %again, label %more, label %out
more:
  ; expected-stop @below {{`norecurse`}}
  call void @f(i1 false)
  ret void
out:
  ret void
}
define i32 @main() {
  ; expected-label @below
  call void @f(i1 true) norecurse
  ret i32 0
}
; -----
; A coroutine may be called while another instance is suspended.
define ptr @co(i1 %again) presplitcoroutine norecurse {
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
  ret ptr %h
}
declare ptr @malloc(i64)
declare void @free(ptr)
define i32 @main() {
  %a = call ptr @co(i1 false)
  %b = call ptr @co(i1 false)
  call void @llvm.coro.resume(ptr %a)
  call void @llvm.coro.resume(ptr %b)
  ret i32 0
}
; -----
; But not while one runs.
; expected-label @below
define ptr @co(i1 %again) presplitcoroutine norecurse {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %out [i8 0, label %resumed i8 1, label %cleanup]
resumed:
  ; expected-stop @below {{`@co` is called while}}
  call ptr @co(i1 false)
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
define i32 @main() {
  %a = call ptr @co(i1 false)
  %b = call ptr @co(i1 false)
  call void @llvm.coro.resume(ptr %a)
  call void @llvm.coro.resume(ptr %b)
  ret i32 0
}
