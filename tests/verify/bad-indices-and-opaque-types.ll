%pair = type { i32, [2 x { i8, i8 }] }
; expected-error @below {{contains itself}}
%list = type { i32, [1 x %list] }
%linked = type { i32, [1 x %linked]* }

@pair = global %pair zeroinitializer
; expected-error @below {{must be an `i32`, not `i64`}}
@second = global ptr getelementptr (%pair, ptr @pair, i64 0, i64 1)
; expected-error @below {{no `float` is exactly 0.1}}
@tenth = global float 0.1
; expected-error @below {{an `i32` key}}
@signed = global ptr ptrauth (ptr @pair, i64 0)
; expected-error @below {{the entry block}}
@entry = global ptr blockaddress(@f, %entry)

define void @f(ptr %p, <vscale x 2 x i32> %v, i256 %huge) {
entry:
  ; expected-error @below {{must be an `i32`, not `i8`}}
  %a = getelementptr %pair, ptr %p, i64 0, i32 1, i64 1, i8 1
  ; expected-error @below {{lead to no member}}
  %b = getelementptr %pair, ptr %p, i64 0, i64 2
  ; expected-error @below {{no fixed offsets}}
  %c = getelementptr { <vscale x 2 x i32> }, ptr %p, i32 1
  ; expected-error @below {{memory cannot hold}}
  %d = alloca { <vscale x 2 x i32>, i8 }
  ; expected-error @below {{floating-point numbers}}
  %e = fadd <vscale x 2 x i32> %v, %v
  ; expected-error @below {{same number of lanes}}
  %f = zext <vscale x 2 x i32> %v to <2 x i64>
  ; expected-error @below {{keeps the number of bits}}
  %g = bitcast <vscale x 2 x i32> %v to i64
  ; expected-error @below {{the mask}}
  %h = shufflevector <vscale x 2 x i32> %v, <vscale x 2 x i32> %v, <2 x i32> zeroinitializer
  ; expected-error @below {{makes an integer wider}}
  %i = zext i256 %huge to i64
  ; expected-error @below {{as wide as an address}}
  %j = ptrtoaddr ptr %p to i32
  ; expected-error @below {{no `void*`}}
  %k = load void*, ptr %p
  ; expected-error @below {{has no size}}
  %l = freeze metadata undef
  ; expected-error @below {{jumps to a pointer}}
  indirectbr i64 0, []
}
