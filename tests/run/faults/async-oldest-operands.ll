; The first async spelling: the context by value, no index, and the callee's context for a projection.
; The contexts come from coro.async.context.alloc, which LLVM never lowers, and a local is aligned beyond them.
@f.pointer = constant <{ i32, i32 }> <{ i32 0, i32 8 }>
@answer.pointer = constant <{ i32, i32 }> <{ i32 0, i32 8 }>

define swiftcc void @answer(ptr %context, ptr %resume) {
  call swiftcc void %resume(ptr %context, i32 42)
  ret void
}

define swiftcc void @f(ptr %context, i32 %n) presplitcoroutine {
  %wide = alloca i32, align 64
  %id = call token @llvm.coro.id.async(i32 8, i32 16, ptr %context, ptr @f.pointer)
  %h = call ptr @llvm.coro.begin(token %id, ptr null)
  store volatile i32 %n, ptr %wide
  %callee = call ptr @llvm.coro.async.context.alloc(ptr null, ptr @answer.pointer)
  store ptr %context, ptr %callee
  %resume = call ptr @llvm.coro.async.resume()
  %args = call { ptr, i32 } (ptr, ptr, ...) @llvm.coro.suspend.async(ptr %resume, ptr %callee, ptr @answer, ptr %callee, ptr %resume)
  call void @llvm.coro.async.context.dealloc(ptr %callee)
  %got = extractvalue { ptr, i32 } %args, 1
  call void @show(i32 %got)
  %kept = load volatile i32, ptr %wide
  call void @show(i32 %kept)
  %address = ptrtoint ptr %wide to i32
  %low = and i32 %address, 63
  call void @show(i32 %low)
  call i1 @llvm.coro.end(ptr %h, i1 false)
  unreachable
}

define i32 @main() {
  %context = call ptr @llvm.coro.async.context.alloc(ptr null, ptr @f.pointer)
  call swiftcc void @f(ptr %context, i32 5)
  call void @llvm.coro.async.context.dealloc(ptr %context)
  ret i32 0
}

@number = private constant [4 x i8] c"%d\0A\00"
define void @show(i32 %n) {
  call i32 (ptr, ...) @printf(ptr @number, i32 %n)
  ret void
}

; Spoils the frame, so that a late read shows.
define void @release(ptr %frame, i64 %size) noinline {
  call void @llvm.memset.p0.i64(ptr %frame, i8 85, i64 %size, i1 true)
  call void @free(ptr %frame)
  ret void
}

declare void @free(ptr)
declare i32 @printf(ptr, ...)
