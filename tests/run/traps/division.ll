; Output before a trap is kept, and the place is the innermost one.
@text = constant [7 x i8] c"before\00"
declare i32 @puts(ptr)

define i32 @divide(i32 %divisor) {
  %quotient = udiv i32 1, %divisor ; error[trap]: division by zero
  ret i32 %quotient
}

define i32 @main() {
  call i32 @puts(ptr @text)
  %result = call i32 @divide(i32 0)
  ret i32 %result
}
