; Each construct that we leave out is refused by name. A type that nothing uses is not.
%unused = type { x86_fp80 }

define void @f(<4 x i32> %v, ptr %p) {
  ; expected-error @below {{inline asm}}
  call void asm "nop", ""()
  ; expected-error @below {{x86_fp80}}
  %long = load x86_fp80, ptr %p
  ; expected-error @below {{atomicrmw fadd}}
  %old = atomicrmw fadd ptr %p, double 1.0 seq_cst
  ; expected-error @below {{LLVM 22 has dropped}}
  store i1 icmp ne (ptr @f, ptr null), ptr %p
  ; expected-error @below {{cleanuppad}}
  %pad = cleanuppad within none []
  ; expected-error @below {{operand bundles}}
  call void @f(<4 x i32> %v, ptr %p) [ "deopt"() ]
  ; expected-error @below {{coro.begin.custom.abi}}
  %h = call ptr @llvm.coro.begin.custom.abi(token none, ptr null, i32 0)
  ret void
}

; expected-error @below {{ifunc}}
@chosen = ifunc void (), ptr @f
