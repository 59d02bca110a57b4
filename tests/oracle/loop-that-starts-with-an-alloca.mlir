// Each round of the loop begins its first line. That mark must stay behind those of the lines before the loop, once
// the loop turns out to have only one round and its block is joined to theirs.
func.func @main() {
  %one = arith.constant 1 : i32
  %never = arith.cmpi ne, %one, %one : i32
  cf.cond_br %never, ^out, ^loop
^loop:
  %cell = memref.alloca() : memref<1xi64>
  %zero = arith.constant 0 : i64
  linalg.fill ins(%zero : i64) outs(%cell : memref<1xi64>)
  vector.print %one : i32
  cf.cond_br %never, ^loop, ^out
^out:
  return
}
