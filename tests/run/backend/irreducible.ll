; A loop that is entered at its top or in its middle, whose phis swap two values.
declare i32 @printf(ptr, ...)
@format = private constant [6 x i8] c"%lld\0A\00"

define void @print(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}

define void @count(i1 %in_middle) {
entry:
  br i1 %in_middle, label %middle, label %top
top:
  %a = phi i64 [ 1, %entry ], [ %d, %middle ]
  %b = phi i64 [ 2, %entry ], [ %sum, %middle ]
  call void @print(i64 %a)
  br label %middle
middle:
  %c = phi i64 [ 10, %entry ], [ %b, %top ]
  %d = phi i64 [ 20, %entry ], [ %a, %top ]
  %sum = add i64 %c, %d
  %more = icmp ult i64 %sum, 60
  %go = and i1 %more, %in_middle
  br i1 %go, label %top, label %done
done:
  call void @print(i64 %sum)
  ret void
}

define i32 @main() {
  call void @count(i1 false)
  call void @count(i1 true)
  ret i32 0
}
