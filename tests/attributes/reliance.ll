; Attributes that one pass or another relies on, and two that none does.

declare void @quiet() nounwind ; quiet
declare void @look(ptr captures(none) readonly) ; look
declare void @rare() cold
declare void @show(i32)
declare void @first.of.group() #0
declare void @second.of.group() #0
declare ptr @malloc(i64)
declare void @free(ptr)
declare i32 @__gxx_personality_v0(...)

define void @guarded() personality ptr @__gxx_personality_v0 {
entry:
  invoke void @quiet() nounwind to label %done unwind label %pad
pad:
  %exception = landingpad { ptr, i32 } cleanup
  call void @rare()
  resume { ptr, i32 } %exception
done:
  ret void
}

define void @grouped() {
  call void @second.of.group()
  ret void
}

define i32 @get(ptr %p) noinline {
  %x = load i32, ptr %p
  ret i32 %x
}

define i32 @remembers() {
  %local = alloca i32
  store i32 1, ptr %local
  call void @look(ptr %local)
  call i32 @get(ptr %local)
  %again = load i32, ptr %local
  ret i32 %again
}

define void @roomy(i32 %n) alwaysinline {
  %bytes = alloca i8, i32 %n
  call void @look(ptr %bytes)
  ret void
}

define i1 @is.null(ptr nonnull noundef %p, i32 %n) {
  call void @roomy(i32 %n)
  %null = icmp eq ptr %p, null
  ret i1 %null
}

define void @clear(ptr byval(i64) %copy) {
  store i64 0, ptr %copy
  ret void
}

define void @second(ptr noundef %a, ptr noundef %b) {
  call void @clear(ptr byval(i64) %b)
  ret void
}

define ptr @count(ptr captures(none) %kept) presplitcoroutine {
entry:
  %scratch = alloca [4 x i64]
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %needed = call i1 @llvm.coro.alloc(token %id)
  br i1 %needed, label %allocate, label %begin
allocate:
  %size = call i64 @llvm.coro.size.i64()
  %heap = call ptr @malloc(i64 %size)
  br label %begin
begin:
  %memory = phi ptr [ null, %entry ], [ %heap, %allocate ]
  %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
  store i64 7, ptr %scratch
  call void @look(ptr %scratch)
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %end [i8 0, label %resumed i8 1, label %cleanup]
resumed:
  %n = load i32, ptr %kept
  call void @show(i32 %n)
  br label %cleanup
cleanup:
  %dead = call ptr @llvm.coro.free(token %id, ptr %h)
  call void @free(ptr %dead)
  br label %end
end:
  call void @llvm.coro.end(ptr %h, i1 false, token none)
  ret ptr %h
}

@awaited = global ptr null

define ptr @parent(ptr %p) presplitcoroutine {
entry:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %size = call i64 @llvm.coro.size.i64()
  %memory = call ptr @malloc(i64 %size)
  %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
  %child = call ptr @count(ptr %p) coro_elide_safe
  store ptr %child, ptr @awaited
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %how, label %end [i8 0, label %cleanup i8 1, label %cleanup]
cleanup:
  %dead = call ptr @llvm.coro.free(token %id, ptr %h)
  call void @free(ptr %dead)
  br label %end
end:
  call void @llvm.coro.end(ptr %h, i1 false, token none)
  ret ptr %h
}

attributes #0 = { nounwind }
