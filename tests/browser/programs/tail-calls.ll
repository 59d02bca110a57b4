; A million tail calls, half of them through a pointer. Plain calls would fill the stack.
@format = private constant [4 x i8] c"%d\0A\00"
@partner = global ptr @pong

define i32 @ping(i32 %calls) {
  %done = icmp eq i32 %calls, 1000000
  br i1 %done, label %finish, label %again
again:
  %callee = load ptr, ptr @partner
  %next = add i32 %calls, 1
  %result = musttail call i32 %callee(i32 %next)
  ret i32 %result
finish:
  ret i32 %calls
}

define i32 @pong(i32 %calls) {
  %next = add i32 %calls, 1
  %result = musttail call i32 @ping(i32 %next)
  ret i32 %result
}

define i32 @main() {
  %calls = call i32 @ping(i32 0)
  call i32 (ptr, ...) @printf(ptr @format, i32 %calls)
  ret i32 0
}

declare i32 @printf(ptr, ...)
