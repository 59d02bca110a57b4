; An unreachable that is reached.
define i32 @main() {
  unreachable ; error[trap]: the program reached `unreachable`
}
