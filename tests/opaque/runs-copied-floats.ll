; Values of the other floating-point types are copied bit for bit, also through a frame.
; kept: x86_fp80 0xK4000C90FDAA22168C235
; kept: fp128 0xL00000000000000013FFF000000000000
; kept: [half 0xH3C00, half 0xH8001, half 0xH7C00]
; kept: bfloat 0xRC020
target triple = "x86_64-pc-linux-gnu"

@pi = global { i8, x86_fp80 } { i8 1, x86_fp80 0xK4000C90FDAA22168C235 }
@quad = global fp128 0xL00000000000000013FFF000000000000
@halves = global [3 x half] [half 1.0, half -5.9604644775390625e-08, half 0x7FF0000000000000]
@brain = global bfloat -2.5

define ptr @keep(x86_fp80 %long, fp128 %quad, half %half) presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %out [i8 0, label %resumed i8 1, label %cleanup]
resumed:
  %long.bits = bitcast x86_fp80 %long to i80
  %fraction = trunc i80 %long.bits to i64
  call void @print(i64 %fraction)
  %top = lshr i80 %long.bits, 64
  %exponent = trunc i80 %top to i64
  call void @print(i64 %exponent)
  %quad.bits = bitcast fp128 %quad to i128
  %low = trunc i128 %quad.bits to i64
  call void @print(i64 %low)
  %half.bits = bitcast half %half to i16
  %small = zext i16 %half.bits to i64
  call void @print(i64 %small)
  br label %cleanup
cleanup:
  %dead = call ptr @llvm.coro.free(token %id, ptr %handle)
  call void @free(ptr %dead)
  br label %out
out:
  call void @llvm.coro.end(ptr %handle, i1 false, token none)
  ret ptr %handle
}

define x86_fp80 @choose(i1 %first, x86_fp80 %x) {
  %chosen = select i1 %first, x86_fp80 %x, x86_fp80 0xK00000000000000000000
  ret x86_fp80 %chosen
}

define i32 @main() {
  %pair = load { i8, x86_fp80 }, ptr @pi
  %pi = extractvalue { i8, x86_fp80 } %pair, 1
  %long = call x86_fp80 @choose(i1 true, x86_fp80 %pi)
  %quad = load fp128, ptr @quad
  %handle = call ptr @keep(x86_fp80 %long, fp128 %quad, half 0xHBC00)
  call void @llvm.coro.resume(ptr %handle)
  ret i32 0
}

@format = private constant [6 x i8] c"%llx\0A\00"

define void @print(i64 %x) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %x)
  ret void
}

declare i32 @printf(ptr, ...)
declare ptr @malloc(i64)
declare void @free(ptr)
