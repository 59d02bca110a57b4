; `memory(none)` allows locals, constants and new memory.
@table = constant [2 x i32] [i32 1, i32 -1]
define i32 @f(i32 %n) noinline memory(none) {
  %local = alloca i32
  store i32 %n, ptr %local
  %block = call ptr @malloc(i64 4)
  %one = load i32, ptr @table
  store i32 %one, ptr %block
  call void @free(ptr %block)
  %v = load i32, ptr %local
  ret i32 %v
}
define i32 @main() {
  %r = call i32 @f(i32 0)
  ret i32 %r
}
; -----
; expected-label @below
define i32 @f(ptr %p) noinline memory(none) {
  ; expected-stop @below {{`@f` is `memory(none)`, but this reads memory that existed before its call}}
  %v = load i32, ptr %p
  ret i32 %v
}
define i32 @main() {
  %x = alloca i32
  store i32 1, ptr %x
  %r = call i32 @f(ptr %x)
  ret i32 0
}
; -----
; A callee's callee is bound too.
define void @set() noinline {
  ; expected-stop @below {{writes a global variable}}
  store i32 1, ptr @g
  ret void
}
; expected-label @below
define void @f() noinline memory(read) {
  call void @set()
  ret void
}
define i32 @main() {
  call void @f()
  ret i32 0
}
; -----
; `argmem` is about the pointer that is used, and not about the object.
define void @f(ptr %p) noinline memory(argmem: readwrite) {
  %second = getelementptr i8, ptr %p, i64 1
  store i8 1, ptr %second
  ret void
}
define i32 @main() {
  call void @f(ptr @g)
  store i32 2, ptr @g
  ret i32 0
}
; -----
; expected-label @below
define void @f(ptr %p) noinline memory(argmem: readwrite) {
  ; expected-stop @below {{writes a global variable}}
  store i32 1, ptr @g
  ret void
}
define i32 @main() {
  call void @f(ptr @g)
  ret i32 0
}
; -----
; expected-label @below
define void @f(ptr %p) noinline memory(readwrite, argmem: read) {
  store i32 1, ptr @g
  ; expected-stop @below {{writes memory through an argument}}
  store i32 1, ptr %p
  ret void
}
define i32 @main() {
  call void @f(ptr @g)
  ret i32 0
}
; -----
; A pointer that is loaded through an argument is no argument.
; expected-label @below
define i32 @f(ptr %p) noinline memory(argmem: read) {
  %inner = load ptr, ptr %p
  ; expected-stop @below {{`memory(argmem: read)`}}
  %v = load i32, ptr %inner
  ret i32 %v
}
define i32 @main() {
  %box = alloca ptr
  store ptr @g, ptr %box
  %r = call i32 @f(ptr %box)
  ret i32 %r
}
; -----
; The promise of a call binds that call alone.
define void @set() noinline {
  ; expected-stop @below {{`memory(none)`}}
  store i32 1, ptr @g
  ret void
}
define i32 @main() {
  call void @set()
  ; expected-label @below
  call void @set() memory(none)
  ret i32 0
}
; -----
; expected-label @below
declare i32 @putchar(i32) memory(read)
define i32 @main() {
  ; expected-stop @below {{`@putchar` is `memory(read)`, but this writes output}}
  call i32 @putchar(i32 10)
  ret i32 0
}
; -----
define ptr @new() noinline memory(inaccessiblemem: readwrite) {
  %block = call ptr @malloc(i64 4)
  ret ptr %block
}
; expected-label @below
define ptr @f() noinline memory(none) {
  %block = call ptr @new()
  ; expected-stop @below {{`@f` is `memory(none)`, but this returns a new block of the heap}}
  ret ptr %block
}
define i32 @main() {
  call ptr @f()
  ret i32 0
}
; -----
; `memory(write)` may read what it has written.
define i32 @f() noinline memory(write) {
  store i32 0, ptr @g
  %v = load i32, ptr @g
  ret i32 %v
}
define i32 @main() {
  %r = call i32 @f()
  ret i32 %r
}
; -----
; expected-label @below
define i32 @f() noinline memory(write) {
  ; expected-label @below
  %v = load i32, ptr @g
  ret i32 %v
}
define i32 @main() {
  %r = call i32 @f()
  %test = icmp eq i32 %r, 0
  ; expected-stop @below {{is poison, because `@f` is `memory(write)`}}
  br i1 %test, label %end, label %end
end:
  ret i32 0
}
; -----
; The copy of a `byval` argument is the callee's own.
define i32 @f(ptr byval(i32) %p) noinline memory(none) {
  store i32 0, ptr %p
  %v = load i32, ptr %p
  ret i32 %v
}
define i32 @main() {
  %r = call i32 @f(ptr byval(i32) @g) memory(none)
  ret i32 %r
}
; ----- shared
@g = global i32 0
declare ptr @malloc(i64)
declare void @free(ptr)
