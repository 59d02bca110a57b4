// An unranked memref stays whole when the function that made it has returned, and when a loop makes another.
func.func @show(%any: memref<*xi8>) {
  %c0 = arith.constant 0 : index
  %size = memref.dim %any, %c0 : memref<*xi8>
  vector.print %size : index
  return
}

func.func @start(%row: memref<?xi8>) -> !async.value<memref<*xi8>> {
  %any = memref.cast %row : memref<?xi8> to memref<*xi8>
  %token, %same = async.execute -> !async.value<memref<*xi8>> {
    func.call @show(%any) : (memref<*xi8>) -> ()
    %own = memref.cast %row : memref<?xi8> to memref<*xi8>
    async.yield %own : memref<*xi8>
  }
  return %same : !async.value<memref<*xi8>>
}

func.func @keep(%row: memref<?xi8>, %box: memref<memref<*xi8>>) {
  %any = memref.cast %row : memref<?xi8> to memref<*xi8>
  memref.store %any, %box[] : memref<memref<*xi8>>
  return
}

async.func @shrink(%row: memref<?xi8>, %first: memref<*xi8>) -> !async.token {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %last = scf.for %i = %c1 to %c4 step %c1 iter_args(%before = %first) -> memref<*xi8> {
    %part = memref.subview %row[0] [%i] [1] : memref<?xi8> to memref<?xi8, strided<[1]>>
    %any = memref.cast %part : memref<?xi8, strided<[1]>> to memref<*xi8>
    %pause = async.execute { async.yield }
    async.await %pause : !async.token
    func.call @show(%before) : (memref<*xi8>) -> ()
    scf.yield %any : memref<*xi8>
  }
  return
}

func.func @main() {
  %c5 = arith.constant 5 : index
  %row = memref.alloc(%c5) : memref<?xi8>
  %later = call @start(%row) : (memref<?xi8>) -> !async.value<memref<*xi8>>
  %any = async.await %later : !async.value<memref<*xi8>>
  call @show(%any) : (memref<*xi8>) -> ()

  %box = memref.alloca() : memref<memref<*xi8>>
  call @keep(%row, %box) : (memref<?xi8>, memref<memref<*xi8>>) -> ()
  %kept = memref.load %box[] : memref<memref<*xi8>>
  %done = async.call @shrink(%row, %kept) : (memref<?xi8>, memref<*xi8>) -> !async.token
  async.await %done : !async.token

  // The elements of this buffer need more alignment than `malloc` gives.
  %c0 = arith.constant 0 : index
  %wide = arith.constant dense<1.5> : vector<16xf32>
  %vectors = memref.alloc() : memref<2xvector<16xf32>>
  memref.store %wide, %vectors[%c0] : memref<2xvector<16xf32>>
  memref.dealloc %vectors : memref<2xvector<16xf32>>
  memref.dealloc %row : memref<?xi8>
  return
}
