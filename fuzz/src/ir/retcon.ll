declare { ptr, i32 } @prototype(ptr {{nonnull|align 16|dereferenceable(512)|!dereferenceable(4000)}}, i32 {{noundef|!range(i32 0, 9)}}, i1)

define void @keep(ptr %in, { ptr, i32 } %yielded) {
  %next = extractvalue { ptr, i32 } %yielded, 0
  %at = getelementptr i8, ptr %in, i64 8
  store ptr %next, ptr %at
  %over = icmp eq ptr %next, null
  br i1 %over, label %out, label %show
show:
  %n = extractvalue { ptr, i32 } %yielded, 1
  call void @show(i32 %n)
  br label %out
out:
  ret void
}

define void @start(ptr %in, i32 %seed, ptr {{captures(none)|readonly}} %pair, ptr {{!captures(none)}} %own) {{noinline|norecurse|!memory(argmem: readwrite)}} {
  %buffer = getelementptr i8, ptr %in, i64 32
  %ramp = call ptr @llvm.coro.prepare.retcon(ptr @f)
  %yielded = call { ptr, i32 } %ramp(ptr %in, ptr {{nonnull|!readonly|!captures(none)}} %buffer, i32 %seed, ptr byval([2 x i32]) %pair, ptr <own> %own) <call>
  call void @keep(ptr %in, { ptr, i32 } %yielded)
  ret void
}

define void @step(ptr %in, i1 %stops) {{noinline|!nofree|!nounwind|!norecurse}} {
  %buffer = getelementptr i8, ptr %in, i64 32
  %at = getelementptr i8, ptr %in, i64 8
  %next = load ptr, ptr %at
  %n = load i32, ptr @fuel
  %yielded = call { ptr, i32 } %next(ptr {{nonnull|!readonly|!noalias|!captures(none)}} %buffer, i32 %n, i1 %stops)
  call void @keep(ptr %in, { ptr, i32 } %yielded)
  ret void
}

