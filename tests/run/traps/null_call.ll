; A call of null.
define i32 @main() {
  call void null() ; error[trap]: call through a pointer that is null
  ret i32 0
}
