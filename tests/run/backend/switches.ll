; Dense and sparse switches over narrow and wide values, with keys just outside each table.
declare i32 @printf(ptr, ...)
@format = private constant [6 x i8] c"%lld\0A\00"

define void @print(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}

define i64 @narrow(i64 %wide) {
entry:
  %key = trunc i64 %wide to i8
  switch i8 %key, label %done [ i8 -2, label %a  i8 -1, label %b  i8 0, label %a  i8 1, label %b  i8 2, label %done ]
a:
  br label %done
b:
  br label %done
done:
  %result = phi i64 [ 0, %entry ], [ 0, %entry ], [ 1, %a ], [ 2, %b ]
  ret i64 %result
}

define i64 @wide(i64 %key) {
  switch i64 %key, label %none [ i64 1, label %a  i64 2, label %b  i64 4, label %a ]
a:
  ret i64 10
b:
  ret i64 20
none:
  ret i64 0
}

define void @both(i64 %key) {
  %narrow = call i64 @narrow(i64 %key)
  %wide = call i64 @wide(i64 %key)
  %sum = add i64 %narrow, %wide
  call void @print(i64 %sum)
  ret void
}

define i32 @main() {
entry:
  br label %loop
loop:
  %key = phi i64 [ -3, %entry ], [ %next, %loop ]
  call void @both(i64 %key)
  %next = add i64 %key, 1
  %more = icmp slt i64 %next, 6
  br i1 %more, label %loop, label %done
done:
  call void @both(i64 4294967297)
  ret i32 0
}
