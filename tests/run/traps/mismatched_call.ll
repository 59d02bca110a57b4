; A direct call that no adapter can mend.
define i32 @takes_double(double %value) {
  ret i32 0
}

define i32 @main() {
  %result = call i32 @takes_double(i32 1) ; error[trap]: the call's type does not match
  ret i32 %result
}
