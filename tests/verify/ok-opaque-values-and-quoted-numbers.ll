%handle = type opaque

declare %handle @open()
declare void @close({ %handle })

define { %handle } @pass({ %handle } %a, { %handle } %b, i1 %first) {
  %chosen = select i1 %first, { %handle } %a, { %handle } %b
  call void @close({ %handle } %chosen)
  ret { %handle } %chosen
}

define i32 @quoted(i32 %0) {
  %2 = add i32 %0, 1
  br label %"2"
"2":
  %"0" = add i32 %2, %0
  ret i32 %"0"
}

!llvm.module.flags = !{!0, !1, !2}
!0 = !{i32 2, !"version", [2 x i32] [i32 14, i32 0]}
!1 = !{i32 1, !"size", i32 4}
!2 = !{i32 3, !"size", !{!"size", i32 4}}
