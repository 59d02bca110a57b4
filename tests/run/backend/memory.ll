; Short copies that overlap, atomics, and loads and calls that must keep their order on the operand stack.
declare i32 @printf(ptr, ...)
@format = private constant [6 x i8] c"%lld\0A\00"

define void @print(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}

@cell = global i64 1

define i64 @bump() {
  %old = atomicrmw add ptr @cell, i64 10 seq_cst
  ret i64 %old
}

define i32 @main() {
  %bytes = alloca [2 x i64]
  %tail = getelementptr i8, ptr %bytes, i64 8
  %second = getelementptr i8, ptr %bytes, i64 1
  call void @llvm.memset.p0.i64(ptr %tail, i8 1, i64 8, i1 false)
  store i64 578437695752307201, ptr %bytes
  call void @llvm.memmove.p0.p0.i64(ptr %second, ptr %bytes, i64 11, i1 false)
  %moved = load i64, ptr %tail
  call void @print(i64 %moved)

  %early = load i64, ptr @cell
  %first = call i64 @bump()
  %between = load i64, ptr @cell
  %last = call i64 @bump()
  %calls = sub i64 %last, %first
  %loads = sub i64 %between, %early
  %both = mul i64 %loads, %calls
  call void @print(i64 %both)

  %failed = cmpxchg ptr @cell, i64 0, i64 5 seq_cst seq_cst
  %swapped = cmpxchg ptr @cell, i64 21, i64 -6 seq_cst seq_cst
  fence seq_cst
  %ok = extractvalue { i64, i1 } %swapped, 1
  %ok.wide = sext i1 %ok to i64
  call void @print(i64 %ok.wide)
  %a = atomicrmw max ptr @cell, i64 3 seq_cst
  %b = atomicrmw nand ptr @cell, i64 6 seq_cst
  %c = atomicrmw umin ptr @cell, i64 9 seq_cst
  call void @print(i64 %a)
  call void @print(i64 %b)
  call void @print(i64 %c)
  ret i32 0
}
