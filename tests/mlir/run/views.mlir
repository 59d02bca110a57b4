// Views share their buffer, whatever their offsets and strides.
!rows = memref<2x3xi64, strided<[12, 2], offset: ?>>
!any = memref<?xi64, strided<[?], offset: ?>>

func.func @sum(%row: !any) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i64
  %size = memref.dim %row, %c0 : !any
  %sum = scf.for %i = %c0 to %size step %c1 iter_args(%so_far = %zero) -> i64 {
    %x = memref.load %row[%i] : !any
    %next = arith.addi %so_far, %x : i64
    scf.yield %next : i64
  }
  return %sum : i64
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c24 = arith.constant 24 : index
  %flat = memref.alloc() : memref<24xi64>
  scf.for %i = %c0 to %c24 step %c1 {
    %x = arith.index_cast %i : index to i64
    memref.store %x, %flat[%i] : memref<24xi64>
  }
  %grid = memref.reinterpret_cast %flat to offset: [0], sizes: [4, 6], strides: [6, 1] : memref<24xi64> to memref<4x6xi64>

  %odd = memref.subview %grid[%c1, 1] [2, 3] [2, 2] : memref<4x6xi64> to !rows
  %last = memref.load %odd[%c1, %c2] : !rows
  vector.print %last : i64

  // A view of a view, which drops a dimension.
  %column = memref.subview %odd[0, 1] [%c2, 1] [1, 1] : !rows to memref<?xi64, strided<[12], offset: ?>>
  %general = memref.cast %column : memref<?xi64, strided<[12], offset: ?>> to !any
  %before = call @sum(%general) : (!any) -> i64
  vector.print %before : i64

  %hundred = arith.constant 100 : i64
  %filled = async.execute {
    linalg.fill ins(%hundred : i64) outs(%general : !any)
    async.yield
  }
  async.await %filled : !async.token

  %packed = memref.alloca() : memref<2x3xi64>
  memref.copy %odd, %packed : !rows to memref<2x3xi64>
  %second = memref.subview %packed[1, 0] [1, 3] [1, 1] : memref<2x3xi64> to memref<3xi64, strided<[1], offset: 3>>
  %row = memref.cast %second : memref<3xi64, strided<[1], offset: 3>> to !any
  %after = call @sum(%row) : (!any) -> i64
  vector.print %after : i64

  %unranked = memref.cast %row : !any to memref<*xi64>
  %three = memref.alloc() : memref<3xi64>
  memref.copy %unranked, %three : memref<*xi64> to memref<3xi64>
  %grown = memref.realloc %three(%c24) : memref<3xi64> to memref<?xi64>
  %shrunk = memref.realloc %grown : memref<?xi64> to memref<2xi64>
  %kept = memref.load %shrunk[%c1] : memref<2xi64>
  vector.print %kept : i64
  memref.dealloc %shrunk : memref<2xi64>
  memref.dealloc %flat : memref<24xi64>
  return
}
