llvm.func @page(i16 {llvm.signext}, !llvm.ptr {llvm.nocapture, llvm.byval = i64}) -> (!llvm.ptr {llvm.align = 4096 : i64, llvm.noalias})

func.func private @expanded(memref<?xf32> {llvm.align = 64, llvm.noalias, llvm.noundef}, index {llvm.nonnull}) -> (i1 {llvm.zeroext})

llvm.func internal @marked() attributes {no_unwind, passthrough = ["presplitcoroutine", "mine", ["key", "value"]]} {
  llvm.return
}

llvm.func @marked_by_14() attributes {passthrough = [["coroutine.presplit", "0"]]} {
  llvm.return
}
