; Cases that differ only beyond their low 64 bits.
declare i32 @putchar(i32)

define void @name(i128 %x) {
  switch i128 %x, label %other [ i128 1, label %one  i128 18446744073709551617, label %high
                                 i128 -18446744073709551615, label %low ]
one:
  br label %done
high:
  br label %done
low:
  br label %done
other:
  br label %done
done:
  %letter = phi i32 [ 97, %one ], [ 98, %high ], [ 99, %low ], [ 10, %other ]
  call i32 @putchar(i32 %letter)
  ret void
}

define i32 @main() {
  call void @name(i128 1)
  call void @name(i128 18446744073709551617)
  call void @name(i128 -18446744073709551615)
  call void @name(i128 36893488147419103233)
  ret i32 0
}
