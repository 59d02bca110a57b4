; The interpreter freezes the shift to 0. WebAssembly shifts by 33 modulo 32.
define i32 @main() {
  %poison = shl i32 1, 33
  %any = freeze i32 %poison
  ret i32 %any
}
