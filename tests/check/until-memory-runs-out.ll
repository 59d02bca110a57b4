; Exits with the number of blocks that fit. WebAssembly's memory also holds the stack.
define i32 @main() {
entry:
  br label %loop
loop:
  %count = phi i32 [0, %entry], [%more, %loop]
  %block = call ptr @malloc(i64 1048000)
  %more = add i32 %count, 1
  %is_full = icmp eq ptr %block, null
  br i1 %is_full, label %done, label %loop
done:
  ret i32 %count
}

declare ptr @malloc(i64)
