define void @f(ptr initializes((0, 2)) %p) noinline {
  store i16 0, ptr %p
  %whole = load i32, ptr %p
  switch i32 %whole, label %end []
end:
  ret void
}
define i32 @main() {
  call void @f(ptr @g)
  %v = load i32, ptr @g
  ret i32 %v
}
; -----
; expected-label @below
define void @f(ptr initializes((0, 4)) %p) noinline {
  ; expected-label @below
  %old = load i32, ptr %p
  store i32 0, ptr %p
  ; expected-stop @below {{is `initializes((0, 4))`, but memory was read through it before it was written}}
  switch i32 %old, label %end []
end:
  ret void
}
define i32 @main() {
  call void @f(ptr @g)
  ret i32 0
}
; -----
; expected-label @below
define void @f(ptr initializes((-2, 2)) %p) noinline {
  store i16 0, ptr %p
  ; expected-label @below
  ret void
}
define i32 @main() {
  call void @f(ptr getelementptr (i8, ptr @g, i64 2))
  %v = load i16, ptr @g
  ; expected-stop @below {{did not write all of those bytes}}
  switch i16 %v, label %end []
end:
  ret i32 0
}
; -----
; expected-label @below
define void @f(ptr initializes((0, 4)) %p) noinline {
  ; expected-stop @below {{volatile or atomic}}
  store volatile i32 0, ptr %p
  ret void
}
define i32 @main() {
  call void @f(ptr @g)
  ret i32 0
}
; -----
; A call that throws need not write, and `dead_on_unwind` loses only what was written.
define void @f(ptr initializes((0, 4)) dead_on_unwind %p) noinline {
  store i8 1, ptr %p
  call void @fail()
  unreachable
}
define void @returns(ptr dead_on_unwind %p) noinline {
  store i8 0, ptr %p
  ret void
}
define i32 @main() personality ptr @__gxx_personality_v0 {
  invoke void @f(ptr @g) to label %end unwind label %pad
pad:
  landingpad { ptr, i32 } catch ptr null
  call void @returns(ptr @g)
  br label %end
end:
  %v = load i32, ptr @g
  ret i32 %v
}
; -----
; expected-label @below
define void @f(ptr dead_on_unwind %p) noinline {
  store i32 1, ptr %p
  call void @fail()
  unreachable
}
define i32 @main() personality ptr @__gxx_personality_v0 {
  invoke void @f(ptr @g) to label %end unwind label %pad
pad:
  landingpad { ptr, i32 } catch ptr null
  %v = load i32, ptr @g
  ; expected-stop @below {{is `dead_on_unwind`, so what was written through it was lost when the call threw}}
  switch i32 %v, label %end []
end:
  ret i32 0
}
; -----
define void @f(ptr dead_on_return %p) noinline {
  store i32 1, ptr %p
  ret void
}
define i32 @main() {
  call void @f(ptr @g)
  store i32 0, ptr @g
  %v = load i32, ptr @g
  ret i32 %v
}
; -----
; expected-label @below
define void @f(ptr dead_on_return %p) noinline {
  store i32 1, ptr %p
  ret void
}
define i32 @main() {
  call void @f(ptr @g)
  %v = load i32, ptr @g
  ; expected-stop @below {{is `dead_on_return`}}
  switch i32 %v, label %end []
end:
  ret i32 0
}
; ----- shared
@g = global i32 0
@_ZTIi = external constant ptr
define void @fail() noinline {
  %exception = call ptr @__cxa_allocate_exception(i64 4)
  call void @__cxa_throw(ptr %exception, ptr @_ZTIi, ptr null)
  unreachable
}
declare ptr @__cxa_allocate_exception(i64)
declare void @__cxa_throw(ptr, ptr, ptr)
declare i32 @__gxx_personality_v0(...)
