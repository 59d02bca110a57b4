; The draft spelling, in which a variadic coro.end takes the normal results. Only it reads %n and %early.
define { ptr, i32 } @f(ptr %buffer, i32 %n) presplitcoroutine {
  %id = call token @llvm.coro.id.retcon.once(i32 0, i32 8, ptr %buffer, ptr @finish, ptr @malloc, ptr @free)
  %h = call ptr @llvm.coro.begin(token %id, ptr null)
  %early = mul i32 %n, 3
  %stop = call i1 (...) @llvm.coro.suspend.retcon.i1(i32 0)
  call i1 (ptr, i1, ...) @llvm.coro.end(ptr %h, i1 false, i32 %n, i32 %early)
  unreachable
}
declare { i32, i32 } @finish(ptr, i1)

define i32 @main() {
  %buffer = alloca ptr
  %pair = call { ptr, i32 } @f(ptr %buffer, i32 11)
  %next = extractvalue { ptr, i32 } %pair, 0
  %results = call { i32, i32 } %next(ptr %buffer, i1 false)
  %a = extractvalue { i32, i32 } %results, 0
  %b = extractvalue { i32, i32 } %results, 1
  call void @show(i32 %a)
  call void @show(i32 %b)
  ret i32 0
}

@number = private constant [4 x i8] c"%d\0A\00"
define void @show(i32 %n) {
  call i32 (ptr, ...) @printf(ptr @number, i32 %n)
  ret void
}

; Spoils the frame, so that a late read shows.
define void @release(ptr %frame, i64 %size) noinline {
  call void @llvm.memset.p0.i64(ptr %frame, i8 85, i64 %size, i1 true)
  call void @free(ptr %frame)
  ret void
}

declare ptr @malloc(i64)
declare void @free(ptr)
declare i32 @printf(ptr, ...)
