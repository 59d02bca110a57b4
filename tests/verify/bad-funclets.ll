; However many funclets a module has, it draws one error.
define void @f() personality ptr @__CxxFrameHandler3 {
  invoke void @f() to label %done unwind label %dispatch
dispatch:
  ; expected-error @below {{Microsoft's ABI}}
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %pad = catchpad within %switch [ptr null, i32 64, ptr null]
  call void @f() [ "funclet"(token %pad) ]
  catchret from %pad to label %done
done:
  ret void
}

declare i32 @__CxxFrameHandler3(...)
