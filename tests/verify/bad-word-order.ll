%handle = type opaque

; expected-error @below {{only declared, so its value comes from}}
@elsewhere = external global i32 0
; expected-error @below {{no initial value}}
@bare = global i32

declare ptr @g(ptr)
; expected-error @below {{`range` takes an integer type}}
declare void @untyped(i32 range(0, 10))
; expected-error @below {{the value of `dereferenceable`, in brackets}}
declare void @valueless(ptr dereferenceable %p)

define void @calls(ptr %p) {
  ; expected-error @below {{between its type and its name or value}}
  %a = call ptr @g(nonnull ptr %p)
  ; expected-error @below {{between its type and its name or value}}
  %b = call ptr @g(ptr %p nonnull)
  ; expected-error @below {{a result's attributes stand before its type}}
  %c = call ptr nonnull @g(ptr %p)
  ; expected-error @below {{the intrinsic's own type, `i32`, but it is `i64`}}
  %d = call i32 @llvm.ctpop.i32(i64 1)
  ret void
}

define void @accesses(ptr %p) {
  ; expected-error @below {{`relaxed` ordering `monotonic`}}
  %a = load atomic i32, ptr %p relaxed, align 4
  ; expected-error @below {{`store atomic`}}
  store i32 1, ptr %p release, align 4
  ; expected-error @below {{the members of an opaque struct}}
  %b = alloca { %handle }
  ; expected-error @below {{the members of an opaque struct}}
  %handle = call %handle %p()
  ; expected-error @below {{memory cannot hold}}
  store { %handle } undef, ptr %p
  ; expected-error @below {{cannot be an element}}
  %c = alloca [2 x x86_amx]
  ret void
}

define i32 @numbers(i32 %a) {
  %5 = add i32 %a, 1
  ; expected-error @below {{`%2` comes after `%5`}}
  %2 = add i32 %5, 1
  %3 = add i32 %2, 1
  ret i32 %3
}
