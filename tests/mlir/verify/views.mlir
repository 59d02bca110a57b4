func.func @no_dimension_has_that_stride(%m: memref<4x4x4xi32>) {
  // expected-error @below {{gives the layout}}
  %v = memref.subview %m[0, 0, 0] [1, 1, 2] [1, 1, 1] : memref<4x4x4xi32> to memref<1x2xi32, strided<[5, 1]>>
  return
}

// -----

func.func @past_the_end(%m: memref<4xi32>) {
  // expected-error @below {{out-of-bounds in dimension 0}}
  %v = memref.subview %m[1] [2] [3] : memref<4xi32> to memref<2xi32, strided<[3], offset: 1>>
  return
}

// -----

func.func @before_the_start(%m: memref<?xi32>) {
  // expected-error @below {{out-of-bounds in dimension 0}}
  %v = memref.subview %m[-1] [2] [1] : memref<?xi32> to memref<2xi32, strided<[1], offset: -1>>
  return
}

// -----

func.func @negative_size(%m: memref<4xi32>) {
  // expected-error @below {{non-negative}}
  %v = memref.subview %m[0] [-2] [1] : memref<4xi32> to memref<?xi32, strided<[1]>>
  return
}

// -----

func.func @backwards(%m: memref<4xi32>) {
  %v = memref.subview %m[3] [4] [-1] : memref<4xi32> to memref<4xi32, strided<[-1], offset: 3>>
  return
}
