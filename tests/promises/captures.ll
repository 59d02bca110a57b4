; A copy that is gone by the end of the call is no capture.
define void @f(ptr captures(none) %p) noinline {
  store ptr %p, ptr @kept
  %again = load ptr, ptr @kept
  store i32 1, ptr %again
  store ptr null, ptr @kept
  ret void
}
define i32 @main() {
  call void @f(ptr @g)
  store i32 2, ptr @g
  ret i32 0
}
; -----
; expected-label @below
define void @f(ptr captures(none) %p) noinline {
  ; expected-label @below
  store ptr %p, ptr @kept
  ; expected-stop @below {{is `captures(none)`, but the call ends with a copy of it in a global}}
  ret void
}
define i32 @main() {
  call void @f(ptr @g)
  ret i32 0
}
; -----
; expected-label @below
define void @f(ptr captures(none) %p, ptr %box) noinline {
  ; expected-label @below
  store ptr %p, ptr %box
  ret void
}
define i32 @main() {
  %box = alloca ptr
  call void @f(ptr @g, ptr %box)
  %p = load ptr, ptr %box
  ; expected-stop @below {{reads memory through a copy that outlived the call}}
  %v = load i32, ptr %p
  ret i32 %v
}
; -----
; expected-label @below
define { i32, ptr } @f(ptr captures(none) %p) noinline {
  %next = getelementptr i8, ptr %p, i64 1
  %pair = insertvalue { i32, ptr } zeroinitializer, ptr %next, 1
  ; expected-stop @below {{returns a pointer that is based on it}}
  ret { i32, ptr } %pair
}
define i32 @main() {
  call { i32, ptr } @f(ptr @g)
  ret i32 0
}
; -----
; Each part that is listed may be kept.
define ptr @result(ptr captures(ret: address, provenance) %p) noinline {
  ret ptr %p
}
define void @reader(ptr captures(address, read_provenance) %p) noinline {
  store ptr %p, ptr @kept
  ret void
}
define i32 @main() {
  %same = call ptr @result(ptr @g)
  store i32 0, ptr %same
  call void @reader(ptr @g)
  %p = load ptr, ptr @kept
  %v = load i32, ptr %p
  ret i32 %v
}
; -----
; expected-label @below
define void @reader(ptr captures(address, read_provenance) %p) noinline {
  store ptr %p, ptr @kept
  ret void
}
define i32 @main() {
  call void @reader(ptr @g)
  %p = load ptr, ptr @kept
  ; expected-stop @below {{writes memory through a copy}}
  store i32 1, ptr %p
  ret i32 0
}
; -----
; A copy is still known after many other calls have come and gone.
; expected-label @below
define void @note(ptr captures(address) %p) noinline {
  store ptr %p, ptr @kept
  ret void
}
define void @other(ptr readonly %p) noinline {
  ret void
}
define i32 @main() {
entry:
  call void @note(ptr @g)
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @other(ptr @g)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 10000
  br i1 %more, label %loop, label %end
end:
  %p = load ptr, ptr @kept
  ; expected-stop @below {{`captures(address)`}}
  %v = load i32, ptr %p
  ret i32 %v
}
; ----- shared
@g = global i32 0
@kept = global ptr null
