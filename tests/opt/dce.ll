; passes: dce,globaldce
@used = global i32 0
@unused = internal global ptr @only_in_unused

define void @stores(i64 %index, i1 %again) {
entry:
  %unread = alloca [4 x i32]
  %element = getelementptr i32, ptr %unread, i64 %index
  store i32 1, ptr %element
  store i32 2, ptr @used
  store i32 3, ptr @used
  call void @reads()
  store i32 4, ptr @used
  %watched = load volatile i32, ptr @used
  br label %loop
loop:
  %count = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %count, 1
  br i1 %again, label %loop, label %out
out:
  ret void
}

define linkonce_odr void @only_in_unused() {
entry:
  ret void
}

declare void @reads()
