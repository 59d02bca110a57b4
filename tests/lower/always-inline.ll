; passes: always-inline
; At an invoke, the callee's call becomes an invoke, its landingpad gains the caller's clause, and its resume jumps.
define i64 @callee() alwaysinline personality ptr @personality {
entry:
  %n = call i64 @make()
  invoke void (...) @use() to label %done unwind label %pad
done:
  ret i64 %n
pad:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
}

define void @recursive() alwaysinline {
entry:
  call void @recursive()
  ret void
}

define void @coroutine() alwaysinline presplitcoroutine {
entry:
  ret void
}

define i64 @caller() personality ptr @personality {
entry:
  call void @coroutine()
  %n = invoke i64 @callee() to label %done unwind label %pad
done:
  ret i64 %n
pad:
  %code = phi i64 [ 7, %entry ]
  %e = landingpad { ptr, i32 } catch ptr null
  call void (...) @use({ ptr, i32 } %e)
  ret i64 %code
}
declare i32 @personality(...)

declare void @use(...)
declare i64 @make()
