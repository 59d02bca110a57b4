// Two landing pads share one clean-up, so the exception
// reaches `llvm.resume` as a block argument. That is valid.

llvm.func @__gxx_personality_v0(...) -> i32
llvm.func @printNewline()

llvm.func @work() {
  llvm.return
}

llvm.func @main() attributes {personality = @__gxx_personality_v0} {
  llvm.invoke @work() to ^again unwind ^first : () -> ()
^again:
  llvm.invoke @work() to ^done unwind ^second : () -> ()
^done:
  llvm.return
^first:
  %a = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.br ^cleanup(%a : !llvm.struct<(ptr, i32)>)
^second:
  %b = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.br ^cleanup(%b : !llvm.struct<(ptr, i32)>)
^cleanup(%exception: !llvm.struct<(ptr, i32)>):
  llvm.call @printNewline() : () -> ()
  llvm.resume %exception : !llvm.struct<(ptr, i32)>
}
