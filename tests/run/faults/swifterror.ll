; A swifterror parameter becomes the continuation's own, and a swifterror local keeps its value.
define void @fail(ptr swifterror %slot, i64 %code) noinline {
  %error = inttoptr i64 %code to ptr
  store ptr %error, ptr %slot
  ret void
}

define void @report(ptr %error) {
  %code = ptrtoint ptr %error to i32
  call void @show(i32 %code)
  ret void
}

define ptr @f(ptr %buffer, ptr swifterror %outer) presplitcoroutine {
  %own = alloca swifterror ptr
  %id = call token @llvm.coro.id.retcon(i32 8, i32 8, ptr %buffer, ptr @step, ptr @malloc, ptr @free)
  %h = call ptr @llvm.coro.begin(token %id, ptr null)
  call void @fail(ptr swifterror %outer, i64 1)
  call void @fail(ptr swifterror %own, i64 2)
  %unused = call ptr (...) @llvm.coro.suspend.retcon.p0()
  %kept = load ptr, ptr %own
  call void @report(ptr %kept)
  call void @fail(ptr swifterror %outer, i64 3)
  call void @llvm.coro.end(ptr %h, i1 false, token none)
  unreachable
}
declare ptr @step(ptr, ptr swifterror)

define i32 @main() {
  %buffer = alloca ptr
  %first = alloca swifterror ptr
  %second = alloca swifterror ptr
  %next = call ptr @f(ptr %buffer, ptr swifterror %first)
  %a = load ptr, ptr %first
  call void @report(ptr %a)
  call ptr %next(ptr %buffer, ptr swifterror %second)
  %b = load ptr, ptr %second
  call void @report(ptr %b)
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

declare ptr @malloc(i64)
declare void @free(ptr)
declare i32 @printf(ptr, ...)
