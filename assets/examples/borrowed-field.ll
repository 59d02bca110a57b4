; An accessor in the retcon.once ABI, as Swift
; uses it: it suspends exactly once. A time is
; kept in seconds, but lent out in minutes.

define { ptr, ptr } @minutes(ptr %buffer, ptr %seconds) presplitcoroutine {
start:
  %lent = alloca i32
  %id = call token @llvm.coro.id.retcon.once(i32 32, i32 8, ptr %buffer, ptr @prototype, ptr @malloc, ptr @free)
  %handle = call ptr @llvm.coro.begin(token %id, ptr null)
  %old = load i32, ptr %seconds
  %whole = udiv i32 %old, 60
  %rest = urem i32 %old, 60
  store i32 %whole, ptr %lent
  ; The caller may now change %lent.
  %abort = call i1 (...) @llvm.coro.suspend.retcon.i1(ptr %lent)
  br i1 %abort, label %finish, label %write

write:
  %changed = load i32, ptr %lent
  %scaled = mul i32 %changed, 60
  %new = add i32 %scaled, %rest
  store i32 %new, ptr %seconds
  br label %finish

finish:
  call void @llvm.coro.end(ptr %handle, i1 false, token none)
  unreachable
}

; The type of the one continuation.
declare void @prototype(ptr, i1)

@timer = global i32 135
@lent = private constant [17 x i8] c"lent %d minutes\0A\00"
@kept = private constant [16 x i8] c"now %d seconds\0A\00"

define i32 @main() {
  %buffer = alloca [32 x i8], align 8
  %pair = call { ptr, ptr } @minutes(ptr %buffer, ptr @timer)
  %give.back = extractvalue { ptr, ptr } %pair, 0
  %field = extractvalue { ptr, ptr } %pair, 1

  ; timer.minutes += 3
  %before = load i32, ptr %field
  call i32 (ptr, ...) @printf(ptr @lent, i32 %before)
  %after = add i32 %before, 3
  store i32 %after, ptr %field
  call void %give.back(ptr %buffer, i1 false)

  %seconds = load i32, ptr @timer
  call i32 (ptr, ...) @printf(ptr @kept, i32 %seconds)
  ret i32 0
}

declare ptr @malloc(i64)
declare void @free(ptr)
declare i32 @printf(ptr, ...)
declare token @llvm.coro.id.retcon.once(i32, i32, ptr, ptr, ptr, ptr)
declare ptr @llvm.coro.begin(token, ptr)
declare i1 @llvm.coro.suspend.retcon.i1(...)
declare void @llvm.coro.end(ptr, i1, token)
