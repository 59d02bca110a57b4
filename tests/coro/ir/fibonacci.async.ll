target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"

%async.context = type { ptr, ptr }
%async.task = type { ptr, ptr }

@fib.afp = global <{ i32, i32 }> <{ i32 trunc (i64 sub (i64 ptrtoint (ptr @fib to i64), i64 ptrtoint (ptr @fib.afp to i64)) to i32), i32 16 }>
@str.d = private constant [4 x i8] c"%d\0A\00"

define swifttailcc void @fib(ptr swiftasync %context, ptr %task, i32 %n.start) presplitcoroutine {
entry:
  %id = call token @llvm.coro.id.async(i32 16, i32 8, i32 0, ptr @fib.afp)
  %handle = call ptr @llvm.coro.begin(token %id, ptr null)
  br label %loop
loop:
  %n = phi i32 [ %n.start, %entry ], [ %n.next, %resumed ]
  %a = phi i32 [ 0, %entry ], [ %b, %resumed ]
  %b = phi i32 [ 1, %entry ], [ %next, %resumed ]
  %more = icmp sgt i32 %n, 0
  br i1 %more, label %body, label %final
body:
  %value.addr = getelementptr inbounds { ptr, ptr, ptr, i32 }, ptr %task, i32 0, i32 3
  store i32 %a, ptr %value.addr, align 4
  %resume = call ptr @llvm.coro.async.resume()
  %resumed.with = call { ptr, i1 } (i32, ptr, ptr, ...) @llvm.coro.suspend.async.sl_p0i1s(i32 0, ptr %resume, ptr @async.own_context, ptr @async.park, ptr %task, ptr %resume, ptr %context)
  %destroy = extractvalue { ptr, i1 } %resumed.with, 1
  br i1 %destroy, label %cleanup, label %resumed
resumed:
  %next = add i32 %a, %b
  %n.next = sub i32 %n, 1
  br label %loop
final:
  br label %out
cleanup:
  br label %out
out:
  %destroyed = phi i1 [ false, %final ], [ true, %cleanup ]
  call void (ptr, i1, ...) @llvm.coro.end.async(ptr %handle, i1 false, ptr @async.return, ptr %context, i1 %destroyed)
  unreachable
}

define i32 @main() {
entry:
  %fib.task = alloca { ptr, ptr, ptr, i32 }, align 8
  %root = call ptr @async.new_context(ptr @fib.afp, ptr null, ptr @async.finished)
  store ptr null, ptr %fib.task, align 8
  %root.addr = getelementptr inbounds { ptr, ptr, ptr, i32 }, ptr %fib.task, i32 0, i32 2
  store ptr %root, ptr %root.addr, align 8
  call swifttailcc void @fib(ptr swiftasync %root, ptr %fib.task, i32 5)
  br label %loop
loop:
  %continuation = load ptr, ptr %fib.task, align 8
  %done = icmp eq ptr %continuation, null
  br i1 %done, label %finished, label %yielded
yielded:
  %value.addr = getelementptr inbounds { ptr, ptr, ptr, i32 }, ptr %fib.task, i32 0, i32 3
  %x = load i32, ptr %value.addr, align 4
  %printed = call i32 (ptr, ...) @printf(ptr @str.d, i32 %x)
  %continuation.1 = load ptr, ptr %fib.task, align 8
  store ptr null, ptr %fib.task, align 8
  %context.addr = getelementptr inbounds { ptr, ptr, ptr, i32 }, ptr %fib.task, i32 0, i32 1
  %its.context = load ptr, ptr %context.addr, align 8
  call swifttailcc void %continuation.1(ptr swiftasync %its.context, i1 false)
  br label %loop
finished:
  %root.addr.1 = getelementptr inbounds { ptr, ptr, ptr, i32 }, ptr %fib.task, i32 0, i32 2
  %root.1 = load ptr, ptr %root.addr.1, align 8
  call void @free(ptr %root.1)
  ret i32 0
}

define internal ptr @async.new_context(ptr %callee, ptr %caller, ptr %return) {
entry:
  %size.addr = getelementptr inbounds <{ i32, i32 }>, ptr %callee, i32 0, i32 1
  %size = load i32, ptr %size.addr, align 4
  %bytes = zext i32 %size to i64
  %context = call ptr @malloc(i64 %bytes)
  store ptr %caller, ptr %context, align 8
  %return.addr = getelementptr inbounds %async.context, ptr %context, i32 0, i32 1
  store ptr %return, ptr %return.addr, align 8
  ret ptr %context
}

define internal ptr @async.own_context(ptr %context) {
entry:
  ret ptr %context
}

define internal swifttailcc void @async.park(ptr %task, ptr %resume, ptr %context) {
entry:
  store ptr %resume, ptr %task, align 8
  %context.addr = getelementptr inbounds %async.task, ptr %task, i32 0, i32 1
  store ptr %context, ptr %context.addr, align 8
  ret void
}

define internal swifttailcc void @async.return(ptr %context, i1 %destroyed) {
entry:
  %return.addr = getelementptr inbounds %async.context, ptr %context, i32 0, i32 1
  %return = load ptr, ptr %return.addr, align 8
  musttail call swifttailcc void %return(ptr swiftasync %context, i1 %destroyed)
  ret void
}

define internal swifttailcc void @async.finished(ptr swiftasync %context, i1 %destroyed) {
entry:
  ret void
}

declare i32 @printf(ptr, ...)
declare ptr @malloc(i64)
declare void @free(ptr)
declare ptr @llvm.coro.async.resume()
declare ptr @llvm.coro.begin(token, ptr)
declare token @llvm.coro.id.async(i32, i32, i32, ptr)
declare void @llvm.coro.end.async(ptr, i1, ...)
declare { ptr, i1 } @llvm.coro.suspend.async.sl_p0i1s(i32, ptr, ptr, ...)
