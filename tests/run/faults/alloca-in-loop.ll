; Each round of the loop has a local of its own, and all three are read after the last suspend.
@format = private constant [10 x i8] c"%d %d %d\0A\00"
declare i32 @printf(ptr, ...)
declare ptr @malloc(i64)
declare void @free(ptr)

define ptr @f() presplitcoroutine {
entry:
  %all = alloca [3 x ptr]
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
  br label %loop
loop:
  %round = phi i32 [ 0, %entry ], [ %next, %resumed ]
  %local = alloca i32, align 16
  store i32 %round, ptr %local, align 16
  %place = getelementptr ptr, ptr %all, i32 %round
  store ptr %local, ptr %place
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %end [ i8 0, label %resumed  i8 1, label %cleanup ]
resumed:
  %next = add i32 %round, 1
  %more = icmp ult i32 %next, 3
  br i1 %more, label %loop, label %show
show:
  %pointers = load [3 x ptr], ptr %all
  %a.at = extractvalue [3 x ptr] %pointers, 0
  %b.at = extractvalue [3 x ptr] %pointers, 1
  %a = load i32, ptr %a.at
  %b = load i32, ptr %b.at
  %c = load i32, ptr %local
  call i32 (ptr, ...) @printf(ptr @format, i32 %a, i32 %b, i32 %c)
  br label %cleanup
cleanup:
  %frame = call ptr @llvm.coro.free(token %id, ptr %h)
  call void @free(ptr %frame)
  br label %end
end:
  call void @llvm.coro.end(ptr %h, i1 false, token none)
  ret ptr %h
}

define i32 @main() {
  %h = call ptr @f()
  call void @llvm.coro.resume(ptr %h)
  call void @llvm.coro.resume(ptr %h)
  call void @llvm.coro.resume(ptr %h)
  ret i32 0
}
