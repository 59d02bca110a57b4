func.func @f(%x: f32) {
  // expected-error @below {{an integer or an index}}
  %0 = arith.addi %x, %x : f32
  return
}
// -----
func.func @f(%x: i32) {
  // expected-error @below {{wider}}
  %0 = arith.extsi %x : i32 to i8
  return
}
// -----
func.func @f(%x: index) {
  // expected-error @below {{an integer}}
  %0 = llvm.add %x, %x : index
  return
}
// -----
func.func @f(%m: memref<2x2xf32>, %i: index) {
  // expected-error @below {{rank}}
  %0 = memref.load %m[%i] : memref<2x2xf32>
  // expected-error @below {{dynamic dimension}}
  %1 = memref.alloc() : memref<?xf32>
  // expected-error @below {{compatible}}
  %2 = memref.cast %m : memref<2x2xf32> to memref<3x?xf32>
  return
}
// -----
func.func @f(%m: memref<2xf64>, %x: f32) {
  // expected-error @below {{must be `f64`}}
  linalg.fill ins(%x : f32) outs(%m : memref<2xf64>)
  return
}
// -----
func.func @f(%x: i32) {
  // expected-error @below {{`@g`}}
  call @g() : () -> ()
  // expected-error @below {{callee's arguments}}
  call @f() : () -> ()
  // expected-error @below {{is a `func.func`}}
  llvm.call @f(%x) : (i32) -> ()
  return
}
// -----
llvm.func @f(%s: !llvm.struct<(i32)>) {
  // expected-error @below {{position}}
  %0 = llvm.extractvalue %s[1] : !llvm.struct<(i32)>
  llvm.return
}
// -----
func.func @f(%x: i32) {
  // expected-error @below {{async token or an async value}}
  async.await %x : i32
  return
}
// -----
func.func @f(%x: i32) {
  // expected-error @below {{async.yield}}
  %t, %v = async.execute -> !async.value<i64> {
    async.yield %x : i32
  }
  return
}
// -----
// expected-error @below {{at most one async token}}
async.func private @f() -> (!async.value<i32>, !async.token)
// -----
func.func @f(%t: !async.token) {
  // expected-error @below {{positive}}
  async.runtime.add_ref %t {count = 0 : i64} : !async.token
  return
}
// -----
func.func @views(%m: memref<4x6xf32>, %i: index) {
  // expected-error @below {{layout}}
  %0 = memref.subview %m[%i, 0] [2, 6] [1, 1] : memref<4x6xf32> to memref<2x6xf32>
  // expected-error @below {{sizes}}
  %1 = memref.subview %m[0, 0] [2, 6] [1, 1] : memref<4x6xf32> to memref<6xf32>
  // expected-error @below {{offset}}
  %2 = memref.subview %m[0] [2] [1] : memref<4x6xf32> to memref<2xf32>
  // expected-error @below {{compatible}}
  %3 = memref.cast %m : memref<4x6xf32> to memref<4x6xf32, strided<[1, 4]>>
  return
}
// -----
func.func @reductions(%n: index) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    // expected-error @below {{do not match}}
    scf.reduce
  }
  return
}
