; The lower bound is inside, and a range may wrap round.
define i8 @f(i8 noundef range(i8 -2, 3) %x) {
  ret i8 %x
}
define i32 @main() {
  call i8 @f(i8 -2)
  call i8 @f(i8 2)
  call noundef range(i8 100, 1) i8 @f(i8 0)
  ret i32 0
}
; -----
; Poison that is not used, or is frozen, does no harm.
define i32 @f(i32 range(i32 0, 10) %x) {
  ret i32 %x
}
define i32 @main() {
  %n = call i32 @f(i32 10)
  %frozen = freeze i32 %n
  %test = icmp eq i32 %frozen, 0
  br i1 %test, label %out, label %out
out:
  ret i32 0
}
; -----
; expected-label @below
define i32 @f(i32 noundef range(i32 0, 10) %x) {
  ret i32 %x
}
define i32 @main() {
  ; expected-stop @below {{argument 1 is 10, which breaks `range(i32 0, 10)`}}
  call i32 @f(i32 10)
  ret i32 0
}
; -----
; The poison goes through arithmetic, memory and a phi.
; expected-label @below
define i32 @f(i32 range(i32 0, 10) %x) {
  ret i32 %x
}
define i32 @main() {
  %p = alloca i64
  %q = alloca i64
  ; expected-label @below
  %n = call i32 @f(i32 12)
  %more = add i32 %n, 1
  %wide = sext i32 %more to i64
  store i64 %wide, ptr %p
  call void @llvm.memcpy.p0.p0.i64(ptr %q, ptr %p, i64 8, i1 false)
  br label %load
load:
  %byte = load i8, ptr %q
  br label %use
use:
  %same = phi i8 [%byte, %load]
  %test = icmp eq i8 %same, 0
  ; expected-stop @below {{the condition of this branch is poison, because argument 1 is 12, which breaks `range(i32 0, 10)`}}
  br i1 %test, label %out, label %out
out:
  ret i32 0
}
; -----
; Of many breaches, it is one in the middle whose poison is used.
define i32 @f(i32 range(i32 0, 10) %x) {
  ret i32 %x
}
define i32 @main() {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %kept = phi i32 [0, %entry], [%keep, %loop]
  %n = call i32 @f(i32 %i)
  %wanted = icmp eq i32 %i, 73
  %keep = select i1 %wanted, i32 %n, i32 %kept
  %next = add i32 %i, 1
  %done = icmp eq i32 %next, 200
  br i1 %done, label %use, label %loop
use:
  ; expected-stop @below {{this divisor is poison, because argument 1 is 73}}
  udiv i32 1, %keep
  ret i32 0
}
; -----
; This poison has another cause.
define i32 @f(i32 range(i32 0, 10) %x) {
  ret i32 %x
}
define i32 @main() {
  %n = call i32 @f(i32 12)
  %big = add nsw i32 2147483647, 1
  %test = icmp eq i32 %big, 0
  ; expected-stop [undefined-value] @below {{is uninitialised or poison}}
  br i1 %test, label %out, label %out
out:
  ret i32 0
}
; -----
; This would be poison without the attribute too.
define i32 @f(i32 range(i32 0, 10) %x) {
  ret i32 %x
}
define i32 @main() {
  %n = call i32 @f(i32 12)
  %big = add nsw i32 %n, 2147483647
  %test = icmp eq i32 %big, 0
  ; expected-stop [undefined-value] @below {{is uninitialised or poison}}
  br i1 %test, label %out, label %out
out:
  ret i32 0
}
; -----
; Only the lane that is outside becomes poison.
; expected-label @below
define <3 x i5> @f(<3 x i5> range(i5 0, 10) %x) {
  ret <3 x i5> %x
}
define i32 @main() {
  %v = call <3 x i5> @f(<3 x i5> <i5 1, i5 11, i5 3>)
  %good = extractelement <3 x i5> %v, i32 2
  udiv i5 1, %good
  %bad = extractelement <3 x i5> %v, i32 1
  ; expected-stop @below {{lane 1 of argument 1 is 11}}
  udiv i5 1, %bad
  ret i32 0
}
; -----
; expected-label @below
define noundef range(i128 0, 10) i128 @f() {
  ; expected-stop @below {{the result is 18446744073709551616}}
  ret i128 18446744073709551616
}
define i32 @main() {
  call i128 @f()
  ret i32 0
}
; -----
; On an intrinsic.
define i32 @main() {
  ; expected-label @below
  %n = call range(i32 0, 3) i32 @llvm.ctpop.i32(i32 7)
  %test = icmp eq i32 %n, 0
  ; expected-stop @below {{the result is 3}}
  br i1 %test, label %out, label %out
out:
  ret i32 0
}
; -----
; As the exit status.
; expected-label @below
define range(i32 1, 2) i32 @f() {
  ; expected-label @below
  ret i32 0
}
declare void @exit(i32)
define i32 @main() {
  %n = call i32 @f()
  ; expected-stop @below {{the exit status is poison}}
  call void @exit(i32 %n)
  ret i32 0
}
; -----
; As the result of `main`.
; expected-label @below
define range(i32 1, 2) i32 @f() {
  ret i32 0
}
define i32 @main() {
  %n = call i32 @f()
  ; expected-stop @below {{the exit status is poison}}
  ret i32 %n
}
; -----
; A continuation has the parameters of its prototype, also before the split.
; expected-label @below
declare ptr @prototype(ptr, i32 noundef range(i32 0, 5))
define ptr @co(ptr %buffer) presplitcoroutine {
  %id = call token @llvm.coro.id.retcon(i32 8, i32 8, ptr %buffer, ptr @prototype, ptr @malloc, ptr @free)
  %h = call ptr @llvm.coro.begin(token %id, ptr null)
  %given = call i32 (...) @llvm.coro.suspend.retcon.i32()
  call void @llvm.coro.end(ptr %h, i1 false, token none)
  unreachable
}
declare ptr @malloc(i64)
declare void @free(ptr)
define i32 @main() {
  %buffer = alloca i64
  %next = call ptr @co(ptr %buffer)
  ; expected-stop @below {{argument 2 is 5}}
  call ptr %next(ptr %buffer, i32 5)
  ret i32 0
}
