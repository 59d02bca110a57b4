// Structured control flow, switches, several results and calls through a value.
!pair = (i32, i32) -> (i32, i32)
#place = loc("control.py":1:1)

module @control {
  func.func private @step(%a: i32, %b: i32) -> (i32, i32) {
    %rest = arith.remsi %a, %b : i32 loc(#place)
    return %b, %rest : i32, i32
  }

  func.func @gcd(%step: !pair, %x: i32 loc(unknown), %y: i32) -> i32 {
    %zero = arith.constant 0 : i32
    %r:2 = scf.while (%a = %x, %b = %y) : (i32, i32) -> (i32, i32) {
      %more = arith.cmpi ne, %b, %zero : i32
      scf.condition(%more) %a, %b : i32, i32
    } do {
    ^bb0(%a: i32, %b: i32):
      %next:2 = func.call_indirect %step(%a, %b) : (i32, i32) -> (i32, i32)
      scf.yield %next#0, %next#1 : i32, i32
    }
    return %r#0 : i32
  } loc(#later)

  func.func @name(%i: index) -> (i32, index) {
    %r:2 = scf.index_switch %i -> i32, index
    case 0 {
      %n = arith.constant 100 : i32
      scf.yield %n, %i : i32, index
    }
    case 2 {
      %n = scf.execute_region -> i32 {
        %k = arith.index_cast %i : index to i32
        %one = arith.constant 1 : i32
        cf.switch %k : i32, [default: ^out(%k : i32), 2: ^out(%one : i32), -1: ^never]
      ^never:
        scf.yield %k : i32
      ^out(%v: i32):
        scf.yield %v : i32
      }
      scf.yield %n, %i : i32, index
    }
    default {
      %n = arith.constant -1 : i32
      scf.yield %n, %i : i32, index
    }
    return %r#0, %r#1 : i32, index
  }

  func.func @main() {
    %step = func.constant @step : !pair
    %x = arith.constant 84 : i32
    %y = arith.constant 36 : i32
    %g = call @gcd(%step, %x, %y) : (!pair, i32, i32) -> i32
    vector.print %g : i32
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    scf.for %i = %c0 to %c4 step %c1 {
      %n, %same = func.call @name(%i) : (index) -> (i32, index)
      %odd = arith.andi %same, %c1 : index
      %is_odd = arith.cmpi eq, %odd, %c1 : index
      %shown = scf.if %is_odd -> i32 {
        scf.yield %g : i32
      } else {
        scf.yield %n : i32
      }
      scf.if %is_odd {
        vector.print %n : i32
      }
      vector.print %shown : i32
    }
    %sum = scf.for %k = %y to %x step %g iter_args(%acc = %g) -> i32 : i32 {
      %next = arith.addi %acc, %k : i32
      scf.yield %next : i32
    }
    vector.print %sum : i32
    return
  }
}
#later = loc(callsite("a" at "b"))
