; Exits with 1 if the local lies in the frame, which it does only once the coroutine is split.
define ptr @task() presplitcoroutine {
  %local = alloca i32
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %memory = call ptr @malloc(i64 100)
  %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
  store ptr %local, ptr @kept
  %end = getelementptr i8, ptr %memory, i64 100
  %is_above = icmp uge ptr %local, %memory
  %is_below = icmp ult ptr %local, %end
  %is_inside = and i1 %is_above, %is_below
  store i1 %is_inside, ptr @answer
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  call void @llvm.coro.end(ptr %handle, i1 false, token none)
  ret ptr %handle
}

define i32 @main() {
  %handle = call ptr @task()
  %answer = load i1, ptr @answer
  %status = zext i1 %answer to i32
  ret i32 %status
}

@kept = global ptr null
@answer = global i1 false
declare ptr @malloc(i64)
