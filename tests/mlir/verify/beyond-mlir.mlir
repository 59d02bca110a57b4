// Here the verdict is not MLIR 22's: its verifier passes these, and they go wrong later or are not supported.
llvm.func @f(%e: !llvm.struct<(ptr, i32)>) {
  // expected-warning @below {{no landingpad}}
  llvm.resume %e : !llvm.struct<(ptr, i32)>
}
// -----
// expected-error @below {{power of two}}
llvm.func @f(!llvm.ptr {llvm.align = 3 : i64})
// expected-error @below {{exclude each other}}
llvm.func @g(i8 {llvm.signext, llvm.zeroext})
// -----
func.func @f() {
  // expected-error @below {{presplitcoroutine}}
  %id = async.coro.id
  %handle = async.coro.begin %id
  async.coro.end %handle
  return
}
// -----
// expected-error @below {{the type `f16`}}
func.func private @f(f16)
// expected-error @below {{layout}}
func.func private @g(memref<2xf32, affine_map<(d0) -> (d0 mod 2)>>)
func.func @h(%v: vector<4xi32>) {
  // expected-error @below {{arithmetic on vectors}}
  %0 = arith.addi %v, %v : vector<4xi32>
  return
}
// -----
func.func @f(%x: i32) -> f32 {
  // expected-error @below {{no other undoes}}
  %0 = builtin.unrealized_conversion_cast %x : i32 to f32
  return %0 : f32
}
