; Results of opaque instructions cross a suspend, and so does a local that only an asm touches.
target triple = "x86_64-pc-linux-gnu"

module asm ".globl seven"
module asm "seven: movl $7, %eax; ret"

@chosen = ifunc i64 (), ptr @resolve

define internal ptr @resolve() {
  ret ptr @seven
}

define ptr @work(i64 %x, x86_fp80 %long) presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %local = alloca i64
  store i64 0, ptr %local
  call void asm sideeffect "movq $$9, $0", "=*m"(ptr elementtype(i64) %local)
  %twice = fadd x86_fp80 %long, %long
  %jumped = callbr i64 asm "incq $0; jnz ${2:l}", "=r,0,!i"(i64 %x) to label %zero [label %wait]
zero:
  call void @print(i64 %jumped)
  br label %wait
wait:
  %way = phi i64 [ 1, %entry ], [ 2, %zero ]
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %out [i8 0, label %resumed i8 1, label %cleanup]
resumed:
  call void @print(i64 %way)
  call void @print(i64 %jumped)
  %whole = fptosi x86_fp80 %twice to i64
  call void @print(i64 %whole)
  %written = load i64, ptr %local
  call void @print(i64 %written)
  br label %cleanup
cleanup:
  %dead = call ptr @llvm.coro.free(token %id, ptr %handle)
  call void @free(ptr %dead)
  br label %out
out:
  call void @llvm.coro.end(ptr %handle, i1 false, token none)
  ret ptr %handle
}

define i32 @main() {
  %seven = call i64 @chosen()
  %handle = call ptr @work(i64 %seven, x86_fp80 0xK4000C000000000000000)
  call void @llvm.coro.resume(ptr %handle)
  ret i32 0
}

declare i64 @seven()

@format = private constant [6 x i8] c"%llx\0A\00"

define void @print(i64 %x) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %x)
  ret void
}

declare i32 @printf(ptr, ...)
declare ptr @malloc(i64)
declare void @free(ptr)
