define void @asm(ptr %p) {
  ; expected-error @below {{is no constraint}}
  call void asm "", "r,,r"(i32 1, i32 2)
  ; expected-error @below {{is tied to no output}}
  call void asm "", "0"(i32 1)
  ; expected-error @below {{`=r` comes too late}}
  call i32 asm "", "r,=r"(i32 1)
  ; expected-error @below {{`r` comes too late}}
  call void asm "", "~{memory},r"(i32 1)
  ; expected-error @below {{name 2 results, but the call gives `i32`}}
  call i32 asm "", "=r,=r"()
  ; expected-error @below {{name 1 argument, but the call has 0}}
  call void asm "", "r"()
  ; expected-error @below {{must have `elementtype`}}
  call void asm "", "=*m"(ptr %p)
  ; expected-error @below {{cannot be variadic}}
  call void (...) asm "", ""()
  ; expected-error @below {{name 1 label, but the call can jump to 0}}
  call void asm "", "!i"()
  ; expected-error @below {{is for inline asm}}
  callbr void %p() to label %end []
end:
  ret void
}

define void @bundles(ptr %p, i32 %n) {
  ; expected-error @below {{stands twice}}
  call void %p() [ "deopt"(), "deopt"() ]
  ; expected-error @below {{one constant `i32`}}
  call void %p() [ "kcfi"(i32 %n) ]
  ; expected-error @below {{and an `i64`}}
  call void %p() [ "ptrauth"(i32 0, i32 0) ]
  ; expected-error @below {{a pointer, an alignment}}
  call void @llvm.assume(i1 true) [ "align"(ptr %p) ]
  ; expected-error @below {{names no attribute}}
  call void @llvm.assume(i1 true) [ "pretty"(ptr %p) ]
  ; expected-error @below {{is undefined}}
  call void @llvm.assume(i1 true) [ "nonnull"(ptr %nowhere) ]
  ret void
}
