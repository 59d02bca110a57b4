define void @f(ptr %p, i1 %c, float %x) {
  %a = load <2 x i8>, ptr %p, !range !{i8 -4, i8 -2, i8 1, i8 2, i8 4, i8 -128}
  %b = call i1 %p(), !range !{i1 true, i1 false}, !prof !{!"branch_weights", i32 7}
  %d = load ptr, ptr %p, !nonnull !{}, !align !0, !dereferenceable !0
  ; The text has lost this node.
  %e = load i32, ptr %p, !range !9
  %f = fdiv float %x, %x, !fpmath !{float 2.5}
  br i1 %c, label %end, label %end, !prof !{!"branch_weights", !"expected", i32 2000, i32 1}
end:
  ret void
}

!0 = !{i64 8}
