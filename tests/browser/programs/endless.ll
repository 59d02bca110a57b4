; Prints once, then never ends.
@started = private constant [8 x i8] c"started\00"

define i32 @main() {
  call i32 @puts(ptr @started)
  br label %again
again:
  br label %again
}

declare i32 @puts(ptr)
