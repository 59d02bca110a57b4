// Four tasks fill a buffer, and a fifth adds it up
// once the whole group is done. Each `async.execute`
// is outlined as a coroutine, and what it uses from
// outside goes in its frame.

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %count = arith.constant 4 : index
  %squares = memref.alloc() : memref<4xindex>

  %group = async.create_group %count : !async.group
  scf.for %i = %c0 to %count step %c1 {
    %task = async.execute {
      %square = arith.muli %i, %i : index
      memref.store %square, %squares[%i] : memref<4xindex>
      async.yield
    }
    async.add_to_group %task, %group : !async.token
  }

  %summed = async.execute {
    async.await_all %group
    %sum = scf.for %i = %c0 to %count step %c1
        iter_args(%total = %c0) -> index {
      %square = memref.load %squares[%i] : memref<4xindex>
      vector.print %square : index
      %next = arith.addi %total, %square : index
      scf.yield %next : index
    }
    vector.print %sum : index
    async.yield
  }

  async.await %summed : !async.token
  memref.dealloc %squares : memref<4xindex>
  return
}
