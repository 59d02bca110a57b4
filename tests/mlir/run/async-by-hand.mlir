// A coroutine written with the runtime's own operations, which main wakes on its own stack.
func.func @double(%input: !async.value<f32>) -> !async.value<f32> attributes {passthrough = ["presplitcoroutine"]} {
  %result = async.runtime.create : !async.value<f32>
  %id = async.coro.id
  %handle = async.coro.begin %id
  %state = async.coro.save %handle
  async.runtime.await_and_resume %input, %handle : !async.value<f32>
  async.coro.suspend %state, ^suspend, ^resume, ^cleanup
^resume:
  %x = async.runtime.load %input : <f32>
  vector.print %x : f32
  %y = arith.addf %x, %x : f32
  async.runtime.store %y, %result : !async.value<f32>
  async.runtime.set_available %result : !async.value<f32>
  cf.br ^cleanup
^cleanup:
  async.coro.free %id, %handle
  cf.br ^suspend
^suspend:
  async.coro.end %handle
  return %result : !async.value<f32>
}

func.func @main() {
  %input = async.runtime.create : !async.value<f32>
  %output = call @double(%input) : (!async.value<f32>) -> !async.value<f32>
  vector.print str "waiting\n"
  %x = arith.constant 1.25 : f32
  async.runtime.store %x, %input : <f32>
  async.runtime.set_available %input : !async.value<f32>
  vector.print str "woken\n"
  %y = async.await %output : !async.value<f32>
  vector.print %y : f32
  return
}
