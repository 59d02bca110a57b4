; Recurses until the engine's stack is full.
define i32 @deeper(i32 %depth) {
  %next = add i32 %depth, 1
  %below = call i32 @deeper(i32 %next)
  %sum = add i32 %below, %depth
  ret i32 %sum
}

define i32 @main() {
  %sum = call i32 @deeper(i32 0)
  ret i32 %sum
}
