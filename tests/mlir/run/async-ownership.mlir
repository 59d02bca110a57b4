// Tokens and values that are nested, chosen, carried round loops and returned twice. MLIR 22 miscounts some of these,
// so the expected output is worked out from the program.
func.func @number(%n: i32) -> !async.value<i32> {
  %t, %v = async.execute -> !async.value<i32> {
    async.yield %n : i32
  }
  return %v : !async.value<i32>
}

func.func @both(%v: !async.value<i32>, %unused: !async.token) -> (!async.value<i32>, !async.value<i32>) {
  return %v, %v : !async.value<i32>, !async.value<i32>
}

// Each await finds its value ready, and must not deepen the stack.
async.func @add_up(%v: !async.value<i32>, %count: index) -> (!async.token, !async.value<i32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %sum = scf.for %i = %c0 to %count step %c1 iter_args(%acc = %zero) -> i32 {
    %n = async.await %v : !async.value<i32>
    %next = arith.addi %acc, %n : i32
    scf.yield %next : i32
  }
  return %sum : i32
}

func.func @main() {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %t, %outer = async.execute -> !async.value<!async.value<i32>> {
    %v = func.call @number(%two) : (i32) -> !async.value<i32>
    async.yield %v : !async.value<i32>
  }
  %inner = async.await %outer : !async.value<!async.value<i32>>
  %other = call @number(%one) : (i32) -> !async.value<i32>
  %yes = arith.constant true
  %chosen = arith.select %yes, %inner, %other : !async.value<i32>
  %pair:2 = call @both(%chosen, %t) : (!async.value<i32>, !async.token) -> (!async.value<i32>, !async.value<i32>)

  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %last = scf.for %i = %c0 to %c5 step %c1 iter_args(%previous = %pair#0) -> !async.value<i32> {
    %step, %next = async.execute (%previous as %n: !async.value<i32>) -> !async.value<i32> {
      %doubled = arith.addi %n, %n : i32
      async.yield %doubled : i32
    }
    scf.yield %next : !async.value<i32>
  }
  %n = async.await %last : !async.value<i32>
  vector.print %n : i32

  %many = arith.constant 3000 : index
  %done, %total = async.call @add_up(%pair#1, %many) : (!async.value<i32>, index) -> (!async.token, !async.value<i32>)
  %sum = async.await %total : !async.value<i32>
  vector.print %sum : i32

  // Nobody awaits this, and it still runs.
  %late = async.execute {
    vector.print %one : i32
    async.yield
  }
  return
}
