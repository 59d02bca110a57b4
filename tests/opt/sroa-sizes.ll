; passes: sroa
; No local, nor its pieces together, may be larger than it was.

; A fill that runs past the end would make a piece of a megabyte.
define i32 @long_fill() {
entry:
  %a = alloca i64
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 1000000, i1 false)
  %first = load i32, ptr %a
  ret i32 %first
}

; A second piece would lie beyond the end.
define i32 @past_the_end(i32 %x) {
entry:
  %a = alloca i32
  %beyond = getelementptr i8, ptr %a, i64 2
  store i32 %x, ptr %beyond
  %value = load i32, ptr %beyond
  ret i32 %value
}

; One byte would become a value of eight, which a frame might have to hold.
define i64 @wide_access(i64 %x) {
entry:
  %a = alloca i8
  store i64 %x, ptr %a
  %value = load i64, ptr %a
  ret i64 %value
}

; Values with padding are still promoted, out of pieces that have none.
define i24 @padded(i24 %x) {
entry:
  %a = alloca [6 x i8]
  %second = getelementptr i8, ptr %a, i64 3
  store i24 %x, ptr %a
  store i24 %x, ptr %second
  %value = load i24, ptr %second
  ret i24 %value
}
