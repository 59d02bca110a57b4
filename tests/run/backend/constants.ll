; Constant expressions in initializers and operands: relative pointers, even function addresses, all 64 bits of a pointer.
declare i32 @printf(ptr, ...)
@format = private constant [6 x i8] c"%lld\0A\00"

define void @print(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}

@numbers = global [3 x i64] [i64 10, i64 20, i64 30]
@second = global ptr getelementptr ([3 x i64], ptr @numbers, i64 0, i64 1)
@relative = global i32 trunc (i64 sub (i64 ptrtoint (ptr @callee to i64), i64 ptrtoint (ptr @relative to i64)) to i32)
@negative = global ptr inttoptr (i64 -16 to ptr)
@sparse = global { i8, [20000 x i8], i8 } { i8 1, [20000 x i8] zeroinitializer, i8 2 }
@aligned = global i8 0, align 4096

define void @callee() align 2 {
  call void @print(i64 99)
  ret void
}

define i32 @main() {
  %pointer = load ptr, ptr @second
  %number = load i64, ptr %pointer
  call void @print(i64 %number)
  %offset = load i32, ptr @relative
  %function = getelementptr i8, ptr @relative, i32 %offset
  call void %function()
  call void %function(ptr null)
  %address = ptrtoint ptr %function to i64
  %odd = and i64 %address, 1
  call void @print(i64 %odd)
  %negative = load ptr, ptr @negative
  %bits = ptrtoint ptr %negative to i64
  call void @print(i64 %bits)
  %last = load i8, ptr getelementptr (i8, ptr @sparse, i64 20001)
  %last.wide = zext i8 %last to i64
  call void @print(i64 %last.wide)
  %misaligned = and i64 ptrtoint (ptr @aligned to i64), 4095
  call void @print(i64 %misaligned)
  ret i32 0
}
