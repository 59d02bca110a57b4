// Debug information, and a `coro.end` of no type, as mlir-translate --import-llvm writes them.
#file = #llvm.di_file<"count.cpp" in "">
#function = #llvm.di_subprogram<scope = #file, name = "count", file = #file>
#variable = #llvm.di_local_variable<scope = #function, name = "n", file = #file, line = 1, arg = 1>
#label = #llvm.di_label<scope = #function, name = "again", file = #file, line = 2>
#domain = #llvm.alias_scope_domain<id = distinct[0]<>>
#scope = #llvm.alias_scope<id = distinct[1]<>, domain = #domain>
llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)
llvm.func @printI64(i64)
llvm.func @printNewline()
llvm.func @count(%n: i64) -> !llvm.ptr attributes {passthrough = ["presplitcoroutine"]} {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %false = llvm.mlir.constant(false) : i1
  %null = llvm.mlir.zero : !llvm.ptr
  %none = llvm.mlir.none : !llvm.token
  llvm.intr.dbg.value #variable = %n : i64
  %id = llvm.intr.coro.id %zero, %null, %null, %null : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.token
  %size = llvm.intr.coro.size : i64
  %memory = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  %handle = llvm.intr.coro.begin %id, %memory : (!llvm.token, !llvm.ptr) -> !llvm.ptr
  llvm.intr.dbg.declare #variable #llvm.di_expression<[DW_OP_plus_uconst(16)]> = %handle : !llvm.ptr
  llvm.intr.experimental.noalias.scope.decl #scope
  %how = llvm.intr.coro.suspend %none, %false : i8
  llvm.switch %how : i8, ^end [0: ^resume, 1: ^cleanup]
^resume:
  llvm.intr.dbg.label #label
  llvm.call @printI64(%n) : (i64) -> ()
  llvm.call @printNewline() : () -> ()
  llvm.br ^cleanup
^cleanup:
  %frame = llvm.intr.coro.free %id, %handle : (!llvm.token, !llvm.ptr) -> !llvm.ptr
  llvm.call @free(%frame) : (!llvm.ptr) -> ()
  llvm.br ^end
^end:
  %nothing = llvm.intr.coro.end %handle, %false, %none : (!llvm.ptr, i1, !llvm.token) -> !llvm.void
  llvm.return %handle : !llvm.ptr
}
llvm.func @main() {
  %n = llvm.mlir.constant(42 : i64) : i64
  %handle = llvm.call @count(%n) : (i64) -> !llvm.ptr
  llvm.intr.coro.resume %handle : !llvm.ptr
  llvm.return
}
