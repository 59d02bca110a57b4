; The frame is exempt, and so is what others do while the coroutine is suspended.
define ptr @f(ptr noalias readonly captures(none) %p) presplitcoroutine nofree memory(argmem: read) {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %a = load i32, ptr %p
  %way = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %way, label %end [ i8 0, label %resumed i8 1, label %clean ]
resumed:
  %b = load i32, ptr %p
  br label %clean
clean:
  %frame = call ptr @llvm.coro.free(token %id, ptr %handle)
  call void @free(ptr %frame)
  br label %end
end:
  call void @llvm.coro.end(ptr %handle, i1 false, token none)
  ret ptr %handle
}
define i32 @main() {
  %handle = call ptr @f(ptr @g)
  store i32 1, ptr @g
  call void @llvm.coro.resume(ptr %handle)
  ret i32 0
}
; -----
; A promise still holds after a resume.
; expected-label @below
define ptr @f(ptr readonly %p) presplitcoroutine {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %way = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %way, label %end [ i8 0, label %resumed i8 1, label %clean ]
resumed:
  ; expected-stop @below {{`readonly`}}
  store i32 1, ptr %p
  br label %clean
clean:
  %frame = call ptr @llvm.coro.free(token %id, ptr %handle)
  call void @free(ptr %frame)
  br label %end
end:
  call void @llvm.coro.end(ptr %handle, i1 false, token none)
  ret ptr %handle
}
define i32 @main() {
  %handle = call ptr @f(ptr @g)
  call void @llvm.coro.resume(ptr %handle)
  ret i32 0
}
; -----
; expected-label @below
define ptr @f() presplitcoroutine memory(read) {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %way = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %way, label %end [ i8 0, label %resumed i8 1, label %clean ]
resumed:
  ; expected-stop @below {{`memory(read)`}}
  store i32 1, ptr @g
  br label %clean
clean:
  %frame = call ptr @llvm.coro.free(token %id, ptr %handle)
  call void @free(ptr %frame)
  br label %end
end:
  call void @llvm.coro.end(ptr %handle, i1 false, token none)
  ret ptr %handle
}
define i32 @main() {
  %handle = call ptr @f()
  call void @llvm.coro.resume(ptr %handle)
  ret i32 0
}
; -----
; `captures` speaks of the time after the coroutine has finished.
; expected-label @below
define ptr @f(ptr captures(none) %p) presplitcoroutine {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
  store ptr %p, ptr @kept
  %way = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %way, label %end [ i8 0, label %resumed i8 1, label %clean ]
resumed:
  br label %clean
clean:
  %frame = call ptr @llvm.coro.free(token %id, ptr %handle)
  call void @free(ptr %frame)
  br label %end
end:
  call void @llvm.coro.end(ptr %handle, i1 false, token none)
  ret ptr %handle
}
define i32 @main() {
  %handle = call ptr @f(ptr @g)
  %p = load ptr, ptr @kept
  store i32 1, ptr %p
  call void @llvm.coro.resume(ptr %handle)
  ; expected-stop @below {{`captures(none)`}}
  store i32 2, ptr %p
  ret i32 0
}
; -----
; To resume a coroutine is to write its frame.
define ptr @f() presplitcoroutine {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %way = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %way, label %end [ i8 0, label %resumed i8 1, label %clean ]
resumed:
  br label %clean
clean:
  %frame = call ptr @llvm.coro.free(token %id, ptr %handle)
  call void @free(ptr %frame)
  br label %end
end:
  call void @llvm.coro.end(ptr %handle, i1 false, token none)
  ret ptr %handle
}
; expected-label @below
define void @step(ptr readonly %handle) noinline {
  ; expected-stop @below {{`readonly`}}
  call void @llvm.coro.resume(ptr %handle)
  ret void
}
define i32 @main() {
  %handle = call ptr @f()
  call void @step(ptr %handle)
  ret i32 0
}
; ----- shared
@g = global i32 0
@kept = global ptr null
declare ptr @malloc(i64)
declare void @free(ptr)
