// Watch convert-func-to-llvm take the memref apart:
// `align` goes to one of its two pointers, and
// `noalias` cannot stay. Then see what the verifier
// says to `llvm.zeroext = true`.

func.func @is_negative(
  %data: memref<4xf32>
    {llvm.align = 16, llvm.noalias},
  %i: index {llvm.noundef}
) -> (i1 {llvm.zeroext}) {
  %zero = arith.constant 0.0 : f32
  %x = memref.load %data[%i] : memref<4xf32>
  %below = arith.cmpf olt, %x, %zero : f32
  return %below : i1
}

func.func @main() {
  %two = arith.constant 2 : index
  %x = arith.constant -1.5 : f32
  %data = memref.alloc() : memref<4xf32>
  linalg.fill ins(%x : f32) outs(%data : memref<4xf32>)
  %below = call @is_negative(%data, %two)
    : (memref<4xf32>, index) -> i1
  vector.print %below : i1
  memref.dealloc %data : memref<4xf32>
  return
}
