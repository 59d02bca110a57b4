async.func @twice(%x: !async.value<i32>) -> !async.value<i32> {
  %n = async.await %x : !async.value<i32>
  %sum = arith.addi %n, %n : i32
  return %sum : i32
}

func.func @main() {
  %one = arith.constant 1 : index
  %group = async.create_group %one : !async.group
  %waits = async.execute {
    async.await_all %group
    async.yield
  }
  %done, %seven = async.execute -> !async.value<i32> {
    %n = arith.constant 7 : i32
    async.yield %n : i32
  }
  async.add_to_group %done, %group : !async.token
  %doubled = async.call @twice(%seven) : (!async.value<i32>) -> !async.value<i32>
  async.await %waits : !async.token
  %answer = async.await %doubled : !async.value<i32>
  vector.print %answer : i32
  return
}
