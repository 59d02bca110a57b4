// expected-error @below {{`common` linkage}}
llvm.func common @f() {
  llvm.return
}
// -----
// expected-error @below {{`common` linkage}}
llvm.mlir.global common @g(1 : i32) : i32
// -----
// expected-error @below {{private}}
func.func @f()
// -----
// expected-error @below {{not an LLVM type}}
llvm.func @f(index)
// -----
// expected-error @below {{argument of type `!llvm.void`}}
llvm.func @f(!llvm.void)
// -----
// expected-error @below {{dialect's attributes}}
func.func private @f(i32 {signext})
// -----
// expected-error @below {{llvm.dereferenceable` must be an integer}}
llvm.func @f(!llvm.ptr {llvm.dereferenceable = 1.5})
// expected-error @below {{not a valid result attribute}}
llvm.func @g() -> (!llvm.ptr {llvm.sret = i32})
// expected-error @below {{describes an integer}}
func.func private @h() -> (f32 {llvm.signext})
// -----
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @f(%n: i32) {
  // expected-error @below {{variadic}}
  %0 = llvm.call @printf(%n) vararg(!llvm.func<i32 (ptr, ...)>) : (i32) -> i32
  llvm.return
}
// -----
// What a value becomes is not held against it, and what then does not fit is dropped.
func.func private @f(index {llvm.noalias}, memref<*xf32> {llvm.align = 8}, index {llvm.signext}, i8 {llvm.mine}) -> (memref<2xf32> {llvm.noalias})
llvm.func @variadic(%n: i32, ...) {
  llvm.return
}
llvm.mlir.global common @zero(0 : i32) : i32
// -----
llvm.func @personality(...) -> i32
llvm.func @risky()
llvm.mlir.global external constant @type() : !llvm.ptr
llvm.func @catches() attributes {personality = @personality} {
  %type = llvm.mlir.addressof @type : !llvm.ptr
  %any = llvm.mlir.zero : !llvm.ptr
  llvm.invoke @risky() to ^done unwind ^pad : () -> ()
^pad:
  %e = llvm.landingpad (catch %type : !llvm.ptr) (catch %any : !llvm.ptr) : !llvm.struct<(ptr, i32)>
  %zero = llvm.mlir.constant(0 : i32) : i32
  %other = llvm.insertvalue %zero, %e[1] : !llvm.struct<(ptr, i32)>
  llvm.resume %other : !llvm.struct<(ptr, i32)>
^done:
  llvm.return
}
