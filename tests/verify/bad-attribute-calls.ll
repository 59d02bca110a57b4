; One mistake in each call.
declare void @plain(ptr)
declare void @pure() speculatable
declare void @throws(ptr swifterror)
declare void @in_place(ptr inalloca(i32))
declare void @prepared(ptr preallocated(i32))
declare void @llvm.own(i32 immarg range(i32 0, 4))
declare i64 @llvm.aarch64.ldxr.p0(ptr)
declare ptr @llvm.call.preallocated.arg(token, i32)

define void @calls(ptr %p, i32 %n) {
  %local = alloca [2 x i32]
  %part = getelementptr inbounds i32, ptr %local, i32 1
  ; expected-error @below {{only if its callee is}}
  call void @plain(ptr %p) speculatable
  ; expected-error @below {{only if its callee is}}
  call void @llvm.trap() speculatable
  ; expected-error @below {{`preallocated` as a whole}}
  call void @plain(ptr %p) preallocated(i32)
  ; expected-error @below {{what it makes room for}}
  call ptr @llvm.call.preallocated.arg(token none, i32 0)
  ; expected-error @below {{takes its room from}}
  call void @prepared(ptr %p)
  ; expected-error @below {{only for intrinsics}}
  call void @plain(ptr elementtype(i32) %p)
  ; expected-error @below {{must say what it points to}}
  call i64 @llvm.aarch64.ldxr.p0(ptr %p)
  ; expected-error @below {{only for intrinsics}}
  call void %p(i32 immarg 1)
  ; expected-error @below {{a number that is written out}}
  call void @llvm.own(i32 %n)
  ; expected-error @below {{a number that is written out}}
  call void @llvm.own(i32 undef)
  ; expected-error @below {{a number that is written out}}
  call void @llvm.own(i32 ptrtoint (ptr @plain to i32))
  ; expected-error @below {{at least 0 and below 4}}
  call void @llvm.own(i32 4)
  ; expected-error @below {{must be an `alloca swifterror`}}
  call void @throws(ptr %local)
  ; expected-error @below {{not by a plain `alloca`}}
  call void @in_place(ptr %part)
  ; expected-error @below {{on a variable argument}}
  call void (...) %p(ptr sret(i32) %p)
  ; expected-error @below {{only one parameter}}
  call void (ptr, ...) %p(ptr nest %p, ptr nest %p)
  ; expected-error @below {{must be on the last}}
  call void (...) %p(ptr inalloca(i32) %p, i32 1)
  ; expected-error @below {{the function has 0 parameters}}
  call ptr (...) %p(i32 1) allocsize(0)
  ret void
}
