; Two pointers may read the same bytes, and write different ones.
define i32 @f(ptr noalias %p, ptr noalias %q) noinline {
  %a = load i16, ptr %p
  %b = load i16, ptr %q
  %third = getelementptr i8, ptr %p, i64 2
  %fourth = getelementptr i8, ptr %q, i64 3
  store i8 1, ptr %third
  store i8 1, ptr %fourth
  ret i32 0
}
define i32 @main() {
  %r = call i32 @f(ptr @g, ptr @g)
  store i32 1, ptr @g
  ret i32 %r
}
; -----
; A pointer is still based on the argument after a trip through memory, or through an integer.
@box = global ptr null
define void @f(ptr noalias %p) noinline {
  store i32 1, ptr %p
  store ptr %p, ptr @box
  %again = load ptr, ptr @box
  store i32 2, ptr %again
  %number = ptrtoint ptr %p to i64
  %next = add i64 %number, 1
  %second = inttoptr i64 %next to ptr
  store i8 3, ptr %second
  store i32 4, ptr %p
  ret void
}
define i32 @main() {
  call void @f(ptr @g)
  ret i32 0
}
; -----
; expected-label @below
define i32 @f(ptr noalias %p, ptr %q) noinline {
  ; expected-label @below
  store i32 5, ptr %p
  ; expected-stop @below {{is `noalias`, but this reads through another pointer what was written through `%p`}}
  %v = load i32, ptr %q
  ret i32 %v
}
define i32 @main() {
  %r = call i32 @f(ptr @g, ptr @g)
  ret i32 0
}
; -----
; The other access may come first, be in a callee, and share only one byte.
define i8 @peek() noinline {
  ; expected-label @below
  %v = load i8, ptr getelementptr (i8, ptr @g, i64 3)
  ret i8 %v
}
; expected-label @below
define void @f(ptr noalias %p) noinline {
  call i8 @peek()
  ; expected-stop @below {{what was read through another pointer}}
  store i32 5, ptr %p
  ret void
}
define i32 @main() {
  call void @f(ptr @g)
  ret i32 0
}
; -----
; An inner call of a recursion is held to it as well.
; expected-label @below
define void @f(ptr noalias %p, ptr %q, i1 %again) noinline {
  br i1 %again, label %recur, label %write
recur:
  call void @f(ptr %p, ptr %p, i1 false)
  ret void
write:
  store i32 1, ptr %p
  ; expected-stop @below {{`noalias`}}
  store i32 2, ptr %q
  ret void
}
define i32 @main() {
  %other = alloca i32
  call void @f(ptr @g, ptr %other, i1 true)
  ret i32 0
}
; -----
; A `noalias` result is new memory, or an allocator's piece of a pool.
define noalias ptr @new() noinline {
  %block = call ptr @malloc(i64 4)
  ret ptr %block
}
define noalias ptr @piece(i64 %bytes) noinline allocsize(0) {
  ret ptr @g
}
declare ptr @malloc(i64)
define i32 @main() {
  call ptr @new()
  call ptr @piece(i64 4)
  ret i32 0
}
; -----
; expected-label @below
define noalias ptr @same(ptr %p) noinline {
  ; expected-stop @below {{returns `%p`, but the result of `@same` is `noalias`}}
  ret ptr %p
}
define i32 @main() {
  call ptr @same(ptr @g)
  ret i32 0
}
; -----
; expected-label @below
define noalias ptr @shared() noinline {
  ; expected-stop @below {{returns the address of a global}}
  ret ptr @g
}
define i32 @main() {
  call ptr @shared()
  ret i32 0
}
; ----- shared
@g = global i32 0
