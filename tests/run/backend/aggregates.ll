; Structs, arrays and vectors as values: through memory, calls, phis, selects and bitcasts.
declare i32 @printf(ptr, ...)
@format = private constant [6 x i8] c"%lld\0A\00"

define void @print(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}

%record = type { i8, [2 x { i24, double }], {}, i128 }

define %record @changed(%record %old, i24 %new) {
  %changed = insertvalue %record %old, i24 %new, 1, 1, 0
  ret %record %changed
}

define i64 @as_bits(<2 x float> %pair) {
  %bits = bitcast <2 x float> %pair to i64
  ret i64 %bits
}

define i32 @main(i32 %argc) {
entry:
  %slot = alloca %record
  %made = call %record @changed(%record { i8 -1, [2 x { i24, double }] [{ i24, double } { i24 5, double 1.5 }, { i24, double } zeroinitializer], {} {}, i128 36893488147419103232 }, i24 -3)
  store %record %made, ptr %slot
  %loaded = load %record, ptr %slot
  %yes = icmp sgt i32 %argc, 0
  %picked = select i1 %yes, %record %loaded, %record zeroinitializer
  br i1 %yes, label %join, label %other
other:
  br label %join
join:
  %record = phi %record [ %picked, %entry ], [ poison, %other ]
  %inner = extractvalue %record %record, 1, 1
  %narrow = extractvalue { i24, double } %inner, 0
  %signed = sext i24 %narrow to i64
  call void @print(i64 %signed)
  %double = extractvalue %record %record, 1, 0, 1
  %double.bits = bitcast double %double to i64
  call void @print(i64 %double.bits)
  %wide = extractvalue %record %record, 3
  %shifted = lshr i128 %wide, 64
  %high = trunc i128 %shifted to i64
  call void @print(i64 %high)

  %bits = call i64 @as_bits(<2 x float> <float 1.0, float -2.0>)
  call void @print(i64 %bits)
  %shorts = bitcast i64 %bits to <4 x i16>
  %bytes = bitcast <4 x i16> %shorts to <8 x i8>
  store <8 x i8> %bytes, ptr %slot
  %fourth = getelementptr i8, ptr %slot, i64 3
  %byte = load i8, ptr %fourth
  %byte.wide = zext i8 %byte to i64
  call void @print(i64 %byte.wide)
  ret i32 0
}
