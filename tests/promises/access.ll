; `readonly` is about one pointer. The same byte may be written through another.
define i32 @f(ptr readonly %p, ptr %q) noinline {
  store i32 0, ptr %q
  %v = load i32, ptr %p
  ret i32 %v
}
define i32 @main() {
  %r = call i32 @f(ptr @g, ptr @g)
  ret i32 %r
}
; -----
; It ends with the call.
define ptr @f(ptr readonly %p) noinline {
  ret ptr %p
}
define i32 @main() {
  %p = call ptr @f(ptr @g)
  store i32 1, ptr %p
  ret i32 0
}
; -----
; It follows the pointer through memory, arithmetic and calls.
define void @clear(ptr %box) noinline {
  %p = load ptr, ptr %box
  ; expected-stop @below {{`%p` of `@f` is `readonly`, but this writes memory through it}}
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 2, i1 false)
  ret void
}
; expected-label @below
define void @f(ptr readonly %p) noinline {
  %box = alloca ptr
  %half = getelementptr i8, ptr %p, i64 2
  store ptr %half, ptr %box
  call void @clear(ptr %box)
  ret void
}
define i32 @main() {
  call void @f(ptr @g)
  ret i32 0
}
; -----
target datalayout = "p:32:32"
; expected-label @below
define void @f(ptr readonly %p) noinline {
  %pair = alloca [2 x ptr]
  %second = getelementptr ptr, ptr %pair, i32 1
  store ptr %p, ptr %second
  %again = load ptr, ptr %second
  ; expected-stop @below {{`readonly`}}
  store i32 1, ptr %again
  ret void
}
define i32 @main() {
  call void @f(ptr @g)
  ret i32 0
}
; -----
; It holds in a tail call, and in a function that is called through a pointer.
define void @set(ptr %p) noinline {
  ; expected-stop @below {{`readonly`}}
  store i32 1, ptr %p
  ret void
}
; expected-label @below
define void @f(ptr readonly %p) noinline {
  musttail call void @set(ptr %p)
  ret void
}
@callee = global ptr @f
define i32 @main() {
  %f = load ptr, ptr @callee
  call void %f(ptr @g)
  ret i32 0
}
; -----
; expected-label @below
declare ptr @strcpy(ptr readonly, ptr)
define i32 @main() {
  %text = alloca [4 x i8]
  ; expected-stop @below {{argument 1 of `@strcpy` is `readonly`}}
  call ptr @strcpy(ptr %text, ptr @g)
  ret i32 0
}
; -----
define i1 @f(ptr readnone %p) noinline {
  store i32 1, ptr @g
  %is = icmp eq ptr %p, @g
  ret i1 %is
}
define i32 @main() {
  call i1 @f(ptr @g)
  ret i32 0
}
; -----
; expected-label @below
define i32 @f(ptr readnone %p) noinline {
  ; expected-stop @below {{`%p` of `@f` is `readnone`, but this reads}}
  %v = load i32, ptr %p
  ret i32 %v
}
define i32 @main() {
  %r = call i32 @f(ptr @g)
  ret i32 %r
}
; -----
; `writeonly` may read back what it has written, and may read what it does not use.
define i32 @f(ptr writeonly %p) noinline {
  %unused = load i32, ptr %p
  store i32 0, ptr %p
  %v = load i32, ptr %p
  ret i32 %v
}
define i32 @main() {
  %r = call i32 @f(ptr @g)
  ret i32 %r
}
; -----
; expected-label @below
define void @f(ptr writeonly %p, ptr %to) noinline {
  store i16 0, ptr %p
  ; expected-label @below
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %p, i64 4, i1 false)
  ret void
}
define i32 @main() {
  %copy = alloca i32
  call void @f(ptr @g, ptr %copy)
  %v = load i32, ptr %copy
  ; expected-stop @below {{is poison, because `%p` of `@f` is `writeonly`}}
  switch i32 %v, label %end []
end:
  ret i32 0
}
; -----
; `nofree` may free what it has allocated.
define void @f() noinline nofree {
  %block = call ptr @malloc(i64 4)
  call void @free(ptr %block)
  ret void
}
define void @second(ptr nofree %kept, ptr %freed) noinline {
  call void @free(ptr %freed)
  ret void
}
define i32 @main() {
  call void @f()
  %a = call ptr @malloc(i64 4)
  %b = call ptr @malloc(i64 4)
  call void @second(ptr %a, ptr %b)
  call void @free(ptr %a)
  ret i32 0
}
; -----
; expected-label @below
define void @f(ptr %p) noinline nofree {
  ; expected-stop @below {{`@f` is `nofree`, but this frees memory that existed before its call}}
  call void @free(ptr %p)
  ret void
}
define i32 @main() {
  ; expected-label @below
  %block = call ptr @malloc(i64 4)
  call void @f(ptr %block)
  ret i32 0
}
; -----
; expected-label @below
define void @f(ptr nofree %p) noinline {
  ; expected-stop @below {{`%p` of `@f` is `nofree`, but this frees it}}
  call void @free(ptr %p)
  ret void
}
define i32 @main() {
  %block = call ptr @malloc(i64 4)
  call void @f(ptr %block)
  ret i32 0
}
; -----
; What runs at `exit` is no part of the call that exits.
@block = global ptr null
define void @clean() {
  %block = load ptr, ptr @block
  call void @free(ptr %block)
  ret void
}
define void @quit() noinline nofree {
  call void @exit(i32 0)
  unreachable
}
define i32 @main() {
  %block = call ptr @malloc(i64 4)
  store ptr %block, ptr @block
  call i32 @atexit(ptr @clean)
  call void @quit()
  unreachable
}
declare void @exit(i32) nofree noreturn
declare i32 @atexit(ptr)
; ----- shared
@g = global i32 0
declare ptr @malloc(i64)
declare void @free(ptr)
