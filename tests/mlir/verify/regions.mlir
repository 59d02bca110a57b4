func.func @f() {
  // expected-error @below {{terminator}}
  %0 = arith.constant 0 : i32
}
// -----
func.func @f(%c: i1) -> i32 {
  cf.cond_br %c, ^a, ^b
^a:
  %x = arith.constant 1 : i32
  cf.br ^b
^b:
  // expected-error @below {{dominate}}
  return %x : i32
}
// -----
func.func @f(%x: i32) {
  // expected-error @below {{arguments of `^next`}}
  cf.br ^next(%x : i32)
^next(%y: i64):
  return
}
// -----
func.func @f(%x: i32) -> i64 {
  // expected-error @below {{must return}}
  return %x : i32
}
// -----
func.func @f(%c: i1) {
  scf.if %c {
    // expected-error @below {{expects `scf.yield`}}
    func.return
  }
  return
}
// -----
func.func @f(%c: i1, %x: i32) {
  // expected-error @below {{`else` region}}
  %0 = scf.if %c -> i32 {
    scf.yield %x : i32
  }
  return
}
// -----
func.func @f(%i: index, %x: i32) {
  %0 = scf.for %k = %i to %i step %i iter_args(%a = %x) -> i32 {
    // expected-error @below {{scf.yield}}
    scf.yield %k : index
  }
  return
}
// -----
func.func @f(%i: index) {
  // expected-error @below {{duplicate case}}
  scf.index_switch %i case 1 { scf.yield } case 1 { scf.yield } default { }
  return
}
// -----
// A use may be written before its definition, and anything goes where control cannot get.
func.func @f() -> i32 {
  cf.br ^define
^use:
  return %x : i32
^define:
  %x = arith.constant 1 : i32
  cf.br ^use
^never:
  %a = arith.index_cast %b : index to i64
  %b = arith.index_cast %a : i64 to index
  cf.br ^never
}
