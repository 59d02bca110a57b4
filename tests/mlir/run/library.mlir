// What a program leaves to the C library, and what it must keep from it: `exit` still runs the tasks in the queue.
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @fputs(!llvm.ptr, !llvm.ptr) -> i32
llvm.func @malloc(i32) -> !llvm.ptr
llvm.mlir.global external @stdout() : !llvm.ptr
llvm.mlir.global private constant @format("%5.2f|%-4d|%s\0A\00")
llvm.mlir.global private constant @word("word\0A\00")
func.func private @pow(f64, f64) -> f64
func.func private @printNewline()
func.func private @exit(i32)
func.func private @size_of(memref<?xf32>) -> index attributes {llvm.emit_c_interface}

llvm.func @_mlir_ciface_size_of(%descriptor: !llvm.ptr) -> i64 {
  %field = llvm.getelementptr %descriptor[0, 3] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(ptr, ptr, i64, i64)>
  %size = llvm.load %field : !llvm.ptr -> i64
  llvm.return %size : i64
}

func.func @main() {
  %c3 = arith.constant 3 : index
  %two = arith.constant 2.0 : f64
  %zero = arith.constant 0 : i32
  %format = llvm.mlir.addressof @format : !llvm.ptr
  %word = llvm.mlir.addressof @word : !llvm.ptr
  %four = call @pow(%two, %two) : (f64, f64) -> f64
  %written = llvm.call @printf(%format, %four, %zero, %word) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f64, i32, !llvm.ptr) -> i32
  %variable = llvm.mlir.addressof @stdout : !llvm.ptr
  %stream = llvm.load %variable : !llvm.ptr -> !llvm.ptr
  %status = llvm.call @fputs(%word, %stream) : (!llvm.ptr, !llvm.ptr) -> i32

  %row = memref.alloc(%c3) : memref<?xf32>
  %size = call @size_of(%row) : (memref<?xf32>) -> index
  %half = arith.constant 0.5 : f32
  linalg.fill ins(%half : f32) outs(%row : memref<?xf32>)
  %c0 = arith.constant 0 : index
  %more = arith.constant 1.5 : f32
  %old = memref.atomic_rmw maximumf %more, %row[%c0] : (f32, memref<?xf32>) -> f32
  %new = memref.load %row[%c0] : memref<?xf32>
  %late = async.execute {
    vector.print %size : index punctuation <comma>
    vector.print %new : f32 punctuation <no_punctuation>
    %newline = func.constant @printNewline : () -> ()
    func.call_indirect %newline() : () -> ()
    async.yield
  }
  call @exit(%zero) : (i32) -> ()
  vector.print str "never\n"
  return
}
