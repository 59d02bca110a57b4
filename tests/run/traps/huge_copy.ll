; A length of 4 GiB does not wrap around to nothing.
@buffer = global [8 x i8] zeroinitializer

define i32 @main() {
  call void @llvm.memset.p0.i64(ptr @buffer, i8 0, i64 4294967296, i1 false) ; error[trap]: out-of-bounds memory access
  ret i32 0
}
