// Loops that async-parallel-for cuts into tasks. The checksum depends on the order of the iterations.
func.func @mix(%sum: memref<index>, %x: index) {
  %c31 = arith.constant 31 : index
  %prime = arith.constant 1000003 : index
  %old = memref.load %sum[] : memref<index>
  %scaled = arith.muli %old, %c31 : index
  %added = arith.addi %scaled, %x : index
  %new = arith.remui %added, %prime : index
  memref.store %new, %sum[] : memref<index>
  return
}

func.func @show(%sum: memref<index>) {
  %x = memref.load %sum[] : memref<index>
  vector.print %x : index
  return
}

func.func @grid(%sum: memref<index>, %from: index, %to: index) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  %c60 = arith.constant 60 : index
  scf.parallel (%i, %j, %k) = (%from, %c1, %from) to (%to, %c60, %to) step (%c3, %c7, %c1) {
    %ij = arith.muli %i, %j : index
    %x = arith.subi %ij, %k : index
    func.call @mix(%sum, %x) : (memref<index>, index) -> ()
  }
  func.call @show(%sum) : (memref<index>) -> ()
  return
}

// Here the await of the group is a suspend point.
async.func @row(%sum: memref<index>, %to: index) -> !async.token {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.parallel (%i) = (%c0) to (%to) step (%c1) {
    scf.parallel (%j) = (%c0) to (%c2) step (%c1) {
      %x = arith.addi %i, %j : index
      func.call @mix(%sum, %x) : (memref<index>, index) -> ()
    }
  }
  func.call @show(%sum) : (memref<index>) -> ()
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %low = arith.constant -5 : index
  %c2 = arith.constant 2 : index
  %c22 = arith.constant 22 : index
  %c1001 = arith.constant 1001 : index
  %sum = memref.alloca() : memref<index>
  memref.store %c0, %sum[] : memref<index>
  func.call @grid(%sum, %low, %c22) : (memref<index>, index, index) -> ()
  func.call @grid(%sum, %low, %c2) : (memref<index>, index, index) -> ()
  // Two counters that have no value make no iteration.
  func.call @grid(%sum, %c22, %low) : (memref<index>, index, index) -> ()
  %row = async.call @row(%sum, %c1001) : (memref<index>, index) -> !async.token
  async.await %row : !async.token
  %task = async.execute {
    scf.parallel (%i) = (%low) to (%c1001) step (%c2) {
      func.call @mix(%sum, %i) : (memref<index>, index) -> ()
    }
    async.yield
  }
  async.await %task : !async.token
  func.call @show(%sum) : (memref<index>) -> ()
  return
}
