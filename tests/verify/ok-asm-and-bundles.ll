define void @f(ptr %p, i64 %salt) {
  call { i32, i32 } asm "", "=&r,=*m,={ax},%0,r|m,~{memory}"(ptr elementtype(i8) %p, i32 1, i32 2)
  call void asm "", "=r"()
  call void %p() [ "ptrauth"(i32 0, i64 %salt), "own"(), "own"(ptr %p) ]
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 8), "nonnull"(ptr %p), "ignore"() ]
  callbr void asm "", "!i,r"(i32 1) to label %end [label %end]
end:
  ret void
}
