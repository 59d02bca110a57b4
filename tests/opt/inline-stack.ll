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

; It may gain 32 bytes, which is room for one.
define void @recursive() {
  call void @small()
  call void @small()
  call void @recursive()
  ret void
}

@table = global ptr @through_pointer
define void @through_pointer(ptr %next) {
  call void @small()
  call void @small()
  call void %next(ptr %next)
  ret void
}

; An alias and `llvm.used` give no indirect call a way to come back here.
@other_name = alias void (ptr), ptr @aliased
@llvm.used = appending global [1 x ptr] [ptr @other_name]
define void @aliased(ptr %next) {
  call void @small()
  call void @small()
  call void %next(ptr %next)
  ret void
}
