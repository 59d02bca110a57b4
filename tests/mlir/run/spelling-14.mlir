// MLIR 14: typed pointers, the standard dialect, and the old marker. The expected output is worked out from the program.
!handle = type !llvm.ptr<i8>
llvm.func @malloc(i64) -> !handle
llvm.func @free(!llvm.ptr<i8>)
llvm.func @printf(!llvm.ptr<i8>, ...) -> i32
llvm.mlir.global internal constant @format("%d\0A\00")

llvm.func @pause(%n: i32) -> !llvm.ptr<i8> attributes {passthrough = [["coroutine.presplit", "0"]]} {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %one = llvm.mlir.constant(1 : i32) : i32
  %false = llvm.mlir.constant(false) : i1
  %null = llvm.mlir.null : !llvm.ptr<i8>
  %pair = llvm.alloca %one x !llvm.struct<(i8, i32)> : (i32) -> !llvm.ptr<struct<(i8, i32)>>
  %id = llvm.intr.coro.id %zero, %null, %null, %null : !llvm.token
  %size = llvm.intr.coro.size : i64
  %memory = llvm.call @malloc(%size) : (i64) -> !llvm.ptr<i8>
  %handle = llvm.intr.coro.begin %id, %memory : !llvm.ptr<i8>
  %field = llvm.getelementptr %pair[%zero, %one] : (!llvm.ptr<struct<(i8, i32)>>, i32, i32) -> !llvm.ptr<i32>
  llvm.store %n, %field : !llvm.ptr<i32>
  %saved = llvm.intr.coro.save %handle : !llvm.token
  %why = llvm.intr.coro.suspend %saved, %false : i8
  %wide = llvm.sext %why : i8 to i32
  llvm.switch %wide : i32, ^leave [0: ^go, 1: ^cleanup]
^go:
  %kept = llvm.load %field : !llvm.ptr<i32>
  %format = llvm.mlir.addressof @format : !llvm.ptr<array<4 x i8>>
  %text = llvm.bitcast %format : !llvm.ptr<array<4 x i8>> to !llvm.ptr<i8>
  %0 = llvm.call @printf(%text, %kept) : (!llvm.ptr<i8>, i32) -> i32
  llvm.br ^cleanup
^cleanup:
  %frame = llvm.intr.coro.free %id, %handle : !llvm.ptr<i8>
  llvm.call @free(%frame) : (!llvm.ptr<i8>) -> ()
  llvm.br ^leave
^leave:
  %1 = llvm.intr.coro.end %handle, %false : i1
  llvm.return %handle : !llvm.ptr<i8>
}

func @main() {
  %a = arith.constant 14 : i32
  %b = arith.constant 16 : i32
  %less = arith.cmpi "slt", %a, %b : i32
  assert %less, "14 comes first"
  %n = select %less, %a, %b : i32
  cond_br %less, ^run(%n : i32), ^done
^run(%k: i32):
  %handle = llvm.call @pause(%k) : (i32) -> !llvm.ptr<i8>
  llvm.intr.coro.resume %handle
  br ^done
^done:
  std.return
}
