@f.pointer = global <{ i32, i32 }> <{ i32 0, i32 16 }>

define ptr @project(ptr %context) {
  ret ptr %context
}

; The context's first word is its instance.
define swiftcc void @park(ptr %context, ptr %resume, i32 %n) {
  %in = load ptr, ptr %context
  %at = getelementptr i8, ptr %in, i64 8
  store ptr %resume, ptr %at
  call void @show(i32 %n)
  ret void
}

define swiftcc void @finish(ptr %context, i32 %n) {
  call void @free(ptr %context)
  call void @show(i32 %n)
  ret void
}

define void @start(ptr %in, i32 %seed, ptr {{captures(none)|readonly}} %pair, ptr {{!captures(none)}} %own) {{noinline|norecurse|!memory(argmem: readwrite)}} {
  %size.at = getelementptr i8, ptr @f.pointer, i64 4
  %size = load i32, ptr %size.at, align 1
  %context = call ptr @grab(i32 %size)
  store ptr %in, ptr %context
  %at = getelementptr i8, ptr %in, i64 32
  store ptr %context, ptr %at
  call swiftcc void @f(ptr %in, ptr %context, i32 %seed, ptr byval([2 x i32]) %pair, ptr <own> %own) <call>
  ret void
}

define void @step(ptr %in, i1 %stops) {{noinline|!nofree|!nounwind|!norecurse}} {
  %context.at = getelementptr i8, ptr %in, i64 32
  %context = load ptr, ptr %context.at
  %at = getelementptr i8, ptr %in, i64 8
  %next = load ptr, ptr %at
  %n = load i32, ptr @fuel
  call swiftcc void %next(i32 %n, i1 %stops, ptr %context)
  ret void
}

