func.func @main() -> i32 {
  %fails = async.execute {
    %no = arith.constant false
    cf.assert %no, "no"
    async.yield
  }
  %follows = async.execute [%fails] {
    async.yield
  }
  async.runtime.await %follows : !async.token
  %zero = arith.constant 0 : i32
  return %zero : i32
}
