; passes: inline
; only the remarks of: inline

declare void @fill(ptr)

define void @small() {
  %buffer = alloca [32 x i8]
  call void @fill(ptr %buffer)
  ret void
}

define void @large() {
  %buffer = alloca [20000 x i8]
  call void @fill(ptr %buffer)
  ret void
}

define void @plain() {
  call void @small()
  call void @small()
  call void @large()
  ret void
}

; It has room for one.
define void @recursive() {
  call void @small()
  call void @small()
  call void @recursive()
  ret void
}
