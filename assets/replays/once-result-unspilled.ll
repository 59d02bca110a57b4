; %ticket is needed after the suspend, but only as the normal result.

@format = private constant [11 x i8] c"ticket %d\0A\00"

define ptr @cloakroom(ptr %buffer, i32 %ticket) presplitcoroutine {
entry:
  %id = call token @llvm.coro.id.retcon.once(i32 8, i32 8, ptr %buffer, ptr @prototype, ptr @malloc, ptr @free)
  %handle = call ptr @llvm.coro.begin(token %id, ptr null)
  %abandoned = call i1 (...) @llvm.coro.suspend.retcon.i1()
  %results = call token (...) @llvm.coro.end.results(i32 %ticket)
  call void @llvm.coro.end(ptr %handle, i1 false, token %results)
  unreachable
}

define i32 @main() {
entry:
  %buffer = alloca [8 x i8], align 8
  %finish = call ptr @cloakroom(ptr %buffer, i32 42)
  %ticket = call i32 %finish(ptr %buffer, i1 false)
  call i32 (ptr, ...) @printf(ptr @format, i32 %ticket)
  ret i32 0
}

declare i32 @prototype(ptr, i1)
declare i32 @printf(ptr, ...)
declare ptr @malloc(i64)
declare void @free(ptr)
