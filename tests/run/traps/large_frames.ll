; The stack in memory fills up first.
define i32 @main() { ; error[trap]: the stack is full
  %big = alloca [1000000 x i8]
  %inner = call i32 @main()
  ret i32 %inner
}
