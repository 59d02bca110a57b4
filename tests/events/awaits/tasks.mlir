async.func @after(%token: !async.token) -> !async.token {
  async.await %token : !async.token
  return
}

async.func @all(%group: !async.group) -> !async.token {
  async.await_all %group
  return
}

func.func @main() {
  %two = arith.constant 2 : index
  %group = async.create_group %two : !async.group
  %first = async.execute { async.yield }
  %second = async.execute { async.yield }
  %third = async.call @after(%second) : (!async.token) -> !async.token
  async.add_to_group %first, %group : !async.token
  async.add_to_group %third, %group : !async.token
  %done = async.call @all(%group) : (!async.group) -> !async.token
  vector.print %two : index
  async.await %done : !async.token
  return
}
