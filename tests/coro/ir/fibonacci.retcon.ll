target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"

@str.d = private constant [4 x i8] c"%d\0A\00"

define weak_odr { ptr, i32 } @fib(ptr %buffer, i32 %n.start) presplitcoroutine {
entry:
  %id = call token @llvm.coro.id.retcon(i32 32, i32 8, ptr %buffer, ptr @fib.prototype, ptr @malloc, ptr @free)
  %handle = call ptr @llvm.coro.begin(token %id, ptr null)
  br label %loop
loop:
  %n = phi i32 [ %n.start, %entry ], [ %n.next, %resumed ]
  %a = phi i32 [ 0, %entry ], [ %b, %resumed ]
  %b = phi i32 [ 1, %entry ], [ %next, %resumed ]
  %more = icmp sgt i32 %n, 0
  br i1 %more, label %body, label %out
body:
  %destroy = call i1 (...) @llvm.coro.suspend.retcon.i1(i32 %a)
  br i1 %destroy, label %out, label %resumed
resumed:
  %next = add i32 %a, %b
  %n.next = sub i32 %n, 1
  br label %loop
out:
  call void @llvm.coro.end(ptr %handle, i1 false, token none)
  unreachable
}

define i32 @main() {
entry:
  %fib.buffer = alloca [32 x i8], align 8
  %ramp = call ptr @llvm.coro.prepare.retcon(ptr @fib)
  %step = call { ptr, i32 } %ramp(ptr %fib.buffer, i32 5)
  %step.continuation = extractvalue { ptr, i32 } %step, 0
  %step.value = extractvalue { ptr, i32 } %step, 1
  br label %loop
loop:
  %continuation = phi ptr [ %step.continuation, %entry ], [ %step.continuation.1, %yielded ]
  %value = phi i32 [ %step.value, %entry ], [ %step.value.1, %yielded ]
  %done = icmp eq ptr %continuation, null
  br i1 %done, label %return, label %yielded
yielded:
  %printed = call i32 (ptr, ...) @printf(ptr @str.d, i32 %value)
  %step.1 = call { ptr, i32 } %continuation(ptr %fib.buffer, i1 false)
  %step.continuation.1 = extractvalue { ptr, i32 } %step.1, 0
  %step.value.1 = extractvalue { ptr, i32 } %step.1, 1
  br label %loop
return:
  ret i32 0
}

declare i32 @printf(ptr, ...)
declare ptr @malloc(i64)
declare void @free(ptr)
declare { ptr, i32 } @fib.prototype(ptr, i1)
declare i1 @llvm.coro.suspend.retcon.i1(...)
declare ptr @llvm.coro.begin(token, ptr)
declare ptr @llvm.coro.prepare.retcon(ptr)
declare token @llvm.coro.id.retcon(i32, i32, ptr, ptr, ptr, ptr)
declare void @llvm.coro.end(ptr, i1, token)
