// Mistakes in the operations that mlir-translate --import-llvm writes.
// expected-error @below {{no function or global of that name}}
llvm.mlir.global_ctors ctors = [@missing], priorities = [1 : i32], data = [#llvm.zero]

// -----
llvm.func @f()
// expected-error @below {{a function, a priority and data for each entry}}
llvm.mlir.global_dtors dtors = [@f, @f], priorities = [1 : i32], data = [#llvm.zero]

// -----
// expected-error @below {{does not give the bytes}}
llvm.mlir.global @table(dense<"0x010002"> : tensor<2xi16>) : !llvm.array<2 x i16>

// -----
// expected-error @below {{needs a region}}
llvm.mlir.alias @a : i32 {}

// -----
llvm.func @f(%v: vector<2xi32>, %x: i32) {
  // expected-error @below {{-1 or that of a lane}}
  %0 = llvm.shufflevector %v, %v [0, 4] : vector<2xi32>
  // expected-error @below {{one `i1` for each lane}}
  %1 = "llvm.icmp"(%v, %v) <{predicate = 0 : i64}> : (vector<2xi32>, vector<2xi32>) -> i1
  // expected-error @below {{must be a vector}}
  %2 = "llvm.intr.vector.reduce.add"(%x) : (i32) -> i32
  llvm.return
}

// -----
llvm.func @f(%p: !llvm.ptr, %x: i32) {
  // expected-error @below {{the same number of lanes}}
  %0 = llvm.getelementptr %p[%x] : (!llvm.ptr, i32) -> vector<2x!llvm.ptr>, i8
  llvm.return
}
