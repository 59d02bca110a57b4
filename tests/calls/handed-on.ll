; @outer hands a coroutine on, and destroys it only after a suspend.
define ptr @inner(i32 %n) presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %needed = call i1 @llvm.coro.alloc(token %id)
  br i1 %needed, label %allocate, label %start
allocate:
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @malloc(i64 %size)
  br label %start
start:
  %memory = phi ptr [ null, %entry ], [ %heap, %allocate ]
  %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %how = call i8 @llvm.coro.suspend(token none, i1 true)
  switch i8 %how, label %out [ i8 1, label %cleanup ]
cleanup:
  %dead = call ptr @llvm.coro.free(token %id, ptr %handle)
  call void @free(ptr %dead)
  br label %out
out:
  call void @llvm.coro.end(ptr %handle, i1 false, token none)
  ret ptr %handle
}

define ptr @outer() presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %needed = call i1 @llvm.coro.alloc(token %id)
  br i1 %needed, label %allocate, label %start
allocate:
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @malloc(i64 %size)
  br label %start
start:
  %memory = phi ptr [ null, %entry ], [ %heap, %allocate ]
  %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %task = call ptr @inner(i32 1)
  call void @schedule(ptr %task)
  %how = call i8 @llvm.coro.suspend(token none, i1 true)
  switch i8 %how, label %out [ i8 1, label %cleanup ]
cleanup:
  call void @llvm.coro.destroy(ptr %task)
  %dead = call ptr @llvm.coro.free(token %id, ptr %handle)
  call void @free(ptr %dead)
  br label %out
out:
  call void @llvm.coro.end(ptr %handle, i1 false, token none)
  ret ptr %handle
}

declare void @schedule(ptr) nounwind
declare ptr @malloc(i64) nounwind
declare void @free(ptr) nounwind
