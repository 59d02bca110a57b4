// Four shapes on which MLIR 22 itself fails, so the expected output is worked out from the program.
func.func @loop_in_task() {
  %done = async.execute {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c3 = arith.constant 3 : index
    scf.for %i = %c0 to %c3 step %c1 {
      %t, %v = async.execute -> !async.value<index> {
        %twice = arith.addi %i, %i : index
        async.yield %twice : index
      }
      %n = async.await %v : !async.value<index>
      vector.print %n : index
    }
    async.yield
  }
  async.await %done : !async.token
  return
}

func.func @live_on_one_side(%c: i1, %v: !async.value<i32>) {
  %one = arith.constant 1 : i32
  cf.cond_br %c, ^read(%one : i32), ^done(%one : i32)
^read(%k: i32):
  %n = async.await %v : !async.value<i32>
  %sum = arith.addi %n, %k : i32
  cf.br ^done(%sum : i32)
^done(%r: i32):
  vector.print %r : i32
  return
}

func.func @main() {
  call @loop_in_task() : () -> ()
  %t, %v = async.execute -> !async.value<i32> {
    %n = arith.constant 20 : i32
    async.yield %n : i32
  }
  %again = async.call @awaits_twice(%v) : (!async.value<i32>) -> !async.token
  %twice = async.execute [%again, %again] (%v as %a: !async.value<i32>, %v as %b: !async.value<i32>) {
    %sum = arith.addi %a, %b : i32
    vector.print %sum : i32
    async.yield
  }
  async.await %twice : !async.token
  %yes = arith.constant true
  %no = arith.constant false
  call @live_on_one_side(%yes, %v) : (i1, !async.value<i32>) -> ()
  call @live_on_one_side(%no, %v) : (i1, !async.value<i32>) -> ()
  return
}

async.func @awaits_twice(%v: !async.value<i32>) -> !async.token {
  %a = async.await %v : !async.value<i32>
  %b = async.await %v : !async.value<i32>
  %product = arith.muli %a, %b : i32
  vector.print %product : i32
  return
}
