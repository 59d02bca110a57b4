; Each fault draws one message, which is true of it.

define void @begin_with_other_token(ptr %memory) presplitcoroutine {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  ; expected-error @below {{must be the result of a `coro.id`}}
  %handle = call ptr @llvm.coro.begin(token none, ptr %memory)
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  ret void
}

define void @begin_never_reached(ptr %memory) presplitcoroutine {
  ; expected-error @below {{never reaches its `coro.begin`}}
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  ret void
dead:
  %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
  ret void
}

define void @begin_of_another(ptr %memory) presplitcoroutine {
  ; expected-error @below {{no `coro.begin` is given this id}}
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %inlined = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr @clones)
  %handle = call ptr @llvm.coro.begin(token %inlined, ptr %memory)
  ret void
}

define void @begin_on_each_path(ptr %memory, i1 %which) presplitcoroutine {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  br i1 %which, label %left, label %right
left:
  %first = call ptr @llvm.coro.begin(token %id, ptr %memory)
  br label %join
right:
  ; expected-error @below {{second `coro.begin`}}
  %second = call ptr @llvm.coro.begin(token %id, ptr %memory)
  br label %join
join:
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  ret void
}

define void @begin_without_id(ptr %memory) presplitcoroutine {
  ; expected-error @below {{must be the result of a `coro.id`}}
  %handle = call ptr @llvm.coro.begin(token none, ptr %memory)
  ; expected-error @below {{no `coro.id` that can be reached}}
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  ret void
}

define void @id_of_a_split_coroutine(ptr %memory) presplitcoroutine {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr @clones)
  %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
  ; expected-error @below {{already split}}
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  ret void
}

define void @id_never_reached() presplitcoroutine {
  ; expected-error @below {{its `coro.id` can never be reached}}
  %how = call i8 @llvm.coro.suspend(token none, i1 false)
  ret void
dead:
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  ret void
}

define void @id_for_a_save(ptr %memory) presplitcoroutine {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
  ; expected-error @below {{must be `none` or the result of a `coro.save`}}
  %first = call i8 @llvm.coro.suspend(token %id, i1 false)
  ; expected-error @below {{must be `none` or the result of a `coro.save`}}
  %second = call i8 @llvm.coro.suspend(token %id, i1 false)
  ret void
}

@clones = constant [2 x ptr] zeroinitializer
