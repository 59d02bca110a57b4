// view: all after mlir-translate
// view: all
async.func @twice(%n: i32) -> !async.value<i32> {
  %token, %doubled = async.execute -> !async.value<i32> {
    %sum = arith.addi %n, %n : i32
    async.yield %sum : i32
  }
  %value = async.await %doubled : !async.value<i32>
  return %value : i32
}

func.func @main() {
  %n = arith.constant 21 : i32
  %pending = async.call @twice(%n) : (i32) -> !async.value<i32>
  %result = async.await %pending : !async.value<i32>
  vector.print %result : i32
  return
}
