define double @f(double noundef nofpclass(snan inf nzero sub) %x) {
  ret double %x
}
define i32 @main() {
  call double @f(double 0.0)
  call double @f(double -1.5)
  call double @f(double 0x7FF8000000000000)
  ret i32 0
}
; -----
; expected-label @below
define float @f(float noundef nofpclass(nzero) %x) {
  ret float %x
}
define i32 @main() {
  ; expected-stop @below {{argument 1 is -0.0 (`nzero`), which breaks `nofpclass(nzero)`}}
  call float @f(float -0.0)
  ret i32 0
}
; -----
; expected-label @below
define double @f(double nofpclass(nan) %x) {
  ret double %x
}
define i32 @main() {
  %nan = fdiv double 0.0, 0.0
  ; expected-label @below
  %x = call double @f(double %nan)
  %test = fcmp uno double %x, 0.0
  ; expected-stop @below {{is poison, because argument 1 is NaN}}
  br i1 %test, label %out, label %out
out:
  ret i32 0
}
; -----
; expected-label @below
define noundef nofpclass(inf) <2 x float> @f() {
  ; expected-stop @below {{lane 1 of the result is inf}}
  ret <2 x float> <float 1.0, float 0x7FF0000000000000>
}
define i32 @main() {
  call <2 x float> @f()
  ret i32 0
}
; -----
; expected-label @below
define [2 x double] @f([2 x double] noundef nofpclass(sub) %x) {
  ret [2 x double] %x
}
define i32 @main() {
  ; expected-stop @below {{a member of argument 1 is 5e-324}}
  call [2 x double] @f([2 x double] [double 1.0, double 0x0000000000000001])
  ret i32 0
}
