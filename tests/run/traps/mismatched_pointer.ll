; A function that takes a pointer is called without one.
@function = global ptr @takes_pointer

define void @takes_pointer(ptr %pointer) {
  ret void
}

define i32 @main() {
  %function = load ptr, ptr @function
  call void %function() ; error[trap]: call through a pointer that is null, or not to a function of this type
  ret i32 0
}
