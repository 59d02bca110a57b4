; byval copies, over-aligned and dynamic allocas, and stackrestore in a loop that would otherwise fill the stack.
declare i32 @printf(ptr, ...)
@format = private constant [6 x i8] c"%lld\0A\00"

define void @print(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}

define void @spoil(ptr byval([6 x i64]) %copy) {
  %last = getelementptr i64, ptr %copy, i64 5
  %old = load i64, ptr %last
  store i64 0, ptr %last
  call void @print(i64 %old)
  ret void
}

define void @print_misalignment(ptr %pointer) {
  %address = ptrtoint ptr %pointer to i64
  %low = and i64 %address, 255
  call void @print(i64 %low)
  ret void
}

define void @aligned(i32 %count) {
  %small = alloca i8
  %fixed = alloca i8, align 256
  %dynamic = alloca i16, i32 %count, align 256
  call void @print_misalignment(ptr %fixed)
  call void @print_misalignment(ptr %dynamic)
  ret void
}

define i32 @main() {
entry:
  %array = alloca [6 x i64]
  store [6 x i64] [i64 1, i64 2, i64 3, i64 4, i64 5, i64 6], ptr %array
  call void @spoil(ptr byval([6 x i64]) %array)
  call void @spoil(ptr byval([6 x i64]) %array)
  %before = call ptr @llvm.stacksave.p0()
  call void @aligned(i32 3)
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %saved = call ptr @llvm.stacksave.p0()
  %buffer = alloca i8, i64 100000
  call void @llvm.memset.p0.i64(ptr %buffer, i8 7, i64 100000, i1 false)
  call void @llvm.stackrestore.p0(ptr %saved)
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 200
  br i1 %more, label %loop, label %done
done:
  %after = call ptr @llvm.stacksave.p0()
  %same = icmp eq ptr %before, %after
  %same.wide = zext i1 %same to i64
  call void @print(i64 %same.wide)
  call void @spoil(ptr byval([6 x i64]) %array)
  ret i32 0
}
