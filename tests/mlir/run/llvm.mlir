// The scalar operations and the common intrinsics of the llvm dialect.
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.mlir.global private unnamed_addr constant @integer("%d\0A\00")
llvm.mlir.global private constant @real("%g\0A\00") {alignment = 1 : i64}
llvm.mlir.global internal thread_local @cell(0 : i32) : i32
llvm.mlir.global internal constant @grid(dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>) : !llvm.array<2 x array<2 x i32>>
llvm.mlir.global internal constant @entry() : !llvm.struct<"entry", (i32, ptr)> {
  %0 = llvm.mlir.undef : !llvm.struct<"entry", (i32, ptr)>
  %1 = llvm.mlir.constant(9 : i32) : i32
  %2 = llvm.mlir.addressof @grid : !llvm.ptr
  %3 = llvm.getelementptr %2[0, 1, 0] : (!llvm.ptr) -> !llvm.ptr, !llvm.array<2 x array<2 x i32>>
  %4 = llvm.insertvalue %1, %0[0] : !llvm.struct<"entry", (i32, ptr)>
  %5 = llvm.insertvalue %3, %4[1] : !llvm.struct<"entry", (i32, ptr)>
  llvm.return %5 : !llvm.struct<"entry", (i32, ptr)>
}

llvm.func internal fastcc @say(%n: i32 {llvm.noundef}) attributes {no_inline} {
  %format = llvm.mlir.addressof @integer : !llvm.ptr
  %0 = llvm.call @printf(%format, %n) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32
  llvm.return
}

llvm.func @show(%x: f64) {
  %format = llvm.mlir.addressof @real : !llvm.ptr
  %0 = llvm.call @printf(%format, %x) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f64) -> i32
  llvm.return
}

llvm.func @integers(%a: i32, %b: i32) {
  %0 = "llvm.intr.abs"(%b) <{is_int_min_poison = false}> : (i32) -> i32
  %1 = "llvm.intr.ctlz"(%0) <{is_zero_poison = false}> : (i32) -> i32
  %2 = llvm.intr.ctpop(%b) : (i32) -> i32
  %3 = llvm.intr.bitreverse(%a) : (i32) -> i32
  %4 = llvm.intr.sadd.sat(%a, %0) : (i32, i32) -> i32
  %5 = llvm.intr.usub.sat(%0, %a) : (i32, i32) -> i32
  %6 = llvm.intr.ssub.sat(%b, %a) : (i32, i32) -> i32
  %7 = "llvm.intr.smul.with.overflow"(%a, %b) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %8 = llvm.extractvalue %7[1] : !llvm.struct<(i32, i1)>
  %9 = llvm.select %8, %1, %2 : i1, i32
  %10 = llvm.intr.fshl(%a, %b, %1) : (i32, i32, i32) -> i32
  %11 = llvm.intr.bswap(%10) : (i32) -> i32
  %12 = llvm.ashr %11, %1 : i32
  %13 = llvm.freeze %12 : i32
  %14 = llvm.shl %2, %9 overflow<nuw> : i32
  llvm.call fastcc @say(%3) : (i32) -> ()
  llvm.call fastcc @say(%4) : (i32) -> ()
  llvm.call fastcc @say(%5) : (i32) -> ()
  llvm.call fastcc @say(%6) : (i32) -> ()
  llvm.call fastcc @say(%9) : (i32) -> ()
  llvm.call fastcc @say(%13) : (i32) -> ()
  llvm.return
}

llvm.func @floats(%x: f64) {
  %three = llvm.mlir.constant(3 : i32) : i32
  %0 = llvm.intr.roundeven(%x) : (f64) -> f64
  %1 = llvm.intr.fma(%x, %x, %0) : (f64, f64, f64) -> f64
  %2 = llvm.intr.powi(%1, %three) : (f64, i32) -> f64
  %3 = llvm.intr.sqrt(%2) : (f64) -> f64
  %4 = llvm.intr.minimum(%3, %2) : (f64, f64) -> f64
  %5 = llvm.fneg %4 {fastmathFlags = #llvm.fastmath<nnan>} : f64
  %6 = llvm.intr.exp(%x) : (f64) -> f64
  %7 = llvm.intr.nearbyint(%6) : (f64) -> f64
  %callee = llvm.mlir.addressof @show : !llvm.ptr
  llvm.call %callee(%5) : !llvm.ptr, (f64) -> ()
  llvm.call tail @show(%7) : (f64) -> ()
  llvm.return
}

llvm.func @memory() {
  %one = llvm.mlir.constant(1 : i32) : i32
  %size = llvm.mlir.constant(16 : index) : i64
  %byte = llvm.mlir.constant(1 : i8) : i8
  %grid = llvm.mlir.addressof @grid : !llvm.ptr
  %local = llvm.alloca %one x !llvm.array<4 x i32> : (i32) -> !llvm.ptr
  llvm.intr.lifetime.start %local : !llvm.ptr
  "llvm.intr.memset"(%local, %byte, %size) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  %0 = llvm.load volatile %local : !llvm.ptr -> i32
  "llvm.intr.memcpy"(%local, %grid, %size) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %second = llvm.getelementptr inbounds|nuw %local[%one] : (!llvm.ptr, i32) -> !llvm.ptr, i32
  %1 = llvm.atomicrmw _xor %second, %0 monotonic : !llvm.ptr, i32
  %2 = llvm.cmpxchg %local, %one, %1 acq_rel monotonic : !llvm.ptr, i32
  llvm.fence seq_cst
  %3 = llvm.load %local atomic acquire {alignment = 4 : i64} : !llvm.ptr -> i32
  %4 = llvm.load %second : !llvm.ptr -> i32
  llvm.intr.lifetime.end %local : !llvm.ptr
  %entry = llvm.mlir.addressof @entry : !llvm.ptr
  %5 = llvm.load %entry : !llvm.ptr -> !llvm.struct<"entry", (i32, ptr)>
  %6 = llvm.extractvalue %5[1] : !llvm.struct<"entry", (i32, ptr)>
  %7 = llvm.load %6 : !llvm.ptr -> i32
  llvm.call fastcc @say(%3) : (i32) -> ()
  llvm.call fastcc @say(%4) : (i32) -> ()
  llvm.switch %7 : i32, ^done(%one : i32) [3: ^done(%7 : i32), -1: ^done(%0 : i32)]
^done(%chosen: i32):
  llvm.call fastcc @say(%chosen) : (i32) -> ()
  llvm.return
}

llvm.func @main() {
  %a = llvm.mlir.constant(2147483600 : i32) : i32
  %b = llvm.mlir.constant(-100 : i32) : i32
  %x = llvm.mlir.constant(2.5 : f64) : f64
  llvm.call @integers(%a, %b) : (i32, i32) -> ()
  llvm.call @floats(%x) : (f64) -> ()
  llvm.call @memory() : () -> ()
  llvm.return
}
