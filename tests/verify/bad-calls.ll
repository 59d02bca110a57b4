@plain = global i32 0
; expected-error @below {{has no address}}
@address = global ptr @llvm.debugtrap

declare void @llvm.debugtrap()
; expected-error @below {{only an intrinsic can take or return `token`}}
declare void @takes_token(token)

; expected-error @below {{declared but not defined}}
define void @llvm.mine() {
  ret void
}

define void @f(ptr %p, i1 %c) personality ptr @f {
  ; expected-error @below {{only an intrinsic can take or return `token`}}
  call token %p()
  ; expected-error @below {{cannot be called}}
  call spir_kernel void %p()
  ; expected-error @below {{is declared as `void ()`}}
  call void @llvm.debugtrap(i32 1)
  ; expected-error @below {{has no address}}
  store ptr @llvm.debugtrap, ptr %p
  ; expected-error @below {{not those of the type that it states}}
  call i32 (i64) @llvm.ctpop.i32(i32 1)
  ; expected-error @below {{argument 2 of `ctlz` must be a constant}}
  call i32 @llvm.ctlz.i32(i32 1, i1 %c)
  ; expected-error @below {{argument 4 of `memset` must be a constant}}
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 1, i1 %c)
  ; expected-error @below {{an even number of bytes}}
  call i24 @llvm.bswap.i24(i24 1)
  ; expected-error @below {{at least two bits}}
  call i1 @llvm.scmp.i1.i8(i8 1, i8 2)
  ; expected-error @below {{end in `...`}}
  call void @llvm.va_start.p0(ptr %p)
  ; expected-error @below {{a `thread_local` variable}}
  call ptr @llvm.threadlocal.address.p0(ptr @plain)
  ; expected-error @below {{cannot throw}}
  invoke void @llvm.debugtrap() to label %end unwind label %pad
pad:
  ; expected-error @below {{an array of pointers}}
  landingpad i32 filter [1 x i32] [i32 1]
  br label %end
end:
  ret void
}
