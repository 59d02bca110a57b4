; Each construct that we leave out is refused by name. A type that nothing uses is not.
%unused = type { i5000 }

; expected-error @below {{other address spaces}}
@shared = addrspace(3) global i32 0

define void @f(ptr %p) {
  ; expected-error @below {{LLVM 22 has dropped}}
  store i1 icmp ne (ptr @f, ptr null), ptr %p
  ; expected-error @below {{operand bundles on `trap`}}
  call void @llvm.trap() [ "deopt"() ]
  ; expected-error @below {{coro.begin.custom.abi}}
  %h = call ptr @llvm.coro.begin.custom.abi(token none, ptr null, i32 0)
  ; expected-error @below {{this node}}
  call i64 @llvm.read_register.i64(metadata !0)
  ret void
}

declare i64 @llvm.read_register.i64(metadata)

!0 = !{!0}
