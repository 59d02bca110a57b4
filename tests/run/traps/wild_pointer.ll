; A trap inside the runtime is placed at the program's call.
declare i64 @strlen(ptr)

define i32 @main() {
  %length = call i64 @strlen(ptr inttoptr (i64 -64 to ptr)) ; error[trap]: out-of-bounds memory access
  ret i32 0
}
