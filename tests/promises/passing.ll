@pointer = global ptr @f
define fastcc zeroext i8 @f(i8 signext %x) {
  ret i8 0
}
define i32 @main() {
  call fastcc zeroext i8 @f(i8 signext 1)
  %f = load ptr, ptr @pointer
  call fastcc zeroext i8 %f(i8 signext 1)
  ret i32 0
}
; -----
; Clang declares some library functions with fewer attributes than it calls them with.
declare i32 @toupper(i32)
define i32 @main() {
  call signext i32 @toupper(i32 signext 1)
  ret i32 0
}
; -----
; What MLIR translates has the attributes only on the callee.
source_filename = "LLVMDialectModule"
define zeroext i8 @f(i8 signext %x) {
  ret i8 0
}
define i32 @main() {
  call i8 @f(i8 1)
  ret i32 0
}
; -----
; A frame that is made by hand has C functions.
@frame = global [2 x ptr] [ptr @step, ptr @step]
define void @step(ptr %frame) {
  ret void
}
define i32 @main() {
  call void @llvm.coro.resume(ptr @frame)
  ret i32 0
}
; -----
@pointer = global ptr @f
; expected-label @below
define fastcc i8 @f(i8 %x) {
  ret i8 0
}
define i32 @main() {
  ; expected-stop @below {{this call has the calling convention `ccc`, but `@f` has `fastcc`}}
  call i8 @f(i8 1)
  ret i32 0
}
; -----
@pointer = global ptr @f
; expected-label @below
define i8 @f(i8 %x) {
  ret i8 0
}
define i32 @main() {
  %f = load ptr, ptr @pointer
  ; expected-stop @below {{`coldcc`}}
  call coldcc i8 %f(i8 1)
  ret i32 0
}
; -----
@pointer = global ptr @f
; expected-label @below
define i8 @f(i8 signext %x) {
  ret i8 0
}
define i32 @main() {
  ; expected-stop @below {{this call passes argument 1 as `zeroext`, but `@f` takes it as `signext`}}
  call i8 @f(i8 zeroext 1)
  ret i32 0
}
; -----
@pointer = global ptr @f
; expected-label @below
define signext i8 @f(i8 %x) {
  ret i8 0
}
define i32 @main() {
  %f = load ptr, ptr @pointer
  ; expected-stop @below {{this call takes the result without `signext`, but `@f` gives it as `signext`}}
  call i8 %f(i8 1)
  ret i32 0
}
; -----
@pointer = global ptr @f
; expected-label @below
define i8 @f(ptr byval(i32) %x) {
  ret i8 0
}
define i32 @main() {
  %p = alloca i64
  ; expected-stop @below {{passes argument 1 without `byval`, but `@f` takes it as `byval(i32)`}}
  call i8 @f(ptr %p)
  ret i32 0
}
; -----
@pointer = global ptr @f
; expected-label @below
define i8 @f(ptr byval(i32) %x) {
  ret i8 0
}
define i32 @main() {
  %p = alloca i64
  ; expected-stop @below {{as `byval(i64)`}}
  call i8 @f(ptr byval(i64) %p)
  ret i32 0
}
; -----
@pointer = global ptr @f
; expected-label @below
define i8 @f(i8 %x) {
  ret i8 0
}
define i32 @main() {
  ; expected-stop @below {{as `inreg`, but `@f` takes it without `inreg`}}
  call i8 @f(i8 inreg 1)
  ret i32 0
}
; -----
; expected-label @below
declare i32 @toupper(i32)
define i32 @main() {
  ; expected-stop @below {{`fastcc`}}
  call fastcc i32 @toupper(i32 1)
  ret i32 0
}
; -----
; A continuation has the convention of its prototype, also before the split.
; expected-label @below
declare fastcc ptr @prototype(ptr, i32)
define ptr @co(ptr %buffer) presplitcoroutine {
  %id = call token @llvm.coro.id.retcon(i32 8, i32 8, ptr %buffer, ptr @prototype, ptr @malloc, ptr @free)
  %h = call ptr @llvm.coro.begin(token %id, ptr null)
  %given = call i32 (...) @llvm.coro.suspend.retcon.i32()
  call void @llvm.coro.end(ptr %h, i1 false, token none)
  unreachable
}
declare ptr @malloc(i64)
declare void @free(ptr)
define i32 @main() {
  %buffer = alloca i64
  %next = call ptr @co(ptr %buffer)
  ; expected-stop @below {{`fastcc`}}
  call ptr %next(ptr %buffer, i32 5)
  ret i32 0
}
