// `@is_odd` promises to clear the upper bits of its result. Its caller
// relies on that and reads a whole register, as C code may.

llvm.func @printI64(i64)
llvm.func @printNewline()

llvm.func @is_odd(%n: i32) -> (i1 {llvm.zeroext}) {
  %bit = llvm.trunc %n : i32 to i1
  llvm.return %bit : i1
}

llvm.func @main() {
  %n = llvm.mlir.constant(42 : i32) : i32
  %callee = llvm.mlir.addressof @is_odd : !llvm.ptr
  %register = llvm.call %callee(%n) : !llvm.ptr, (i32) -> i32
  %wide = llvm.zext %register : i32 to i64
  llvm.call @printI64(%wide) : (i64) -> ()
  llvm.call @printNewline() : () -> ()
  llvm.return
}
