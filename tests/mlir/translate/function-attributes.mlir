// The result has the attributes, conventions and flags that mlir-translate 22 gives.
llvm.func @reads(i8 {llvm.range = #llvm.constant_range<i8, -200, 0x70>}, i8 {llvm.range = #llvm.constant_range<i8, -1, -1>}) attributes {
  memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = write, errnoMem = none, targetMem0 = none, targetMem1 = read>,
  uwtable_kind = #llvm.uwtableKind<sync>, frame_pointer = #llvm.framePointerKind<"non-leaf">,
  target_features = #llvm.target_features<["+a", "-b"]>, target_cpu = "only for a definition"}

llvm.func x86_stdcallcc @tuned() attributes {
  vscale_range = #llvm.vscale_range<minRange = 2 : i32, maxRange = 16 : i32>, uwtable_kind = #llvm.uwtableKind<none>,
  target_cpu = "later", passthrough = [["target-cpu", "earlier"]], no_nans_fp_math = true,
  arm_streaming, arm_locally_streaming, arm_in_za} {
  llvm.return
}

llvm.func cc_10 @allocates(i64, i64) -> !llvm.ptr attributes {passthrough = [
  ["allocsize", "1"], ["allockind", "41"], ["memory", "0xC"], ["uwtable", "2"], ["alignstack", "020"], ["key", ""]]}

llvm.func spir_funccc @calls(%p: !llvm.ptr, %n: i32, %v: vector<2xf32>) {
  llvm.call tail %p(%n) {no_unwind, will_return, memory_effects = #llvm.memory_effects<other = read, argMem = read, inaccessibleMem = read, errnoMem = read, targetMem0 = read, targetMem1 = read>} : !llvm.ptr, (i32 {llvm.nofree}) -> ()
  "llvm.intr.memcpy"(%p, %p, %n) <{arg_attrs = [{llvm.align = 8 : i64}, {}, {}], isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  %root = llvm.intr.sqrt(%v) {fastmathFlags = #llvm.fastmath<nnan>} : (vector<2xf32>) -> vector<2xf32>
  %sum = llvm.add %n, %n {isExact} : i32
  %old = "llvm.atomicrmw"(%p, %v) <{bin_op = 13 : i64, ordering = 4 : i64}> : (!llvm.ptr, vector<2xf32>) -> vector<2xf32>
  llvm.return
}

func.func @converted(%x: i32 {llvm.signext}) -> (i32 {llvm.noundef}) attributes {llvm.readnone, CConv = #llvm.cconv<fastcc>} {
  %y = call @converted(%x) {CConv = #llvm.cconv<fastcc>, no_inline, arg_attrs = [{llvm.signext}], res_attrs = [{llvm.noundef}]} : (i32) -> i32
  return %y : i32
}
