; The parser recovers at the next instruction or item, and the verifier checks what could be read.
; expected-error @below {{an integer}}
@ratio = global double 1
; expected-error @below {{an integer}}
@nothing = global ptr 0
; expected-error @below {{made of 1 member}}
@pair = global [2 x i32] [i32 1]

define i32 @first(i32 %n) {
  ; expected-error @below {{expected `,`}}
  %a = add i32 %n 1
  %b = mul i32 %a, 2
  ; expected-error @below {{`subtract` is not an instruction}}
  %c = subtract i32 %b, 1
  ; expected-error @below {{`%d` is undefined}}
  %e = add i32 %c, %d
  ; expected-error @below {{floating-point}}
  %f = fadd i32 %e, %e
  ; expected-error @below {{defined twice}}
  %b = add i32 %f, 1
  ; expected-error @below {{label `nowhere`}}
  br label %nowhere
}

; expected-error @below {{expected a type}}
define int @second() {
  ret i32 0
}

; expected-error @below {{needs `noinline`}}
define i32 @third() optnone {
  %a = call i32 @second()
  ; expected-error @below {{not declared}}
  call void @fourht()
  ; expected-error @below {{wider}}
  %b = zext i32 %a to i8
  ; expected-error @below {{return type}}
  ret void
}

declare void @fourth()
