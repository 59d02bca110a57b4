// Each operation of arith, on operands of both signs.
func.func @integers(%a: i32, %b: i32) {
  %0 = arith.ceildivsi %a, %b : i32
  %1 = arith.ceildivui %a, %b : i32
  %2 = arith.floordivsi %a, %b : i32
  %3 = arith.remui %a, %b : i32
  %4 = arith.maxsi %a, %b : i32
  %5 = arith.maxui %a, %b : i32
  %6 = arith.minsi %a, %b : i32
  %7 = arith.minui %a, %b : i32
  %8:2 = arith.addui_extended %a, %b : i32, i1
  %low, %high = arith.mulsi_extended %a, %b : i32
  %9:2 = arith.mului_extended %a, %b : i32
  %three = arith.constant 3 : i32
  %10 = arith.shli %a, %three overflow<nsw> : i32
  %11 = arith.shrui %a, %three : i32
  %12 = arith.shrsi %a, %three : i32
  %13 = arith.trunci %10 : i32 to i7
  %14 = arith.index_castui %a : i32 to index
  %15 = arith.index_cast %14 : index to i64
  %16 = arith.uitofp %a : i32 to f64
  %17 = arith.cmpi ule, %a, %b : i32
  vector.print %0 : i32 punctuation <comma>
  vector.print %1 : i32 punctuation <comma>
  vector.print %2 : i32 punctuation <comma>
  vector.print %3 : i32 punctuation <comma>
  vector.print %4 : i32 punctuation <comma>
  vector.print %5 : i32 punctuation <comma>
  vector.print %6 : i32 punctuation <comma>
  vector.print %7 : i32 punctuation <comma>
  vector.print %8#0 : i32 punctuation <comma>
  vector.print %8#1 : i1 punctuation <comma>
  vector.print %low : i32 punctuation <comma>
  vector.print %high : i32 punctuation <comma>
  vector.print %9#1 : i32 punctuation <comma>
  vector.print %11 : i32 punctuation <comma>
  vector.print %12 : i32 punctuation <comma>
  vector.print %13 : i7 punctuation <comma>
  vector.print %15 : i64 punctuation <comma>
  vector.print %16 : f64 punctuation <comma>
  vector.print %17 : i1
  return
}

func.func @floats(%x: f64, %y: f64) {
  %0 = arith.maximumf %x, %y : f64
  %1 = arith.minimumf %x, %y : f64
  %2 = arith.remf %x, %y : f64
  %3 = arith.negf %x : f64
  %4 = arith.subf %x, %y fastmath<contract> : f64
  %5 = arith.truncf %4 : f64 to f32
  %6 = arith.cmpf une, %x, %y : f64
  %7 = arith.cmpf true, %x, %y : f64
  %8 = arith.bitcast %x : f64 to i64
  vector.print punctuation <open>
  vector.print %0 : f64 punctuation <comma>
  vector.print %1 : f64 punctuation <comma>
  vector.print %2 : f64 punctuation <comma>
  vector.print %3 : f64 punctuation <comma>
  vector.print %5 : f32 punctuation <comma>
  vector.print %6 : i1 punctuation <comma>
  vector.print %7 : i1 punctuation <comma>
  vector.print %8 : i64 punctuation <no_punctuation>
  vector.print punctuation <close>
  vector.print punctuation <newline>
  return
}

func.func @main() {
  %p = arith.constant 17 : i32
  %n = arith.constant -17 : i32
  %q = arith.constant 0x5 : i32
  %m = arith.constant -5 : i32
  call @integers(%p, %q) : (i32, i32) -> ()
  call @integers(%n, %q) : (i32, i32) -> ()
  call @integers(%p, %m) : (i32, i32) -> ()
  call @integers(%n, %m) : (i32, i32) -> ()
  call @integers(%m, %q) : (i32, i32) -> ()
  vector.print str "floats\n"
  %x = arith.constant 7.5 : f64
  %y = arith.constant -2.0e+00 : f64
  %zero = arith.constant -0.0 : f64
  %infinity = arith.constant 0x7FF0000000000000 : f64
  %nan = arith.constant 0x7FF8000000000000 : f64
  call @floats(%x, %y) : (f64, f64) -> ()
  call @floats(%zero, %infinity) : (f64, f64) -> ()
  %greater = arith.maxnumf %nan, %y : f64
  %lesser = arith.minnumf %x, %nan : f64
  %neither = arith.maximumf %x, %nan : f64
  %whole = arith.fptoui %lesser : f64 to i8
  %big = arith.constant 0xFFFFFFFFFFFFFFFF : i64
  %wide:2 = arith.mului_extended %big, %big : i64
  %tiny = arith.constant 1.0e-7 : f32
  vector.print %greater : f64
  vector.print %neither : f64
  vector.print %whole : i8
  vector.print %wide#1 : i64
  vector.print %tiny : f32
  %signalling = arith.constant 0x7F800001 : f32
  %bits = arith.bitcast %signalling : f32 to i32
  vector.print %bits : i32
  return
}
