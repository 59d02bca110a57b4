// A task makes a value, and an async function waits
// for it. Put the cursor on the first `async.await`
// and step along the passes to see that line become
// a suspend point.

async.func @area(
  %side: !async.value<i32>, %height: i32
) -> !async.value<i32> {
  %width = async.await %side : !async.value<i32>
  %area = arith.muli %width, %height : i32
  return %area : i32
}

func.func @main() {
  %six = arith.constant 6 : i32
  %done, %side = async.execute -> !async.value<i32> {
    %seven = arith.constant 7 : i32
    vector.print %seven : i32
    async.yield %seven : i32
  }
  %area = async.call @area(%side, %six)
    : (!async.value<i32>, i32) -> !async.value<i32>

  // `main` is no coroutine, so this await blocks.
  %answer = async.await %area : !async.value<i32>
  vector.print %answer : i32
  return
}
