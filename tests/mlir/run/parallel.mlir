// scf.parallel, with and without reductions, and with awaits in a task.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %table = memref.alloca() : memref<5x5xindex>
  scf.parallel (%i, %j) = (%c0, %c0) to (%c5, %c5) step (%c1, %c1) {
    %product = arith.muli %i, %j : index
    memref.store %product, %table[%i, %j] : memref<5x5xindex>
  }

  %sum, %most = scf.parallel (%i, %j) = (%c1, %c0) to (%c5, %c5) step (%c1, %c2) init (%c0, %c1) -> (index, index) {
    %x = memref.load %table[%i, %j] : memref<5x5xindex>
    scf.reduce(%x, %x : index, index) {
    ^bb0(%a: index, %b: index):
      %both = arith.addi %a, %b : index
      scf.reduce.return %both : index
    }, {
    ^bb0(%a: index, %b: index):
      %is_less = arith.cmpi ult, %a, %b : index
      %larger = scf.if %is_less -> index { scf.yield %b : index } else { scf.yield %a : index }
      scf.reduce.return %larger : index
    }
  }
  vector.print %sum : index
  vector.print %most : index

  %done, %total = async.execute -> !async.value<index> {
    %squares = scf.parallel (%i) = (%c0) to (%c5) step (%c1) init (%c0) -> index {
      %token, %later = async.execute -> !async.value<index> {
        %x = memref.load %table[%i, %i] : memref<5x5xindex>
        async.yield %x : index
      }
      %square = async.await %later : !async.value<index>
      scf.reduce(%square : index) {
      ^bb0(%a: index, %b: index):
        %both = arith.addi %a, %b : index
        scf.reduce.return %both : index
      }
    }
    async.yield %squares : index
  }
  %result = async.await %total : !async.value<index>
  vector.print %result : index

  // MLIR 16's spelling, in a loop that never runs.
  %none = scf.parallel (%i) = (%c2) to (%c2) step (%c1) init (%c5) -> index {
    scf.reduce(%i) : index {
    ^bb0(%a: index, %b: index):
      scf.reduce.return %b : index
    }
    scf.yield
  }
  vector.print %none : index
  return
}
