; It holds at the call. The callee may then free the memory.
define void @f(ptr dereferenceable(8) %p) {
  call void @free(ptr %p)
  ret void
}
define i32 @main() {
  %p = call dereferenceable(8) ptr @malloc(i64 8)
  call void @f(ptr %p)
  ret i32 0
}
; -----
; expected-label @below
define void @f(ptr dereferenceable(8) %p) {
  ret void
}
define i32 @main() {
  ; expected-label @below
  %p = alloca [10 x i8]
  %q = getelementptr i8, ptr %p, i64 3
  ; expected-stop @below {{argument 1 points to only 7 bytes, which breaks `dereferenceable(8)`}}
  call void @f(ptr %q)
  ret i32 0
}
; -----
define void @f(ptr  %p) {
  ret void
}
define i32 @main() {
  %p = alloca i32
  %end = getelementptr i8, ptr %p, i64 4
  ; expected-label @below
  ; expected-stop @below {{offset 4 of an object of 4 bytes}}
  call void @f(ptr dereferenceable(1) %end)
  ret i32 0
}
; -----
; expected-label @below
define void @f(ptr dereferenceable(1) %p) {
  ret void
}
define i32 @main() {
  ; expected-stop @below {{is null, which breaks `dereferenceable(1)`}}
  call void @f(ptr null)
  ret i32 0
}
; -----
; expected-label @below
define void @f(ptr dereferenceable(1) %p) {
  ret void
}
define i32 @main() {
  ; expected-stop @below {{points to no object}}
  call void @f(ptr inttoptr (i64 24 to ptr))
  ret i32 0
}
; -----
; expected-label @below
define void @f(ptr dereferenceable(1) %p) {
  ret void
}
define i32 @main() {
  ; expected-stop [undefined-value] @below {{which is `dereferenceable(1)`}}
  call void @f(ptr poison)
  ret i32 0
}
; -----
; expected-label @below
define void @f(ptr dereferenceable(1) %p) {
  ret void
}
define i32 @main() {
  %p = call ptr @malloc(i64 8)
  call void @free(ptr %p)
  ; expected-stop [use-after-free] @below {{is `dereferenceable(1)`}}
  call void @f(ptr %p)
  ret i32 0
}
; -----
; The local dies with the return.
; expected-label @below
define dereferenceable(4) ptr @f() {
  %p = alloca i32
  ret ptr %p
}
define i32 @main() {
  ; expected-stop [dangling-pointer] @below {{the result is `dereferenceable(4)`}}
  call ptr @f()
  ret i32 0
}
; -----
define i32 @main() {
  ; expected-label @below
  ; expected-stop @below {{points to only 8 bytes}}
  call dereferenceable(9) ptr @malloc(i64 8)
  ret i32 0
}
; -----
define i32 @main() {
  %p = alloca i32
  ; expected-label @below
  ; expected-stop @below {{`dereferenceable(5)`}}
  call void @llvm.memset.p0.i64(ptr dereferenceable(5) %p, i8 0, i64 4, i1 false)
  ret i32 0
}
; -----
; LLVM counts the padding behind a frame, which it does not allocate.
define fastcc void @co.resume(ptr align 16 dereferenceable(32) %frame) {
  ret void
}
define i32 @main() {
  %frame = call ptr @malloc(i64 24)
  call fastcc void @co.resume(ptr %frame)
  ret i32 0
}
; -----
define fastcc void @co.resume(ptr align 16 dereferenceable(32) %frame) {
  ret void
}
define i32 @main() {
  %frame = call ptr @malloc(i64 16)
  ; expected-stop @below {{points to only 16 bytes}}
  call fastcc void @co.resume(ptr %frame)
  ret i32 0
}
; ----- shared
declare ptr @malloc(i64)
declare void @free(ptr)
