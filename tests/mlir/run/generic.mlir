// `control.mlir`, as `mlir-opt --mlir-print-op-generic` prints it.
"builtin.module"() <{sym_name = "control"}> ({
  "func.func"() <{function_type = (i32, i32) -> (i32, i32), sym_name = "step", sym_visibility = "private"}> ({
  ^bb0(%arg11: i32, %arg12: i32):
    %24 = "arith.remsi"(%arg11, %arg12) : (i32, i32) -> i32
    "func.return"(%arg12, %24) : (i32, i32) -> ()
  }) : () -> ()
  "func.func"() <{function_type = ((i32, i32) -> (i32, i32), i32, i32) -> i32, sym_name = "gcd"}> ({
  ^bb0(%arg4: (i32, i32) -> (i32, i32), %arg5: i32, %arg6: i32):
    %20 = "arith.constant"() <{value = 0 : i32}> : () -> i32
    %21:2 = "scf.while"(%arg5, %arg6) ({
    ^bb0(%arg9: i32, %arg10: i32):
      %23 = "arith.cmpi"(%arg10, %20) <{predicate = 1 : i64}> : (i32, i32) -> i1
      "scf.condition"(%23, %arg9, %arg10) : (i1, i32, i32) -> ()
    }, {
    ^bb0(%arg7: i32, %arg8: i32):
      %22:2 = "func.call_indirect"(%arg4, %arg7, %arg8) : ((i32, i32) -> (i32, i32), i32, i32) -> (i32, i32)
      "scf.yield"(%22#0, %22#1) : (i32, i32) -> ()
    }) : (i32, i32) -> (i32, i32)
    "func.return"(%21#0) : (i32) -> ()
  }) : () -> ()
  "func.func"() <{function_type = (index) -> (i32, index), sym_name = "name"}> ({
  ^bb0(%arg3: index):
    %13:2 = "scf.index_switch"(%arg3) <{cases = array<i64: 0, 2>}> ({
      %19 = "arith.constant"() <{value = -1 : i32}> : () -> i32
      "scf.yield"(%19, %arg3) : (i32, index) -> ()
    }, {
      %18 = "arith.constant"() <{value = 100 : i32}> : () -> i32
      "scf.yield"(%18, %arg3) : (i32, index) -> ()
    }, {
      %14 = "scf.execute_region"() ({
        %15 = "arith.index_cast"(%arg3) : (index) -> i32
        %16 = "arith.constant"() <{value = 1 : i32}> : () -> i32
        "cf.switch"(%15, %15, %16)[^bb2, ^bb2, ^bb1] <{case_operand_segments = array<i32: 1, 0>, case_values = dense<[2, -1]> : vector<2xi32>, operandSegmentSizes = array<i32: 1, 1, 1>}> : (i32, i32, i32) -> ()
      ^bb1:  // pred: ^bb0
        "scf.yield"(%15) : (i32) -> ()
      ^bb2(%17: i32):  // 2 preds: ^bb0, ^bb0
        "scf.yield"(%17) : (i32) -> ()
      }) : () -> i32
      "scf.yield"(%14, %arg3) : (i32, index) -> ()
    }) : (index) -> (i32, index)
    "func.return"(%13#0, %13#1) : (i32, index) -> ()
  }) : () -> ()
  "func.func"() <{function_type = () -> (), sym_name = "main"}> ({
    %0 = "func.constant"() <{value = @step}> : () -> ((i32, i32) -> (i32, i32))
    %1 = "arith.constant"() <{value = 84 : i32}> : () -> i32
    %2 = "arith.constant"() <{value = 36 : i32}> : () -> i32
    %3 = "func.call"(%0, %1, %2) <{callee = @gcd}> : ((i32, i32) -> (i32, i32), i32, i32) -> i32
    "vector.print"(%3) <{punctuation = #vector.punctuation<newline>}> : (i32) -> ()
    %4 = "arith.constant"() <{value = 0 : index}> : () -> index
    %5 = "arith.constant"() <{value = 1 : index}> : () -> index
    %6 = "arith.constant"() <{value = 4 : index}> : () -> index
    "scf.for"(%4, %6, %5) ({
    ^bb0(%arg2: index):
      %9:2 = "func.call"(%arg2) <{callee = @name}> : (index) -> (i32, index)
      %10 = "arith.andi"(%9#1, %5) : (index, index) -> index
      %11 = "arith.cmpi"(%10, %5) <{predicate = 0 : i64}> : (index, index) -> i1
      %12 = "scf.if"(%11) ({
        "scf.yield"(%3) : (i32) -> ()
      }, {
        "scf.yield"(%9#0) : (i32) -> ()
      }) : (i1) -> i32
      "scf.if"(%11) ({
        "vector.print"(%9#0) <{punctuation = #vector.punctuation<newline>}> : (i32) -> ()
        "scf.yield"() : () -> ()
      }, {
      }) : (i1) -> ()
      "vector.print"(%12) <{punctuation = #vector.punctuation<newline>}> : (i32) -> ()
      "scf.yield"() : () -> ()
    }) : (index, index, index) -> ()
    %7 = "scf.for"(%2, %1, %3, %3) ({
    ^bb0(%arg0: i32, %arg1: i32):
      %8 = "arith.addi"(%arg1, %arg0) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
      "scf.yield"(%8) : (i32) -> ()
    }) : (i32, i32, i32, i32) -> i32
    "vector.print"(%7) <{punctuation = #vector.punctuation<newline>}> : (i32) -> ()
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()

