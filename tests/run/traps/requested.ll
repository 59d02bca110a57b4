; llvm.trap is told apart from the unreachable behind it.
define i32 @main() {
  call void @llvm.trap() ; error[trap]: the program called `llvm.trap`
  unreachable
}
