define ptr @f(ptr noundef align 8 %x) {
  ret ptr %x
}
define i32 @main() {
  %p = alloca [2 x i64]
  %q = getelementptr i8, ptr %p, i64 8
  call ptr @f(ptr %q)
  call ptr @f(ptr null)
  ret i32 0
}
; -----
; expected-label @below
define ptr @f(ptr noundef align 8 %x) {
  ret ptr %x
}
define i32 @main() {
  %p = alloca i64
  %q = getelementptr i8, ptr %p, i64 4
  ; expected-stop @below {{argument 1 is aligned to only 4 bytes, which breaks `align 8`}}
  call ptr @f(ptr %q)
  ret i32 0
}
; -----
; expected-label @below
define <2 x ptr> @f(<2 x ptr> align 2 %x) {
  ret <2 x ptr> %x
}
define i32 @main() {
  %p = alloca i16
  %both = getelementptr i8, ptr %p, <2 x i64> <i64 0, i64 1>
  %v = call <2 x ptr> @f(<2 x ptr> %both)
  %even = extractelement <2 x ptr> %v, i32 0
  store i8 0, ptr %even
  %odd = extractelement <2 x ptr> %v, i32 1
  ; expected-stop @below {{the address of this write of 1 byte is poison, because lane 1}}
  store i8 0, ptr %odd
  ret i32 0
}
; -----
define i32 @main() {
  %p = alloca i64
  %q = getelementptr i8, ptr %p, i64 1
  ; expected-label @below
  ; expected-stop @below {{`align 4`}}
  call void @llvm.memset.p0.i64(ptr align 4 %q, i8 0, i64 4, i1 false)
  ret i32 0
}
