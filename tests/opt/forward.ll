; passes: forward
@a = global i32 0
@b = global i32 0

; @b cannot be @a, but %p can.
define void @aliases(ptr %p) {
entry:
  store i32 1, ptr @a
  store i32 2, ptr @b
  %known = load i32, ptr @a
  store i32 3, ptr %p
  %unknown = load i32, ptr @a
  call void (...) @use(i32 %known, i32 %unknown)
  ret void
}

; The loop only reads %fixed, but it writes %changed.
define void @loop(i1 %again) {
entry:
  %fixed = alloca i32
  %changed = alloca i32
  store i32 1, ptr %fixed
  store i32 2, ptr %changed
  br label %loop
loop:
  %one = load i32, ptr %fixed
  %two = load i32, ptr %changed
  call void (...) @use(i32 %one, i32 %two)
  call void @look(ptr %fixed)
  call void @change(ptr %changed)
  br i1 %again, label %loop, label %out
out:
  ret void
}

; Only the constant in the private local is carried across the suspend.
define void @suspends(ptr %memory, i32 %x) presplitcoroutine {
entry:
  %constant = alloca i32
  %computed = alloca i32
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
  store i32 1, ptr %constant
  store i32 %x, ptr %computed
  store i32 3, ptr @a
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  %one = load i32, ptr %constant
  %two = load i32, ptr %computed
  %three = load i32, ptr @a
  call void (...) @use(i32 %one, i32 %two, i32 %three)
  call void @llvm.coro.end(ptr %h, i1 false, token none)
  ret void
}

declare void @use(...)
declare void @look(ptr captures(none) readonly)
declare void @change(ptr captures(none))
