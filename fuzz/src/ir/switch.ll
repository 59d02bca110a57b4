@address = global ptr <address>

define void @start(ptr %in, i32 %seed, ptr {{captures(none)|readonly}} %pair, ptr {{!captures(none)}} %own) {{noinline|norecurse|!memory(argmem: readwrite)}} {
  %taken = load ptr, ptr @address
  call ptr <callee>(ptr %in, ptr null, i32 %seed, ptr byval([2 x i32]) %pair, ptr <own> %own) <call>
  ret void
}

define void @step(ptr %in, i1 %stops) {{noinline|!nofree|!nounwind|!norecurse}} {
  %at = getelementptr i8, ptr %in, i64 8
  %h = load ptr, ptr %at
  %done = call i1 @llvm.coro.done(ptr %h)
  %destroys = or i1 %done, %stops
  br i1 %destroys, label %destroy, label %resume
resume:
  call void @wake(ptr %h)
  ret void
destroy:
  %promise = call ptr @llvm.coro.promise(ptr %h, i32 4, i1 false)
  %promised = load i32, ptr %promise
  call void @show(i32 %promised)
  call void @llvm.coro.destroy(ptr %h)
  ret void
}

define void @wake(ptr {{nonnull|dereferenceable(16)|!readonly|!nofree|!noalias|!captures(none)}} %h) {{noinline}} {
  call void @llvm.coro.resume(ptr %h)
  ret void
}

; May resume or destroy the coroutine before it has returned from suspending.
define void @on.void(ptr %in, ptr %h) nounwind {
  %acts = call i1 @flip()
  br i1 %acts, label %act, label %out
act:
  %stops = call i1 @flip()
  %action = select i1 %stops, i32 2, i32 1
  call void @act(ptr %in, i32 %action, ptr null)
  br label %out
out:
  ret void
}

define i1 @on.bool(ptr %in, ptr %h) nounwind {
  %goes.on = call i1 @flip()
  %suspends = xor i1 %goes.on, true
  ret i1 %suspends
}

define ptr @on.handle(ptr %in, ptr %h) nounwind {
  %again = call i1 @flip()
  %nobody = call ptr @llvm.coro.noop()
  %next = select i1 %again, ptr %h, ptr %nobody
  ret ptr %next
}

