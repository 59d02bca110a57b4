; What is kept opaque must still be well formed.
%unknown = type opaque

; expected-error @below {{has no block `nowhere`}}
@label = global ptr blockaddress(@f, %nowhere)
; expected-error @below {{in the form `0xK00000000000000000000`}}
@long = global x86_fp80 1.0
; expected-error @below {{in the form `0xH0000`}}
@inexact = global half 0.1

; expected-error @below {{needs a type with a size}}
declare void @copies(ptr byval(%unknown))

define void @f(half %x) {
  ; expected-error @below {{narrower}}
  %wider = fptrunc half %x to float
  ; expected-error @below {{this call's type is `void (i32)`}}
  call void (i32) @f(half %x) [ "deopt"(i32 1) ]
  ret void
}
