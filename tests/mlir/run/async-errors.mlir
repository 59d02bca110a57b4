// A failure reaches values, groups and whoever awaits them; a memref is a payload like any other.
async.func @checked(%n: i32) -> !async.value<memref<?xi32>> {
  %zero = arith.constant 0 : i32
  %positive = arith.cmpi sgt, %n, %zero : i32
  cf.assert %positive, "not positive"
  %size = arith.index_cast %n : i32 to index
  %m = memref.alloc(%size) : memref<?xi32>
  linalg.fill ins(%n : i32) outs(%m : memref<?xi32>)
  return %m : memref<?xi32>
}

func.func @try(%n: i32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %v = async.call @checked(%n) : (i32) -> !async.value<memref<?xi32>>
  %use = async.execute (%v as %m: !async.value<memref<?xi32>>) {
    %x = memref.load %m[%c0] : memref<?xi32>
    vector.print %x : i32
    memref.dealloc %m : memref<?xi32>
    async.yield
  }
  %idle = async.execute {
    async.yield
  }
  %group = async.create_group %c2 : !async.group
  %0 = async.add_to_group %use, %group : !async.token
  %1 = async.add_to_group %idle, %group : !async.token
  %all = async.execute {
    async.await_all %group
    vector.print %1 : index
    async.yield
  }
  async.runtime.await %all : !async.token
  %a = async.runtime.is_error %v : !async.value<memref<?xi32>>
  %b = async.runtime.is_error %group : !async.group
  %c = async.runtime.is_error %all : !async.token
  vector.print %a : i1
  vector.print %b : i1
  vector.print %c : i1
  return
}

func.func @main() {
  %good = arith.constant 3 : i32
  %bad = arith.constant -3 : i32
  call @try(%good) : (i32) -> ()
  call @try(%bad) : (i32) -> ()
  return
}
