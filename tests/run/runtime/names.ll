; A name behind \01 is the same symbol as without it, and a section can list constructors that nothing else names.
@text = constant [4 x i8] c"2.5\00"
@format = constant [4 x i8] c"%g\0A\00"
@listed = internal constant ptr @first, section ".init_array"
declare double @"\01strtod"(ptr, ptr)
declare void @"\01show"(double)
declare i32 @printf(ptr, ...)

define void @show(double %value) {
  call i32 (ptr, ...) @printf(ptr @format, double %value)
  ret void
}

define internal void @first() {
  call void @show(double 1.0)
  ret void
}

define i32 @main() {
  %value = call double @"\01strtod"(ptr @text, ptr null)
  call void @"\01show"(double %value)
  ret i32 0
}
