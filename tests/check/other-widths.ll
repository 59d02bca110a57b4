; The callee returns 8 bits, and the caller looks at 32.
define i32 @main() {
  %slot = alloca ptr
  store ptr @narrow, ptr %slot
  %callee = load ptr, ptr %slot
  %wide = call i32 %callee()
  %status = lshr i32 %wide, 8
  ret i32 %status
}

define i8 @narrow() noinline {
  ret i8 1
}
