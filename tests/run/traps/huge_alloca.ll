; A size beyond 32 bits does not wrap around.
define i32 @main(i32 %argc) {
  %one = zext i32 %argc to i64
  %count = shl i64 %one, 32
  %buffer = alloca i32, i64 %count ; error[trap]: the stack is full
  ret i32 0
}
