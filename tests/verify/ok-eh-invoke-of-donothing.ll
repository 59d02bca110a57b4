; The one intrinsic that cannot throw and may yet be invoked. The last line is a summary of ThinLTO.
declare i32 @personality(...)
declare void @llvm.donothing()

define void @f() personality ptr @personality {
  invoke void @llvm.donothing() to label %out unwind label %pad
out:
  ret void
pad:
  %exception = landingpad { ptr, i32 } cleanup
  ret void
}

^0 = module: (path: "", hash: (0, 0, 0, 0, 0))
