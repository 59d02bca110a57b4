target datalayout = "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128"
target triple = "aarch64-unknown-linux-gnu"

; kept: ptr ptrauth (ptr @signed, i32 0, i64 5)
@pointer = global ptr ptrauth (ptr @signed, i32 0, i64 5)

define void @signed(ptr %f) "target-features"="+pauth" {
  ; kept: [ "ptrauth"(i32 0, i64 5) ]
  call void %f() [ "ptrauth"(i32 0, i64 5) ]
  ret void
}

; Nothing of known size is stored here, so neither store makes the other dead.
define aarch64_sve_vector_pcs <vscale x 4 x i32> @scalable(ptr %p, <vscale x 4 x i32> %v) "target-features"="+sve" {
  ; kept: alloca <vscale x 4 x i32>, align 16
  %local = alloca <vscale x 4 x i32>, align 16
  store <vscale x 4 x i32> %v, ptr %local, align 16
  ; kept: store i32 1, ptr %p
  store i32 1, ptr %p
  %old = load <vscale x 4 x i32>, ptr %p, align 16
  store i32 2, ptr %p
  ; kept: getelementptr <vscale x 4 x i32>, ptr %p, i64 1
  %next = getelementptr <vscale x 4 x i32>, ptr %p, i64 1
  ; kept: splat (i32 1)
  %sum = add nsw <vscale x 4 x i32> %old, splat (i32 1)
  %is = icmp slt <vscale x 4 x i32> %sum, %v
  %lane = extractelement <vscale x 4 x i32> %sum, i64 0
  %one = insertelement <vscale x 4 x i32> poison, i32 %lane, i64 0
  %all = shufflevector <vscale x 4 x i32> %one, <vscale x 4 x i32> poison, <vscale x 4 x i32> zeroinitializer
  %chosen = select <vscale x 4 x i1> %is, <vscale x 4 x i32> %all, <vscale x 4 x i32> %v
  ; kept: @llvm.smax.nxv4i32(
  %most = call <vscale x 4 x i32> @llvm.smax.nxv4i32(<vscale x 4 x i32> %chosen, <vscale x 4 x i32> %v)
  store <vscale x 4 x i32> %most, ptr %next, align 16
  ret <vscale x 4 x i32> %most
}

; kept: store target("aarch64.svcount") %count, ptr %p
define void @counter(ptr %p, target("aarch64.svcount") %count) "target-features"="+sve2p1,+sve2,+sve" {
  store target("aarch64.svcount") %count, ptr %p, align 2
  ret void
}
