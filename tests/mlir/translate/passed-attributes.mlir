// MLIR 21 and earlier count errno among the other memory.
llvm.func @older() attributes {memory = #llvm.memory_effects<other = read, argMem = none, inaccessibleMem = none>}

func.func @twinned(%m: memref<f32> {llvm.readonly}, %x: i8 {llvm.zeroext}) -> (i8 {llvm.signext})
    attributes {llvm.emit_c_interface, CConv = #llvm.cconv<coldcc>} {
  return %x : i8
}

func.func @indirect(%f: (memref<f32>, index) -> (), %m: memref<f32>, %i: index) {
  call_indirect %f(%m, %i) {no_unwind, arg_attrs = [{llvm.align = 4}, {llvm.range = #llvm.constant_range<i64, 0, 9>}]} : (memref<f32>, index) -> ()
  return
}

async.func private @task(i8 {llvm.zeroext}) -> (!async.token {llvm.nonnull}) attributes {no_unwind}

func.func @starts(%x: i8) -> !async.token {
  %token = async.call @task(%x) {will_return, arg_attrs = [{llvm.noundef}]} : (i8) -> !async.token
  return %token : !async.token
}
