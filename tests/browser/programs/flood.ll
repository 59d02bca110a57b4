; Prints 2 MiB, in lines of 32 bytes, and exits with 3.
@format = private constant [6 x i8] c"%31d\0A\00"

define i32 @main() {
start:
  br label %print
print:
  %line = phi i32 [ 1, %start ], [ %next, %print ]
  call i32 (ptr, ...) @printf(ptr @format, i32 %line)
  %next = add i32 %line, 1
  %more = icmp ult i32 %line, 65536
  br i1 %more, label %print, label %finish
finish:
  ret i32 3
}

declare i32 @printf(ptr, ...)
