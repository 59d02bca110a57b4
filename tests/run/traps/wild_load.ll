; An engine may merge a load into the instruction that uses it, but the load is to blame.
@pointer = global ptr inttoptr (i64 -64 to ptr)

define i32 @main(i32 %argc) {
  %pointer = load ptr, ptr @pointer
  %value = load i32, ptr %pointer ; error[trap]: out-of-bounds memory access
  %sum = add i32 %argc, %value
  ret i32 %sum
}
