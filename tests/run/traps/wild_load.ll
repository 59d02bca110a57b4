; An engine may merge a load into the instruction that uses it, so they share a line here.
@pointer = global ptr inttoptr (i64 -64 to ptr)

define i32 @main(i32 %argc) {
  %pointer = load ptr, ptr @pointer
  %value = load i32, ptr %pointer  %sum = add i32 %argc, %value ; error[trap]: out-of-bounds memory access
  ret i32 %sum
}
