; Prints, then divides by zero two calls deep.
@before = private constant [7 x i8] c"before\00"

define i32 @share(i32 %among) {
  %each = sdiv i32 12, %among
  ret i32 %each
}

define i32 @main() {
  call i32 @puts(ptr @before)
  %each = call i32 @share(i32 0)
  ret i32 %each
}

declare i32 @puts(ptr)
