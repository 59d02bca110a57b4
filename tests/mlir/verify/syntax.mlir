func.func @unknown(%x: f32) {
  // expected-error @below {{operation `math.sqrt`}}
  %0 = math.sqrt %x : f32
  return
}
func.func @goes_on_after_an_error() {
  // expected-error @below {{`%nothing` is not defined}}
  vector.print %nothing : i32
  // expected-error @below {{no block `^nowhere`}}
  cf.br ^nowhere
}
// -----
func.func @f(%x: i32) {
  // expected-error @below {{`%x` is defined twice}}
  %x = arith.constant 1 : i32
  return
}
// -----
func.func @f(%x: i32) {
  // expected-error @below {{expects the type `i64`}}
  %y = arith.addi %x, %x : i64
  return
}
// -----
func.func @f() {
  // expected-error @below {{not a value of type `f32`}}
  %y = arith.constant 1 : f32
  return
}
// -----
func.func @f() {
  // expected-error @below {{not a value of type `i8`}}
  %y = arith.constant 256 : i8
  return
}
// -----
func.func @f(%x: i32) {
  // expected-error @below {{has 1 result, but names 2}}
  %y:2 = arith.addi %x, %x : i32
  return
}
// -----
func.func @f(%x: i32) {
  // expected-error @below {{predicate}}
  %y = arith.cmpi olt, %x, %x : i32
  return
}
// -----
// expected-error @below {{alias `!missing`}}
func.func private @f(!missing)
// -----
// expected-error @below {{shape}}
memref.global @g : memref<3xi32> = dense<[1, 2]>
// -----
func.func private @f()
// expected-error @below {{`@f` is defined twice}}
llvm.func @f()
// -----
func.func @f(%x: i32) {
  // expected-error @below {{cannot have 1 operand}}
  %y = "arith.addi"(%x) : (i32) -> i32
  return
}
// -----
func.func @f() {
  // expected-error @below {{attribute `callee`}}
  "func.call"() : () -> ()
  return
}
