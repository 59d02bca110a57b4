; An async function as Swift writes it: with no presplit marker, and with a dispatch function for its suspend.
target triple = "x86_64-pc-linux-gnu"

@pointer = global <{ i32, i32 }> <{ i32 0, i32 16 }>

; kept: musttail call swifttailcc void @awaited(ptr swiftasync %context, ptr @work.resume.0)
define swifttailcc void @work(ptr swiftasync %context) {
  %id = call token @llvm.coro.id.async(i32 16, i32 16, i32 0, ptr @pointer)
  %handle = call ptr @llvm.coro.begin(token %id, ptr null)
  %resume = call ptr @llvm.coro.async.resume()
  %back = call { ptr } (i32, ptr, ptr, ...) @llvm.coro.suspend.async.sl_p0s(i32 0, ptr %resume, ptr @project, ptr @dispatch, ptr @awaited, ptr %resume, ptr %context)
  call void (ptr, i1, ...) @llvm.coro.end.async(ptr %handle, i1 false)
  unreachable
}

define internal swifttailcc void @dispatch(ptr %function, ptr %resume, ptr %context) alwaysinline {
  musttail call swifttailcc void %function(ptr swiftasync %context, ptr %resume)
  ret void
}

define internal ptr @project(ptr %context) {
  ret ptr %context
}

declare swifttailcc void @awaited(ptr swiftasync, ptr)
