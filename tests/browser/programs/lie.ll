define void @spend(ptr readonly %balance) noinline {
entry:
  %old = load i32, ptr %balance, align 4
  %new = sub i32 %old, 30
  store i32 %new, ptr %balance
  ret void
}

define i32 @main() {
entry:
  %balance = alloca i32
  store i32 100, ptr %balance
  call void @spend(ptr %balance)
  %left = load i32, ptr %balance
  call i32 (ptr, ...) @printf(ptr @format, i32 %left)
  ret i32 0
}

@format = private constant [4 x i8] c"%d\0A\00"

declare i32 @printf(ptr, ...)
