; The engine's own stack fills up.
define i32 @main() {
  %inner = call i32 @main() ; error[trap]: the stack is full
  %result = add i32 %inner, 1
  ret i32 %result
}
