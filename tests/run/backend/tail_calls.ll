; Ten million calls, direct and through a pointer, from functions that have allocas, in constant stack.
declare i32 @printf(ptr, ...)
@format = private constant [6 x i8] c"%lld\0A\00"

define void @print(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}

@next = global ptr @ping

define i64 @ping(i64 %left, i64 %sum) {
  %local = alloca [100 x i64]
  store volatile i64 %left, ptr %local
  %done = icmp eq i64 %left, 0
  br i1 %done, label %stop, label %go
stop:
  ret i64 %sum
go:
  %fewer = sub i64 %left, 1
  %result = musttail call i64 @pong(i64 %fewer, i64 %sum)
  ret i64 %result
}

define i64 @pong(i64 %left, i64 %sum) {
  %next = load ptr, ptr @next
  %more = add i64 %sum, %left
  %result = tail call i64 %next(i64 %left, i64 %more)
  ret i64 %result
}

define i32 @main() {
  %sum = call i64 @ping(i64 5000000, i64 0)
  call void @print(i64 %sum)
  ret i32 0
}
