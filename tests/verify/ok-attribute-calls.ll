; Each is just within a rule that `bad-attribute-calls.ll` breaks.
declare void @plain(ptr)
declare void @pure() speculatable
declare void @throws(ptr swifterror)
declare void @in_place(ptr inalloca(i32))
declare void @prepared(ptr preallocated(i32))
declare void @llvm.own(i32 immarg range(i32 0, 4))
declare i64 @llvm.aarch64.ldxr.p0(ptr)

define void @calls(ptr %p, ptr swifterror %error) {
  %slot = alloca swifterror ptr
  %arguments = alloca inalloca i32
  call void @pure() speculatable
  call i32 @pure() speculatable
  call float @llvm.fabs.f32(float 1.0) speculatable
  ; It says nothing of a call.
  call ptr %p(i64 1, ptr null) jumptable
  call void @plain(ptr %p) builtin "aarch64_zt0_undef"
  call i64 @llvm.aarch64.ldxr.p0(ptr elementtype(i32) %p)
  call void @llvm.own(i32 3)
  call void @llvm.own(i32 add (i32 1, i32 1))
  call void @throws(ptr swifterror %slot)
  call void @throws(ptr %error)
  call void @in_place(ptr inalloca(i32) %arguments)
  call void @in_place(ptr inalloca(i32) %p)
  call void (...) %p(ptr swiftself %p, ptr swiftself %p)
  ret void
}

define void @forwards(ptr preallocated(i32) %p) {
  musttail call void @prepared(ptr preallocated(i32) %p)
  ret void
}
