; A callee that is lent the local before coro.begin, and keeps no copy, does no harm.
@format = private constant [4 x i8] c"%d\0A\00"
declare i32 @printf(ptr, ...)

define void @set(ptr %p) {
  %p.addr = alloca ptr
  store ptr %p, ptr %p.addr
  %copy = load ptr, ptr %p.addr
  store i32 7, ptr %copy
  ret void
}

define ptr @f(ptr %memory) presplitcoroutine {
  %x = alloca i32
  call void @set(ptr %x)
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %end [ i8 0, label %resumed ]
resumed:
  %n = load i32, ptr %x
  call i32 (ptr, ...) @printf(ptr @format, i32 %n)
  br label %end
end:
  call void @llvm.coro.end(ptr %h, i1 false, token none)
  ret ptr %h
}

define i32 @main() {
  %memory = alloca [8 x i64]
  %h = call ptr @f(ptr %memory)
  call void @llvm.coro.resume(ptr %h)
  ret i32 0
}
