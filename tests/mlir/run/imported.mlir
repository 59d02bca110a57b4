// As mlir-translate --import-llvm writes vectors, a long table, intrinsics and hints.
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<64> : vector<4xi64>, i1 = dense<8> : vector<2xi64>, i8 = dense<8> : vector<2xi64>, i16 = dense<16> : vector<2xi64>, i32 = dense<32> : vector<2xi64>, i64 = dense<[32, 64]> : vector<2xi64>, f16 = dense<16> : vector<2xi64>, f64 = dense<64> : vector<2xi64>, f128 = dense<128> : vector<2xi64>, "dlti.endianness" = "little">, llvm.module_asm = [], llvm.target_triple = ""} {
  llvm.mlir.global external constant @format("%d %d %d %d\0A\00") {addr_space = 0 : i32}
  llvm.mlir.global external constant @squares(dense<"0x0000010004000900100019002400310040005100640079009000A900C400E10000012101440169019001B901E401110240027102A402D902100349038403C103000441048404C90410055905A405F10540069106E40639079007E9074408A10800096109C409290A900AF90A640BD10B400CB10C240D990D100E890E040F810F0010811004118911101299122413B1134014D1146415F91590162917C41761180019A119441AE91A901B391CE41C911D401EF11EA41F59201021C921842241230024C124842549261027D927A4287129"> : tensor<104xi16>) {addr_space = 0 : i32} : !llvm.array<104 x i16>
  llvm.mlir.global external @lanes(dense<[1, -2, 3, -4]> : vector<4xi32>) {addr_space = 0 : i32} : vector<4xi32>
  llvm.func @printf(!llvm.ptr, ...) -> i32
  llvm.func @show(%arg0: vector<4xi32>) {
    %0 = llvm.mlir.constant(0 : i32) : i32
    %1 = llvm.mlir.constant(1 : i64) : i64
    %2 = llvm.mlir.addressof @format : !llvm.ptr
    %3 = llvm.extractelement %arg0[%0 : i32] : vector<4xi32>
    %4 = llvm.extractelement %arg0[%1 : i64] : vector<4xi32>
    %5 = "llvm.intr.vector.reduce.add"(%arg0) : (vector<4xi32>) -> i32
    %6 = "llvm.intr.vector.reduce.umin"(%arg0) : (vector<4xi32>) -> i32
    %7 = llvm.call @printf(%2, %3, %4, %5, %6) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32, i32, i32, i32) -> i32
    llvm.return
  }
  llvm.func @main() -> i32 {
    %0 = llvm.mlir.addressof @lanes : !llvm.ptr
    %1 = llvm.mlir.constant(0 : i32) : i32
    %2 = llvm.mlir.constant(dense<0> : vector<4xi32>) : vector<4xi32>
    %3 = llvm.mlir.constant(false) : i1
    %4 = llvm.mlir.constant(true) : i1
    %5 = llvm.mlir.constant(dense<[true, true, true, false]> : vector<4xi1>) : vector<4xi1>
    %6 = llvm.mlir.poison : i32
    %7 = llvm.mlir.constant(9 : i32) : i32
    %8 = llvm.mlir.undef : vector<4xi32>
    %9 = llvm.mlir.constant(0 : i32) : i32
    %10 = llvm.insertelement %6, %8[%9 : i32] : vector<4xi32>
    %11 = llvm.mlir.constant(1 : i32) : i32
    %12 = llvm.insertelement %7, %10[%11 : i32] : vector<4xi32>
    %13 = llvm.mlir.constant(2 : i32) : i32
    %14 = llvm.insertelement %6, %12[%13 : i32] : vector<4xi32>
    %15 = llvm.mlir.constant(3 : i32) : i32
    %16 = llvm.insertelement %6, %14[%15 : i32] : vector<4xi32>
    %17 = llvm.mlir.constant(7 : i32) : i32
    %18 = llvm.mlir.constant(2 : i32) : i32
    %19 = llvm.mlir.addressof @squares : !llvm.ptr
    %20 = llvm.mlir.constant(dense<-1> : vector<4xi16>) : vector<4xi16>
    %21 = llvm.mlir.constant(5.000000e-01 : f64) : f64
    %22 = llvm.mlir.constant(1 : i64) : i64
    %23 = llvm.mlir.constant(5 : i64) : i64
    %24 = llvm.mlir.constant(4 : i64) : i64
    %25 = llvm.mlir.constant(102 : i64) : i64
    %26 = llvm.getelementptr %19[%25] : (!llvm.ptr, i64) -> !llvm.ptr, i16
    %27 = llvm.mlir.addressof @format : !llvm.ptr
    %28 = llvm.load %0 {alignment = 16 : i64} : !llvm.ptr -> vector<4xi32>
    %29 = llvm.icmp "slt" %28, %2 : vector<4xi32>
    %30 = llvm.xor %29, %5 : vector<4xi1>
    %31 = llvm.shufflevector %28, %16 [3, 5, -1, 0] : vector<4xi32>
    %32 = llvm.insertelement %17, %31[%18 : i32] : vector<4xi32>
    %33 = llvm.select %30, %32, %28 : vector<4xi1>, vector<4xi32>
    llvm.call @show(%33) : (vector<4xi32>) -> ()
    %34 = "llvm.intr.abs"(%33) <{is_int_min_poison = false}> : (vector<4xi32>) -> vector<4xi32>
    %35 = llvm.getelementptr %19[%34] : (!llvm.ptr, vector<4xi32>) -> vector<4x!llvm.ptr>, i16
    %36 = llvm.intr.masked.gather %35, %30, %20 {alignment = 2 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>, vector<4xi16>) -> vector<4xi16>
    %37 = llvm.sext %36 : vector<4xi16> to vector<4xi32>
    llvm.intr.masked.store %37, %0, %30 {alignment = 4 : i32} : vector<4xi32>, vector<4xi1> into !llvm.ptr
    %38 = llvm.load %0 {alignment = 16 : i64} : !llvm.ptr -> vector<4xi32>
    llvm.call @show(%38) : (vector<4xi32>) -> ()
    %39 = llvm.sitofp %38 : vector<4xi32> to vector<4xf64>
    %40 = "llvm.intr.vector.reduce.fadd"(%21, %39) <{fastmathFlags = #llvm.fastmath<none>}> : (f64, vector<4xf64>) -> f64
    %41 = llvm.intr.ldexp(%40, %18) : (f64, i32) -> f64
    %42 = llvm.intr.lround(%41) : (f64) -> i64
    %43 = "llvm.intr.is.fpclass"(%40) <{bit = 256 : i32}> : (f64) -> i1
    %44 = llvm.intr.expect.with.probability %42, %22, 5.000000e-01 : i64
    %45 = llvm.intr.scmp(%23, %44) : (i64, i64) -> i32
    %46 = llvm.intr.invariant.start 16, %0 : !llvm.ptr
    "llvm.intr.prefetch"(%0) <{cache = 1 : i32, hint = 3 : i32, rw = 0 : i32}> : (!llvm.ptr) -> ()
    llvm.intr.assume %4 ["align"(%0, %24 : !llvm.ptr, i64)] : i1
    llvm.intr.invariant.end %46, 16, %0 : !llvm.ptr
    "llvm.intr.memcpy.inline"(%0, %26) <{isVolatile = false, len = 2 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()
    %47 = llvm.load %0 {alignment = 4 : i64} : !llvm.ptr -> i32
    %48 = llvm.trunc %44 : i64 to i32
    %49 = llvm.zext %43 : i1 to i32
    %50 = llvm.call @printf(%27, %48, %49, %45, %47) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32, i32, i32, i32) -> i32
    llvm.return %1 : i32
  }
}
