; only the remarks of: coro-elide
; Each caller is named for the verdict on its call.
@kept = global ptr null

define void @never_destroyed() {
entry:
  %h = call ptr @count()
  ret void
}

define ptr @returned() {
entry:
  %h = call ptr @count()
  ret ptr %h
}

define void @elided_through_a_factory() {
entry:
  %h = call ptr @returned()
  call void @llvm.coro.destroy(ptr %h)
  ret void
}

define void @kept_on_one_path(i1 %keep) {
entry:
  %h = call ptr @count()
  br i1 %keep, label %store, label %destroy
store:
  store ptr %h, ptr @kept
  ret void
destroy:
  call void @llvm.coro.destroy(ptr %h)
  ret void
}

define void @alive_in_the_next_round(i1 %again) {
entry:
  br label %loop
loop:
  %h = call ptr @count()
  call void @keep(ptr %h)
  br i1 %again, label %loop, label %out
out:
  call void @llvm.coro.destroy(ptr %h)
  ret void
}

define void @elided_in_a_loop(i1 %again) {
entry:
  br label %loop
loop:
  %h = call ptr @count()
  call void @keep(ptr %h)
  call void @llvm.coro.destroy(ptr %h)
  br i1 %again, label %loop, label %out
out:
  ret void
}

define void @ramp_not_inlined() {
entry:
  %h = call ptr @count() noinline
  call void @llvm.coro.destroy(ptr %h)
  ret void
}

define void @too_large() {
entry:
  %h = call ptr @large()
  call void @llvm.coro.destroy(ptr %h)
  ret void
}

define void @always_allocates() {
entry:
  %h = call ptr @parent()
  call void @llvm.coro.destroy(ptr %h)
  ret void
}

; In turn: before its own frame, over-aligned, elided across a suspend, elided on the front end's word,
; too costly without that word, and recursive.
define ptr @parent() presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %early = call ptr @count()
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %wide = call ptr @aligned()
  %child = call ptr @count()
  %safe = call ptr @count() coro_elide_safe
  call void @keep(ptr %safe)
  %awaited = call ptr @count()
  call void @keep(ptr %awaited)
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %end [i8 0, label %again i8 1, label %cleanup]
again:
  %self = call ptr @parent() nounwind
  call void @keep(ptr %self)
  br label %cleanup
cleanup:
  call void @llvm.coro.destroy(ptr %early)
  call void @llvm.coro.destroy(ptr %wide)
  call void @llvm.coro.destroy(ptr %child)
  call void @llvm.coro.destroy(ptr %awaited)
  %dead = call ptr @llvm.coro.free(token %id, ptr %h)
  call void @free(ptr %dead)
  br label %end
end:
  call void @llvm.coro.end(ptr %h, i1 false, token none)
  ret ptr %h
}

define ptr @count() presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %needed = call i1 @llvm.coro.alloc(token %id)
  br i1 %needed, label %allocate, label %begin
allocate:
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @malloc(i64 %size)
  br label %begin
begin:
  %memory = phi ptr [ null, %entry ], [ %heap, %allocate ]
  %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
  br label %loop
loop:
  %n = phi i32 [ 0, %begin ], [ %next, %body ]
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %end [i8 0, label %body i8 1, label %cleanup]
body:
  %next = add i32 %n, 1
  call void @print(i32 %next)
  br label %loop
cleanup:
  %dead = call ptr @llvm.coro.free(token %id, ptr %h)
  call void @free(ptr %dead)
  br label %end
end:
  call void @llvm.coro.end(ptr %h, i1 false, token none)
  ret ptr %h
}

define ptr @large() presplitcoroutine {
entry:
  %local = alloca [20000 x i8]
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %needed = call i1 @llvm.coro.alloc(token %id)
  br i1 %needed, label %allocate, label %begin
allocate:
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @malloc(i64 %size)
  br label %begin
begin:
  %memory = phi ptr [ null, %entry ], [ %heap, %allocate ]
  %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
  call void @keep(ptr %local)
  br label %loop
loop:
  %n = phi i32 [ 0, %begin ], [ %next, %body ]
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %end [i8 0, label %body i8 1, label %cleanup]
body:
  %next = add i32 %n, 1
  br label %loop
cleanup:
  %dead = call ptr @llvm.coro.free(token %id, ptr %h)
  call void @free(ptr %dead)
  br label %end
end:
  call void @llvm.coro.end(ptr %h, i1 false, token none)
  ret ptr %h
}

define ptr @aligned() presplitcoroutine {
entry:
  %local = alloca i64, align 64
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %needed = call i1 @llvm.coro.alloc(token %id)
  br i1 %needed, label %allocate, label %begin
allocate:
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @malloc(i64 %size)
  br label %begin
begin:
  %memory = phi ptr [ null, %entry ], [ %heap, %allocate ]
  %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
  call void @keep(ptr %local)
  br label %loop
loop:
  %n = phi i32 [ 0, %begin ], [ %next, %body ]
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %end [i8 0, label %body i8 1, label %cleanup]
body:
  %next = add i32 %n, 1
  br label %loop
cleanup:
  %dead = call ptr @llvm.coro.free(token %id, ptr %h)
  call void @free(ptr %dead)
  br label %end
end:
  call void @llvm.coro.end(ptr %h, i1 false, token none)
  ret ptr %h
}

declare ptr @malloc(i64) nounwind
declare void @free(ptr) nounwind
declare void @print(i32) nounwind
declare void @keep(ptr) nounwind
