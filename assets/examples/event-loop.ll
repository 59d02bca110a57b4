; A task in the async ABI, as Swift uses it.
; The caller provides a context, and the frame
; lies in it, behind an 8-byte header.

; coro-split writes the context's whole size
; into the second field.
@order.pointer = global <{ i32, i32 }> <{ i32 0, i32 8 }>

define swifttailcc void @order(ptr swiftasync %context, i32 %cups) presplitcoroutine {
start:
  %id = call token @llvm.coro.id.async(i32 8, i32 8, i32 0, ptr @order.pointer)
  %handle = call ptr @llvm.coro.begin(token %id, ptr null)
  call i32 (ptr, ...) @printf(ptr @asking, i32 %cups)

  ; await: hand the rest of this function to
  ; @enqueue, and come back with a price.
  %rest = call ptr @llvm.coro.async.resume()
  %reply = call { ptr, i32 } (i32, ptr, ptr, ...) @llvm.coro.suspend.async.sl_p0i32s(i32 0, ptr %rest, ptr @project, ptr @enqueue, ptr %context, ptr %rest)

  %price = extractvalue { ptr, i32 } %reply, 1
  %bill = mul i32 %cups, %price
  call i32 (ptr, ...) @printf(ptr @paying, i32 %cups, i32 %bill)
  call void (ptr, i1, ...) @llvm.coro.end.async(ptr %handle, i1 false)
  unreachable
}

; Finds the task's own context from the one
; that it is resumed with: here, the same.
define ptr @project(ptr %context) {
  ret ptr %context
}

; The header remembers how to go on.
define swifttailcc void @enqueue(ptr %context, ptr %rest) {
  store ptr %rest, ptr %context
  ret void
}

@asking = private constant [20 x i8] c"asking for %d teas\0A\00"
@paying = private constant [17 x i8] c"%d teas cost %d\0A\00"
@waiting = private constant [13 x i8] c"main goes on\00"

define i32 @main() {
  %field = getelementptr <{ i32, i32 }>, ptr @order.pointer, i32 0, i32 1
  %size = load i32, ptr %field
  %bytes = zext i32 %size to i64
  %context = call ptr @malloc(i64 %bytes)
  call swifttailcc void @order(ptr swiftasync %context, i32 3)
  call i32 @puts(ptr @waiting)

  ; The event loop: the price has arrived.
  %rest = load ptr, ptr %context
  call swifttailcc void %rest(ptr swiftasync %context, i32 4)
  call void @free(ptr %context)
  ret i32 0
}

declare ptr @malloc(i64)
declare void @free(ptr)
declare i32 @printf(ptr, ...)
declare i32 @puts(ptr)
declare token @llvm.coro.id.async(i32, i32, i32, ptr)
declare ptr @llvm.coro.begin(token, ptr)
declare ptr @llvm.coro.async.resume()
declare { ptr, i32 } @llvm.coro.suspend.async.sl_p0i32s(i32, ptr, ptr, ...)
declare void @llvm.coro.end.async(ptr, i1, ...)
