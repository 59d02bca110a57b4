target datalayout = "e-m:e-p:32:32:32:32-i1:8:32-i64:64-a:0:32-n32:64-S128-Fn32-ni:1:10-A5"

@numbers = global { i32, i8, half, fp128 } { i32 u0xFF, i8 s0x0F, half 0x7FF8000000000000, fp128 0xL01 }
@fixed = alias i8, inttoptr (i32 16 to ptr)

declare riscv_vls_cc(256) void @vectors()
declare amdgpu_cs_chain void @chain()
declare <2 x i1> @llvm.expect.v2i1(<2 x i1>, <2 x i1>)

; 18 is the number of `tailcc`.
define cc 18 void @f(ptr %p, <vscale x 2 x i32> %v, i256 %huge) {
  %local = alloca i8, addrspace("A")
  store i8 0, ptr addrspace(5) %local
  %lane = getelementptr <vscale x 2 x i32>, ptr %p, i256 %huge, i64 1
  %wide = bitcast <vscale x 2 x i32> %v to <vscale x 1 x i64>
  %splat = shufflevector <vscale x 2 x i32> %v, <vscale x 2 x i32> poison, <vscale x 4 x i32> zeroinitializer
  %likely = call <2 x i1> @llvm.expect.v2i1(<2 x i1> zeroinitializer, <2 x i1> zeroinitializer)
  %zeros = call i32 @llvm.cttz.i32(i32 8)
  %left = call i32 @llvm.objectsize.i32.p0(ptr %p, i1 true)
  musttail call tailcc addrspace(0) void %p()
  ret void
  uselistorder ptr %p, { 1, 0 }
}
