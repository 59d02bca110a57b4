; Vectors that are alive across a suspend: one wider than `malloc` aligns, a bit-packed one, and pointers to a local.
@format = constant [7 x i8] c"%d %d\0A\00"
declare i32 @printf(ptr, ...)
declare ptr @aligned_alloc(i64, i64)
declare void @free(ptr)

define ptr @count(<8 x i32> %start) presplitcoroutine {
entry:
  %local = alloca [2 x i32]
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %align = call i64 @llvm.coro.align.i64()
  %memory = call ptr @aligned_alloc(i64 %align, i64 %size)
  %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
  store <2 x i32> <i32 100, i32 200>, ptr %local, align 4
  %places = getelementptr i32, ptr %local, <2 x i64> <i64 1, i64 0>
  br label %loop
loop:
  %numbers = phi <8 x i32> [ %start, %entry ], [ %next, %resume ]
  %is.odd = trunc <8 x i32> %numbers to <8 x i1>
  %halves = lshr <8 x i32> %numbers, splat (i32 1)
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %end [ i8 0, label %resume  i8 1, label %cleanup ]
resume:
  %tripled = mul <8 x i32> %numbers, splat (i32 3)
  %next = select <8 x i1> %is.odd, <8 x i32> %tripled, <8 x i32> %halves
  %sum = call i32 @llvm.vector.reduce.add.v8i32(<8 x i32> %next)
  %which = and i32 %sum, 1
  %place = extractelement <2 x ptr> %places, i32 %which
  %kept = load i32, ptr %place
  store i32 %sum, ptr %place
  call i32 (ptr, ...) @printf(ptr @format, i32 %sum, i32 %kept)
  br label %loop
cleanup:
  %frame = call ptr @llvm.coro.free(token %id, ptr %handle)
  call void @free(ptr %frame)
  br label %end
end:
  call void @llvm.coro.end(ptr %handle, i1 false, token none)
  ret ptr %handle
}

define i32 @main() {
  %handle = call ptr @count(<8 x i32> <i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8>)
  call void @llvm.coro.resume(ptr %handle)
  call void @llvm.coro.resume(ptr %handle)
  call void @llvm.coro.resume(ptr %handle)
  call void @llvm.coro.destroy(ptr %handle)
  ret i32 0
}
