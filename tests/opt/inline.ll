; passes: inline
; One call for each verdict of the inliner.
define i32 @caller(i32 %x) {
entry:
  %a = call i32 @small(i32 %x)
  %b = call i32 @from_clang_o0(i32 %a)
  %c = call i32 @pinned(i32 %b)
  %d = call i32 @replaceable(i32 %c)
  %e = call i32 @declared(i32 %d)
  %f = call i32 @in_library(i32 %e)
  %g = call i32 @recursive(i32 %f)
  %h = call i32 @dynamic(i32 %g)
  %i = call i32 @costly(i32 %h)
  ret i32 %i
}

define i32 @small(i32 %n) {
entry:
  %twice = add i32 %n, %n
  ret i32 %twice
}

define i32 @from_clang_o0(i32 %n) noinline optnone {
entry:
  %next = add i32 %n, 1
  ret i32 %next
}

define i32 @pinned(i32 %n) noinline {
entry:
  ret i32 %n
}

define weak i32 @replaceable(i32 %n) {
entry:
  ret i32 %n
}

declare i32 @declared(i32)

define available_externally i32 @in_library(i32 %n) {
entry:
  ret i32 %n
}

define i32 @recursive(i32 %n) {
entry:
  %again = call i32 @recursive(i32 %n)
  ret i32 %again
}

define i32 @dynamic(i32 %n) {
entry:
  %room = alloca i32, i32 %n
  store i32 %n, ptr %room
  ret i32 %n
}

define i32 @costly(i32 %v0) {
entry:
  %v1 = call i32 @pinned(i32 %v0)
  %v2 = call i32 @pinned(i32 %v1)
  %v3 = call i32 @pinned(i32 %v2)
  %v4 = call i32 @pinned(i32 %v3)
  %v5 = call i32 @pinned(i32 %v4)
  %v6 = call i32 @pinned(i32 %v5)
  %v7 = call i32 @pinned(i32 %v6)
  %v8 = call i32 @pinned(i32 %v7)
  %v9 = call i32 @pinned(i32 %v8)
  %v10 = call i32 @pinned(i32 %v9)
  %v11 = call i32 @pinned(i32 %v10)
  %v12 = call i32 @pinned(i32 %v11)
  %v13 = call i32 @pinned(i32 %v12)
  ret i32 %v13
}
