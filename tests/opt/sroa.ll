; passes: sroa
; A counter becomes a phi.
define i32 @count(i32 %n) {
entry:
  %i = alloca i32
  store i32 0, ptr %i
  br label %loop
loop:
  %old = load i32, ptr %i
  %new = add i32 %old, 1
  store i32 %new, ptr %i
  %more = icmp slt i32 %new, %n
  br i1 %more, label %loop, label %done
done:
  %last = load i32, ptr %i
  ret i32 %last
}

; Fields are followed through a fill and two copies, and the bytes between them are still copied.
define i64 @copied(ptr %out, i64 %x) {
entry:
  %a = alloca { i32, i64 }
  %b = alloca { i32, i64 }
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 16, i1 false)
  %a.second = getelementptr i8, ptr %a, i64 8
  store i64 %x, ptr %a.second
  call void @llvm.memcpy.p0.p0.i64(ptr %b, ptr %a, i64 16, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %b, i64 16, i1 false)
  %b.first = load i32, ptr %b
  %wide = zext i32 %b.first to i64
  ret i64 %wide
}

; One size under two types is converted, and a struct is put together from its fields.
define { double, ptr } @punned(i64 %bits, ptr %p) {
entry:
  %pair = alloca { double, ptr }
  store i64 %bits, ptr %pair
  %second = getelementptr i8, ptr %pair, i64 8
  store ptr %p, ptr %second
  %both = load { double, ptr }, ptr %pair
  ret { double, ptr } %both
}

; Each of these stays in memory.
define i8 @kept(i64 %index) {
entry:
  %escapes = alloca i32
  %indexed = alloca [4 x i8]
  %overlapping = alloca i32
  %watched = alloca i32
  %error = alloca swifterror ptr
  call void @keep(ptr %escapes)
  %element = getelementptr i8, ptr %indexed, i64 %index
  store i8 1, ptr %element
  store i32 258, ptr %overlapping
  %low = load i8, ptr %overlapping
  store volatile i32 1, ptr %watched
  store ptr null, ptr %error
  ret i8 %low
}

declare void @keep(ptr)
