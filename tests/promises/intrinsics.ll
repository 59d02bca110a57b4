; The linker computes a vector lane by lane. Only the lane that is out of range is poison.
define i32 @main() {
  %n = call range(i32 0, 2) <2 x i32> @llvm.ctpop.v2i32(<2 x i32> <i32 1, i32 7>)
  %v = extractelement <2 x i32> %n, i32 0
  call i32 (ptr, ...) @printf(ptr @format, i32 %v)
  ret i32 0
}
; -----
define i32 @main() {
  %n = call range(i32 0, 2) <2 x i32> @llvm.ctpop.v2i32(<2 x i32> <i32 1, i32 7>)
  %v = extractelement <2 x i32> %n, i32 1
  ; expected-stop @below {{a value that is used here is poison, because lane 1 of the result is 3}}
  call i32 (ptr, ...) @printf(ptr @format, i32 %v)
  ret i32 0
}
; -----
define i32 @main() {
  ; expected-stop @below {{the result is 8, which breaks `range(i32 0, 8)`}}
  call noundef range(i32 0, 8) i32 @llvm.vector.reduce.add.v2i32(<2 x i32> <i32 1, i32 7>)
  ret i32 0
}
; -----
; The linker expands these into plain instructions.
define i32 @main() {
  %v = call noundef range(i32 0, 6) i32 @llvm.sadd.sat.i32(i32 noundef range(i32 1, 2) 1, i32 noundef 4)
  call i32 (ptr, ...) @printf(ptr @format, i32 %v)
  ret i32 0
}
; -----
define i32 @main() {
  %v = call i32 @llvm.sadd.sat.i32(i32 1, i32 range(i32 0, 4) 4)
  ; expected-stop @below {{is poison, because argument 2 is 4}}
  call i32 (ptr, ...) @printf(ptr @format, i32 %v)
  ret i32 0
}
; -----
define i32 @main() {
  ; expected-stop @below {{argument 3 is 0.0}}
  call double @llvm.fmuladd.f64(double 1.0, double 1.0, double noundef nofpclass(zero) 0.0)
  ret i32 0
}
; -----
; This one becomes a call of the runtime.
define i32 @main() {
  ; expected-stop @below {{the result is NaN}}
  call noundef nofpclass(nan) double @llvm.log.f64(double -1.0)
  ret i32 0
}
; -----
; Promises about memory.
define i32 @main() {
  %a = alloca i64
  store i64 0, ptr %a
  call void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none) initializes((0, 4)) %a, ptr noalias readonly @g, i64 4, i1 false) memory(argmem: readwrite)
  call void @llvm.memcpy.p0.p0.i64(ptr noalias %a, ptr noalias %a, i64 4, i1 false)
  call void @llvm.memmove.p0.p0.i64(ptr writeonly %a, ptr readonly %a, i64 4, i1 false)
  %v = load i32, ptr %a
  call i32 (ptr, ...) @printf(ptr @format, i32 %v)
  ret i32 0
}
; -----
define i32 @main() {
  %a = alloca i64
  store i64 0, ptr %a
  ; expected-stop @below {{argument 1 of `@llvm.memcpy` is `readonly`, but this writes}}
  call void @llvm.memcpy.p0.p0.i64(ptr readonly %a, ptr @g, i64 4, i1 false)
  ret i32 0
}
; -----
define i32 @main() {
  %a = alloca i64
  store i64 0, ptr %a
  ; expected-stop @below {{`@llvm.memset` is `memory(read)`, but this writes}}
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 4, i1 false) memory(read)
  ret i32 0
}
; -----
define i32 @main() {
  %a = alloca i64
  store i64 0, ptr %a
  %b = getelementptr i8, ptr %a, i64 2
  ; expected-stop @below {{is `noalias`, but this writes}}
  call void @llvm.memmove.p0.p0.i64(ptr noalias %a, ptr %b, i64 4, i1 false)
  ret i32 0
}
; -----
; Bytes 64 to 127 are written, between two runs that are not.
define i32 @main() {
  %a = alloca [200 x i8]
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 200, i1 false)
  %b = getelementptr i8, ptr %a, i64 64
  call void @llvm.memset.p0.i64(ptr initializes((-61, 67)) %b, i8 0, i64 64, i1 false)
  %c = getelementptr i8, ptr %a, i64 127
  %last = load i8, ptr %c
  %first = load i8, ptr %b
  %both = or i8 %first, %last
  %v = zext i8 %both to i32
  call i32 (ptr, ...) @printf(ptr @format, i32 %v)
  %d = getelementptr i8, ptr %a, i64 130
  %lost = load i8, ptr %d
  ; expected-stop @below {{did not write all of those bytes}}
  udiv i8 1, %lost
  ret i32 0
}
; ----- shared
@g = global i32 0
@format = constant [3 x i8] c"%d\00"
declare i32 @printf(ptr, ...)
