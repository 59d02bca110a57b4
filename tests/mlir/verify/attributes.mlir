// Each verdict is that of mlir-translate 22 and then LLVM's verifier. MLIR itself gives none of the warnings.

// On a function the dialect is stricter than LLVM is on a call.
// expected-error @below {{`llvm.nofree` describes a pointer}}
llvm.func @a(i32 {llvm.nofree})
// expected-error @below {{`llvm.align` describes a pointer}}
llvm.func @b(vector<2x!llvm.ptr> {llvm.align = 8})
// expected-error @below {{not a valid result attribute}}
llvm.func @c() -> (i32 {llvm.alignstack = 8})
llvm.func @d(%f: !llvm.ptr, %x: i32, %v: vector<2x!llvm.ptr>) {
  llvm.call %f(%x, %v) : !llvm.ptr, (i32 {llvm.nofree, llvm.writeonly}, vector<2x!llvm.ptr> {llvm.align = 8}) -> ()
  // expected-error @below {{`llvm.zeroext` describes an integer}}
  "llvm.intr.memset"(%f, %x, %x) <{arg_attrs = [{llvm.zeroext}, {}, {}], isVolatile = false}> : (!llvm.ptr, i32, i32) -> ()
  llvm.return
}
// -----
llvm.func @a(vector<2xi8> {llvm.range = #llvm.constant_range<i8, 0, 3>}, !llvm.ptr {llvm.preallocated = i32})
// expected-error @below {{`llvm.range` must be a range}}
llvm.func @b(i32 {llvm.range = 3})
// expected-error @below {{`llvm.range` describes an integer}}
llvm.func @c(f32 {llvm.range = #llvm.constant_range<i32, 0, 9>})
// expected-error @below {{holds an LLVM type}}
llvm.func @d(!llvm.ptr {llvm.byval = index})
// expected-error @below {{`!async.token`, which is a pointer}}
func.func private @e(!async.token {llvm.zeroext})
// -----
// expected-error @below {{one of `none read write readwrite`}}
llvm.func @a() attributes {memory_effects = #llvm.memory_effects<other = odd, argMem = none, inaccessibleMem = none>}
// expected-error @below {{two bounds}}
llvm.func @b() attributes {vscale_range = #llvm.vscale_range<minRange = 1>}
// expected-error @below {{non-leaf}}
llvm.func @c() attributes {frame_pointer = #llvm.framePointerKind<some>}
// expected-error @below {{none sync async}}
llvm.func @d() attributes {uwtable_kind = #llvm.uwtableKind<odd>}
// expected-error @below {{begins with its sign}}
llvm.func @e() attributes {target_features = #llvm.target_features<["sse"]>}
// expected-error @below {{must also have `no_inline`}}
llvm.func @f() attributes {optimize_none, passthrough = ["noinline"]} { llvm.return }
llvm.func @g() attributes {optimize_none, passthrough = ["noinline"]}
// expected-error @below {{linkage, not `internal`}}
func.func private @h() attributes {llvm.linkage = #llvm.linkage<internal>}
// -----
llvm.func @a() attributes {passthrough = [
  ["noinline", ""], ["memory", "read"], "argmemonly",
  // expected-error @below {{does not expect a value}}
  ["cold", "1"],
  // expected-error @below {{expects a value}}
  "alignstack",
  // expected-error @below {{a function has `memory_effects`}}
  "readnone",
  // expected-error @below {{pairs of strings}}
  @a
]}
// -----
// These are found in the translation, and named as they were written.
// expected-error @below {{`llvm.align = 3` is no alignment}}
llvm.func @a(!llvm.ptr {llvm.align = 3})
// expected-error @below {{`no_inline` and `"alwaysinline"` exclude each other}}
llvm.func @b() attributes {no_inline, passthrough = ["alwaysinline"]}
// expected-error @below {{`llvm.returned` parameter is `!llvm.ptr`, but the result is `f64`}}
llvm.func @c(!llvm.ptr {llvm.returned}) -> f64
// expected-error @below {{bounds of this `llvm.range` are equal}}
llvm.func @d(i32 {llvm.range = #llvm.constant_range<i32, 5, 5>})
// expected-error @below {{`denormal_fp_math`}}
llvm.func @e() attributes {denormal_fp_math = "odd"} { llvm.return }
llvm.func @f() attributes {denormal_fp_math = "odd"}
// expected-error @below {{takes a size from parameter 7}}
llvm.func @g(i64) -> !llvm.ptr attributes {passthrough = [["allocsize", "0x7FFFFFFFF"]]}
// -----
// expected-warning @below {{leaves `llvm.immarg` out}}
llvm.func @a(i32 {llvm.immarg, llvm.mine})
// expected-warning @below {{only in a function's `passthrough`}}
llvm.func @b() attributes {noreturn, mine}
// expected-warning @below {{it takes no value}}
llvm.func @c(%f: !llvm.ptr) attributes {no_unwind = false} {
  // expected-warning @below {{`llvm.call` does not take it}}
  llvm.call %f() {passthrough = ["noreturn"]} : !llvm.ptr, () -> ()
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %x: i32, %y: f32) {
  // expected-error @below {{needs an alignment}}
  %0 = llvm.load %p atomic acquire : !llvm.ptr -> i32
  // expected-error @below {{only a number or a pointer}}
  %1 = llvm.load %p atomic acquire {alignment = 8} : !llvm.ptr -> vector<2xi32>
  // expected-error @below {{a floating-point number for `fmax`}}
  %2 = llvm.atomicrmw fmax %p, %x acquire : !llvm.ptr, i32
  // expected-error @below {{some of `none nnan}}
  %3 = llvm.fneg %y {fastmathFlags = #llvm.fastmath<quick>} : f32
  llvm.return
}
// -----
llvm.func @f() {
  // expected-error @below {{not `consume`}}
  llvm.fence consume
  llvm.return
}
