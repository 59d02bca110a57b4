; A variable that is larger than a program's memory.
@huge = global [300000000 x i8] zeroinitializer ; error[limit]: `@huge` does not fit in the 256 MiB

define i32 @main() {
  %first = load i32, ptr @huge
  ret i32 %first
}
