; A running total, in the retcon ABI. Each
; suspend returns a continuation, which the
; caller calls with the next number.

define { ptr, i32 } @total(ptr %buffer) presplitcoroutine {
start:
  ; The frame goes in the caller's 8 bytes if
  ; it fits. Try 0 for the first operand.
  %id = call token @llvm.coro.id.retcon(i32 8, i32 4, ptr %buffer, ptr @prototype, ptr @malloc, ptr @free)
  %handle = call ptr @llvm.coro.begin(token %id, ptr null)
  br label %loop

loop:
  %sum = phi i32 [ 0, %start ], [ %grown, %add ]
  ; Yields %sum, and is resumed with %number.
  %number = call i32 (...) @llvm.coro.suspend.retcon.i32(i32 %sum)
  %stop = icmp eq i32 %number, 0
  br i1 %stop, label %finish, label %add

add:
  %grown = add i32 %sum, %number
  br label %loop

finish:
  ; Returns a null continuation.
  call void @llvm.coro.end(ptr %handle, i1 false, token none)
  unreachable
}

; Every continuation has this type.
declare { ptr, i32 } @prototype(ptr, i32)

@format = private constant [15 x i8] c"+ %d makes %d\0A\00"

define i32 @main() {
start:
  %buffer = alloca [8 x i8], align 8
  %first = call { ptr, i32 } @total(ptr %buffer)
  %begin = extractvalue { ptr, i32 } %first, 0
  br label %feed

feed:
  %continue = phi ptr [ %begin, %start ], [ %next, %print ]
  %number = phi i32 [ 4, %start ], [ %smaller, %print ]
  %pair = call { ptr, i32 } %continue(ptr %buffer, i32 %number)
  %next = extractvalue { ptr, i32 } %pair, 0
  %done = icmp eq ptr %next, null
  br i1 %done, label %finish, label %print

print:
  %sum = extractvalue { ptr, i32 } %pair, 1
  call i32 (ptr, ...) @printf(ptr @format, i32 %number, i32 %sum)
  %smaller = sub i32 %number, 1
  br label %feed

finish:
  ret i32 0
}

declare ptr @malloc(i64)
declare void @free(ptr)
declare i32 @printf(ptr, ...)
declare token @llvm.coro.id.retcon(i32, i32, ptr, ptr, ptr, ptr)
declare ptr @llvm.coro.begin(token, ptr)
declare i32 @llvm.coro.suspend.retcon.i32(...)
declare void @llvm.coro.end(ptr, i1, token)
