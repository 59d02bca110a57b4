// Globals, the stack, copies, dynamic shapes and unranked memrefs.
memref.global "private" constant @table : memref<2x3xi16> = dense<[[1, 2, 3], [4, 5, 6]]>
memref.global @counter : memref<i64> = dense<40>
memref.global "private" @ones : memref<4xf32> = dense<1.0> {alignment = 64 : i64}
memref.global "private" @scratch : memref<2xindex> = uninitialized

func.func @forget(%m: memref<?x?xi16> {llvm.align = 2 : i64, llvm.noalias}) -> memref<*xi16> attributes {llvm.emit_c_interface} {
  %u = memref.cast %m : memref<?x?xi16> to memref<*xi16>
  return %u : memref<*xi16>
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %table = memref.get_global @table : memref<2x3xi16>
  %copy = memref.alloc(%c2, %c3) {alignment = 64} : memref<?x?xi16>
  memref.copy %table, %copy : memref<2x3xi16> to memref<?x?xi16>
  %u = call @forget(%copy) : (memref<?x?xi16>) -> memref<*xi16>
  %rank = memref.rank %u : memref<*xi16>
  vector.print %rank : index
  scf.for %d = %c0 to %rank step %c1 {
    %a = memref.dim %u, %d : memref<*xi16>
    %b = memref.dim %copy, %d : memref<?x?xi16>
    vector.print %a : index
    vector.print %b : index
  }
  %back = memref.cast %u : memref<*xi16> to memref<2x?xi16>
  %last = memref.load %back[%c1, %c2] : memref<2x?xi16>
  vector.print %last : i16
  memref.dealloc %u : memref<*xi16>

  %counter = memref.get_global @counter : memref<i64>
  %two = arith.constant 2 : i64
  %old = memref.atomic_rmw addi %two, %counter[] : (i64, memref<i64>) -> i64
  %same = memref.atomic_rmw maxs %old, %counter[] : (i64, memref<i64>) -> i64
  vector.print %same : i64

  %cube = memref.alloca(%c3) : memref<2x?x2xf64>
  %ones = memref.get_global @ones : memref<4xf32>
  %one = memref.load %ones[%c3] : memref<4xf32>
  %wide = arith.extf %one : f32 to f64
  linalg.fill ins(%wide : f64) outs(%cube : memref<2x?x2xf64>)
  %corner = memref.load %cube[%c1, %c2, %c1] : memref<2x?x2xf64>
  vector.print %corner : f64

  %scratch = memref.get_global @scratch : memref<2xindex>
  memref.store %c3, %scratch[%c1] : memref<2xindex>
  %nest = memref.alloca() : memref<1xmemref<2xindex>>
  memref.store %scratch, %nest[%c0] : memref<1xmemref<2xindex>>
  %inner = memref.load %nest[%c0] : memref<1xmemref<2xindex>>
  %kept = memref.load %inner[%c1] : memref<2xindex>
  vector.print %kept : index
  return
}
