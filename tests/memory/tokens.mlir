// memory: --line 7
// memory: --line 11
func.func @main() {
  %c = arith.constant 20 : i32
  %token, %value = async.execute -> !async.value<i32> {
    // The runtime's own function that resumes this task is not on the stack that is shown.
    %sum = arith.addi %c, %c : i32
    async.yield %sum : i32
  }
  %result = async.await %value : !async.value<i32>
  vector.print %result : i32
  return
}
