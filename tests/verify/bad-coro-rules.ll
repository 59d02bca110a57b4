; One mistake in each coroutine.
define ptr @two_ends(ptr %memory, i1 %early) presplitcoroutine {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
  br i1 %early, label %a, label %b
a:
  call void @llvm.coro.end(ptr %h, i1 false, token none)
  ret ptr %h
b:
  ; expected-error @below {{only one `coro.end`}}
  call void @llvm.coro.end(ptr %h, i1 false, token none)
  ret ptr %h
}

define void @no_begin() presplitcoroutine {
  ; expected-error @below {{no `coro.begin`}}
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  ret void
}

define void @begin_in_loop(ptr %memory) presplitcoroutine {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  br label %loop
loop:
  ; expected-error @below {{loop}}
  %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
  br label %loop
}

define ptr @wrong_resume_arguments(ptr %buffer) presplitcoroutine {
  %id = call token @llvm.coro.id.retcon(i32 8, i32 8, ptr %buffer, ptr @step, ptr @grab, ptr @release)
  %h = call ptr @llvm.coro.begin(token %id, ptr null)
  ; expected-error @below {{prototype resumes it with `(i1)`}}
  %n = call i32 (...) @llvm.coro.suspend.retcon.i32()
  unreachable
}

define ptr @wrong_deallocator(ptr %buffer) presplitcoroutine {
  ; expected-error @below {{deallocator}}
  %id = call token @llvm.coro.id.retcon(i32 8, i32 8, ptr %buffer, ptr @step, ptr @grab, ptr @grab)
  %h = call ptr @llvm.coro.begin(token %id, ptr null)
  unreachable
}

define ptr @results_forgotten(ptr %buffer) presplitcoroutine {
  %id = call token @llvm.coro.id.retcon.once(i32 8, i32 8, ptr %buffer, ptr @step, ptr @grab, ptr @release)
  %h = call ptr @llvm.coro.begin(token %id, ptr null)
  %stop = call i1 (...) @llvm.coro.suspend.retcon.i1()
  ; expected-error @below {{normal results here are nothing}}
  call void @llvm.coro.end(ptr %h, i1 false, token none)
  unreachable
}

; Only a switch coroutine needs the marker.
define ptr @unmarked(ptr %buffer) {
  %id = call token @llvm.coro.id.retcon(i32 8, i32 8, ptr %buffer, ptr @step, ptr @grab, ptr @release)
  %h = call ptr @llvm.coro.begin(token %id, ptr null)
  unreachable
}

declare ptr @step(ptr, i1)
declare ptr @grab(i32)
declare void @release(ptr)
