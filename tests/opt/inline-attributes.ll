; passes: inline
; `mustprogress` and `null_pointer_is_valid` speak of a function's own instructions, and inlining adds to those.

define internal void @spins() {
entry:
  br label %loop
loop:
  br label %loop
}

define internal i8 @peeks() null_pointer_is_valid {
  %byte = load i8, ptr null
  ret i8 %byte
}

define void @may.spin() mustprogress {
  call void @spins()
  ret void
}

define i8 @still.progresses() mustprogress {
  %byte = call i8 @peeks()
  ret i8 %byte
}
