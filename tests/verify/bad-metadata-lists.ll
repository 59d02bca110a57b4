define void @f(ptr %p) {
  ; expected-error @below {{takes a list of other nodes}}
  %a = load i8, ptr %p, !noalias !1
  ; expected-error @below {{at least one string}}
  %b = load i8, ptr %p, !annotation !{}
  ; expected-error @below {{not for `add`}}
  %c = add i8 %a, %b, !mmra !{}
  ret void
}

; expected-error @below {{entry 2 of `!llvm.ident` must hold one string}}
!llvm.ident = !{!1, !0}
; expected-error @below {{sets the flag `"size"` again}}
!llvm.module.flags = !{!0, !2}

!0 = !{i32 1, !"size", i32 4}
!1 = !{!"a compiler"}
!2 = !{i32 2, !"size", i32 2}
