target triple = "x86_64-pc-linux-gnu"

; kept: module asm ".symver old, old@V1"
module asm ".symver old, old@V1"

%unknown = type opaque

; kept: $group = comdat nodeduplicate
$group = comdat nodeduplicate
$inline = comdat any

; An unused member of a comdat stays as long as the others.
; kept: @guard = linkonce_odr global i64 0, comdat($inline)
@guard = linkonce_odr global i64 0, comdat($inline)
; kept: @inline = weak_odr hidden thread_local (initialexec) global i32 0, comdat, align 64
@inline = weak_odr hidden thread_local(initialexec) global i32 0, comdat, align 64
; kept: externally_initialized global i8 0, comdat($group), code_model "large", no_sanitize_address
@group.member = externally_initialized global i8 0, code_model "large", no_sanitize_address, comdat($group)
; kept: ptr dso_local_equivalent @old
@relative = constant i64 sub (i64 ptrtoint (ptr dso_local_equivalent @old to i64), i64 ptrtoint (ptr @relative to i64))

; kept: gc "shadow-stack" prefix i32 7 prologue i8 -112
define void @old() gc "shadow-stack" prefix i32 7 prologue i8 144 {
  ret void
}

; kept: define win64cc void @returns(ptr sret(%unknown)
define win64cc void @returns(ptr sret(%unknown) %out) {
  ret void
}

; kept: define coldcc void @numbered()
define cc 9 void @numbered() {
  ret void
}

; kept: musttail call void (ptr, ...) @forwards(ptr %p, ...)
define void @forwards(ptr %p, ...) {
  musttail call void (ptr, ...) @forwards(ptr %p, ...)
  ret void
}

define internal <8 x i32> @wide(ptr %p) "target-features"="+sse2,+avx2" {
  %v = load <8 x i32>, ptr %p
  %sum = call <8 x i32> @llvm.x86.avx2.phadd.d(<8 x i32> %v, <8 x i32> %v)
  store <8 x i32> %sum, ptr %p
  ret <8 x i32> %sum
}

define double @various(ptr %p, double %x) "target-features"="+sse2" {
  ; kept: call <8 x i32> @wide(
  call <8 x i32> @wide(ptr %p)
  ; kept: va_arg ptr %p, i32
  %next = va_arg ptr %p, i32
  ; kept: atomicrmw volatile fadd ptr %p, double %x monotonic, align 8
  %old = atomicrmw volatile fadd ptr %p, double %x monotonic
  ; kept: [ "kcfi"(i32 12) ]
  call void %p(i32 %next) [ "kcfi"(i32 12) ]
  ; kept: (metadata !{!"rsp"})
  %stack = call i64 @llvm.read_register.i64(metadata !2)
  ; kept: asm sideeffect alignstack inteldialect "mov eax, 1\0A", "~{eax}"()
  call void asm sideeffect alignstack inteldialect "mov eax, 1\0A", "~{eax}"()
  ret double %old
}

; kept: metadata !"round.dynamic"
define x86_fp80 @strict(x86_fp80 %x) strictfp {
  %y = call x86_fp80 @llvm.experimental.constrained.fadd.f80(x86_fp80 %x, x86_fp80 %x, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ; kept: @llvm.fabs.f80(
  %z = call x86_fp80 @llvm.fabs.f80(x86_fp80 %y) strictfp
  ret x86_fp80 %z
}

; kept: !{i32 8, !"PIC Level", i32 2}
!llvm.module.flags = !{!0, !1}
!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !{!"rsp"}
