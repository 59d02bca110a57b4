; Prints the numbers from 1 to 30,123, one write each, and then never ends.
@format = private constant [4 x i8] c"%d\0A\00"

define i32 @main() {
start:
  br label %print
print:
  %line = phi i32 [ 1, %start ], [ %next, %print ]
  call i32 (ptr, ...) @printf(ptr @format, i32 %line)
  %next = add i32 %line, 1
  %more = icmp ult i32 %line, 30123
  br i1 %more, label %print, label %spin
spin:
  br label %spin
}

declare i32 @printf(ptr, ...)
