; Engines limit a function's parameters.
define void @wide([600 x i8] %a, [600 x i8] %b) { ; error[limit]: this function needs 1200 parameters
  ret void
}

define i32 @main() {
  call void @wide([600 x i8] zeroinitializer, [600 x i8] zeroinitializer)
  ret i32 0
}
