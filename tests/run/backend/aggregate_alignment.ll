; The entry `a:64` aligns every struct to eight bytes, but not those of the runtime.
target datalayout = "e-i64:64-a:64"
@format = constant [4 x i8] c"%d\0A\00"
declare i32 @printf(ptr, ...)

define i32 @main() {
  %offset = ptrtoint ptr getelementptr ({ i8, { i8 } }, ptr null, i32 0, i32 1) to i32
  call i32 (ptr, ...) @printf(ptr @format, i32 %offset)
  ret i32 0
}
