define void @f(ptr %p, i1 %flag, i32 %n, double %x) personality ptr null {
  ; expected-error @below {{takes 1 argument, but this call has 0}}
  call void @llvm.coro.resume()
  ; expected-error @below {{takes 1 argument, but this call has 2}}
  call void @llvm.coro.destroy(ptr %p, ptr %p)
  ; expected-error @below {{takes at least 2 arguments, but this call has 1}}
  call void (ptr, ...) @llvm.coro.end.async(ptr %p)
  ; expected-error @below {{argument 1 of `coro.done` must be a pointer, but it is `i32`}}
  %done = call i1 @llvm.coro.done(i32 %n)
  ; expected-error @below {{argument 1 of `coro.begin` must be a `token`}}
  %begun = call ptr @llvm.coro.begin(ptr %p, ptr %p)
  ; expected-error @below {{argument 2 of `coro.suspend` must be `i1`}}
  %how = call i8 @llvm.coro.suspend(token none, i8 0)
  ; expected-error @below {{must be `i32`}}
  %id = call token @llvm.coro.id(i64 0, ptr null, ptr null, ptr null)
  ; expected-error @below {{must be `i8`}}
  %address = call ptr @llvm.coro.subfn.addr(ptr %p, i32 0)
  ; expected-error @below {{returns an integer, but this call expects `ptr`}}
  %size = call ptr @llvm.coro.size.i64()
  ; expected-error @below {{returns `void`}}
  %nothing = call i32 @llvm.trap()
  ; expected-error @below {{a floating-point number}}
  %root = call i32 @llvm.sqrt.i32(i32 %n)
  ; expected-error @below {{must be of the intrinsic's own type}}
  %least = call i32 @llvm.smin.i32(i32 %n, i64 1)
  ; expected-error @below {{returns a struct of its operands' type and `i1`}}
  %sum = call { i32, i8 } @llvm.sadd.with.overflow.i32(i32 %n, i32 %n)
  ; expected-error @below {{must be a value that is not a token}}
  %results = call token (...) @llvm.coro.end.results(token none)
  ; expected-error @below {{argument 3 of `coro.promise` must be a constant}}
  %promise = call ptr @llvm.coro.promise(ptr %p, i32 8, i1 %flag)
  ; expected-error @below {{argument 2 of `coro.end` must be a constant}}
  call void @llvm.coro.end(ptr %p, i1 %flag, token none)
  ; expected-error @below {{argument 1 of `coro.id.retcon` must be a constant}}
  %retcon = call token @llvm.coro.id.retcon(i32 %n, i32 8, ptr %p, ptr @f, ptr @f, ptr @f)
  ; expected-error @below {{argument 3 of `coro.id.async` must be a constant}}
  %async = call token @llvm.coro.id.async(i32 8, i32 8, i32 %n, ptr %p)
  ; expected-error @below {{argument 1 of `coro.suspend.async` must be a constant}}
  %resumed = call { ptr } (i32, ptr, ptr, ...) @llvm.coro.suspend.async.sl_p0s(i32 %n, ptr %p, ptr @f, ptr @f)
  ; expected-error @below {{cannot throw}}
  %frame = invoke ptr @llvm.coro.noop() to label %out unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } cleanup
  ret void
out:
  ret void
}
