@next = global ptr getelementptr inbounds nuw (i8, ptr @next, i64 1)

define void @f(i32 %n, float %x, ptr %p, i1 %c) {
entry:
  %a = shl nuw nsw i32 %n, 1
  %b = ashr exact i32 %n, 2
  %d = or disjoint i32 %n, 2
  %e = uitofp nneg i32 %n to float
  %f = icmp samesign ult i32 %n, 1
  %g = getelementptr nusw nuw i8, ptr %p, i32 1
  %h = trunc nsw i32 %n to i8
  %i = cmpxchg weak volatile ptr %p, i32 1, i32 2 seq_cst seq_cst
  %j = fpext contract float %x to double
  %k = select nnan i1 %c, float %x, float 0.0
  %l = call fast { <2 x float>, <2 x float> } %p()
  %m = call nsz [2 x [2 x half]] %p()
  br label %next
next:
  %o = phi ninf float [ %x, %entry ]
  ret void
}
