; Vectors of pointers, masked accesses, constants, phis, and poison lanes that nothing depends on.
@format = constant [13 x i8] c"%d %d %d %d\0A\00"
@numbers = global [6 x i32] [i32 10, i32 11, i32 12, i32 13, i32 14, i32 15]
@pairs = global [2 x { i8, i32 }] [{ i8, i32 } { i8 1, i32 20 }, { i8, i32 } { i8 2, i32 21 }]
@flags = global <8 x i1> <i1 1, i1 0, i1 0, i1 1, i1 1, i1 0, i1 0, i1 0>
declare i32 @printf(ptr, ...)
declare <4 x i32> @llvm.masked.load.v4i32.p0(ptr, <4 x i1>, <4 x i32>)
declare void @llvm.masked.store.v4i32.p0(<4 x i32>, ptr, <4 x i1>)
declare <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr>, <4 x i1>, <4 x i32>)
declare void @llvm.masked.scatter.v4i32.v4p0(<4 x i32>, <4 x ptr>, <4 x i1>)
declare i32 @llvm.experimental.cttz.elts.i32.v8i1(<8 x i1>, i1)

define void @show(<4 x i32> %v) noinline {
  %a = extractelement <4 x i32> %v, i2 0
  %b = extractelement <4 x i32> %v, i2 1
  %c = extractelement <4 x i32> %v, i2 2
  %d = extractelement <4 x i32> %v, i2 3
  call i32 (ptr, ...) @printf(ptr @format, i32 %a, i32 %b, i32 %c, i32 %d)
  ret void
}

define void @gather(<4 x ptr> %places) noinline {
  %v = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> align 4 %places, <4 x i1> splat (i1 true), <4 x i32> poison)
  call void @show(<4 x i32> %v)
  ret void
}

define void @pointers(<4 x i64> %indices) noinline {
  %places = getelementptr i32, ptr @numbers, <4 x i64> %indices
  call void @gather(<4 x ptr> %places)
  %before = getelementptr i32, <4 x ptr> %places, i64 -1
  call void @gather(<4 x ptr> %before)
  %odd = and <4 x i64> %indices, splat (i64 1)
  %fields = getelementptr { i8, i32 }, ptr @pairs, <4 x i64> %odd, <4 x i32> splat (i32 1)
  call void @gather(<4 x ptr> %fields)
  %numbers = ptrtoint <4 x ptr> %places to <4 x i64>
  %again = inttoptr <4 x i64> %numbers to <4 x ptr>
  %same = icmp eq <4 x ptr> %again, %places
  %chosen = select <4 x i1> %same, <4 x ptr> %again, <4 x ptr> zeroinitializer
  call void @gather(<4 x ptr> %chosen)
  call void @gather(<4 x ptr> getelementptr (i32, ptr @numbers, <4 x i64> <i64 3, i64 2, i64 1, i64 0>))
  ret void
}

; The lanes that are left out lie beyond the array, or at null.
define void @masked(<4 x i1> %first.two) noinline {
  %end = getelementptr i32, ptr @numbers, i64 4
  %last = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr align 4 %end, <4 x i1> %first.two, <4 x i32> splat (i32 7))
  call void @show(<4 x i32> %last)
  %doubled = shl <4 x i32> %last, splat (i32 1)
  call void @llvm.masked.store.v4i32.p0(<4 x i32> %doubled, ptr align 4 %end, <4 x i1> %first.two)
  %some = insertelement <4 x ptr> <ptr poison, ptr getelementptr (i32, ptr @numbers, i64 3), ptr null, ptr null>, ptr getelementptr (i32, ptr @numbers, i64 2), i32 0
  call void @llvm.masked.scatter.v4i32.v4p0(<4 x i32> %last, <4 x ptr> align 4 %some, <4 x i1> %first.two)
  %all = load <4 x i32>, ptr getelementptr (i32, ptr @numbers, i64 2), align 4
  call void @show(<4 x i32> %all)
  ret void
}

define void @poison_lanes(i32 %x) noinline {
  %one = insertelement <4 x i32> poison, i32 %x, i32 0
  %sum = add nsw <4 x i32> %one, <i32 1, i32 poison, i32 undef, i32 1>
  %half = sdiv <4 x i32> %sum, splat (i32 2)
  %is.big = icmp sgt <4 x i32> %half, splat (i32 2)
  %bits = bitcast <4 x i1> %is.big to <4 x i1>
  %picked = select <4 x i1> %bits, <4 x i32> %half, <4 x i32> %sum
  %beyond = extractelement <4 x i32> %picked, i32 9
  %spoilt = insertelement <4 x i32> %picked, i32 %beyond, i32 2
  %splat = shufflevector <4 x i32> %spoilt, <4 x i32> poison, <4 x i32> zeroinitializer
  call void @show(<4 x i32> %splat)
  ret void
}

define void @loop() noinline {
entry:
  %flags = load <8 x i1>, ptr @flags
  br label %loop
loop:
  %sums = phi <4 x i32> [ zeroinitializer, %entry ], [ %next, %loop ], [ %never, %dead ]
  %bits = phi <8 x i1> [ %flags, %entry ], [ %shifted, %loop ], [ <i1 1, i1 poison, i1 0, i1 0, i1 0, i1 0, i1 0, i1 1>, %dead ]
  %zeros = call i32 @llvm.experimental.cttz.elts.i32.v8i1(<8 x i1> %bits, i1 false)
  %step = insertelement <4 x i32> <i32 0, i32 1, i32 2, i32 3>, i32 %zeros, i32 0
  %next = add <4 x i32> %sums, %step
  %shifted = shufflevector <8 x i1> %bits, <8 x i1> zeroinitializer, <8 x i32> <i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8>
  %mask = bitcast <8 x i1> %shifted to i8
  %done = icmp eq i8 %mask, 0
  br i1 %done, label %exit, label %loop
dead:
  %never = add <4 x i32> %never, splat (i32 1)
  br label %loop
exit:
  call void @show(<4 x i32> %next)
  ret void
}

define i32 @main() {
  call void @pointers(<4 x i64> <i64 5, i64 2, i64 1, i64 4>)
  call void @masked(<4 x i1> <i1 1, i1 1, i1 0, i1 0>)
  call void @poison_lanes(i32 9)
  call void @loop()
  ret i32 0
}
