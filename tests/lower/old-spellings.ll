; passes: always-inline
; LLVM 14: typed pointers, the marker as a string, sized lifetime markers, and a coro.end with a result.
%node = type { %node*, i32 }
@text = constant [2 x i8] c"a\00"

define i1 @f(%node* nocapture %list) argmemonly readonly "coroutine.presplit"="0" {
entry:
  %copy = alloca %node
  %bytes = bitcast %node* %copy to i8*
  call void @llvm.lifetime.start.p0i8(i64 16, i8* %bytes)
  %id = call token @llvm.coro.id(i32 0, i8* null, i8* bitcast (i1 (%node*)* @f to i8*), i8* null)
  %h = call i8* @llvm.coro.begin(token %id, i8* getelementptr ([2 x i8], [2 x i8]* @text, i64 0, i64 0))
  %resumed = call i1 @llvm.coro.end(i8* %h, i1 true)
  ret i1 %resumed
}
