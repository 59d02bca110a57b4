; Once it is resumed, the coroutine leaves the address of a local in a global. The test gives `%h` other attributes.

@lent = global ptr null

declare ptr @malloc(i64)
declare void @free(ptr)

define ptr @f() presplitcoroutine {
  %x = alloca i32
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %first = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %first, label %end [i8 0, label %resumed i8 1, label %cleanup]
resumed:
  store i32 0, ptr %x
  store ptr %x, ptr @lent
  %second = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %second, label %end [i8 0, label %cleanup i8 1, label %cleanup]
cleanup:
  %dead = call ptr @llvm.coro.free(token %id, ptr %handle)
  call void @free(ptr %dead)
  br label %end
end:
  call void @llvm.coro.end(ptr %handle, i1 false, token none)
  ret ptr %handle
}

define void @wake(ptr noundef %h) {
  call void @llvm.coro.resume(ptr %h)
  ret void
}

define i32 @main() {
  %handle = call ptr @f()
  call void @wake(ptr %handle)
  %x = load ptr, ptr @lent
  %status = load i32, ptr %x
  call void @llvm.coro.destroy(ptr %handle)
  ret i32 %status
}
