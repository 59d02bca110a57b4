; Valid IR that cannot become WebAssembly.
define void @copy(ptr %p) {
  %all = load [1000000 x i64], ptr %p ; error[limit]: a value of type `[1000000 x i64]` has more than 1000 parts
  ret void
}

define i32 @main() {
  call void @copy(ptr null)
  ret i32 0
}
