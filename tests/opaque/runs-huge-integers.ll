; An integer of over 128 bits is copied bit for bit. The constants are 2^192 + 5 and -2.
; kept: i256 u0x01000000000000000000000000000000000000000000000005
; kept: mul nsw i200 %x, u0x03
target triple = "x86_64-pc-linux-gnu"

@big = global i256 6277101735386680763835789423207666416102355444464034512901
@negative = global { i8, i200 } { i8 0, i200 -2 }

define i1 @computes(i200 %x) {
  %product = mul nsw i200 %x, 3
  %wide = zext i200 %product to i256
  %is = icmp ult i256 %wide, zeroinitializer
  ret i1 %is
}

define i256 @choose(i1 %first, i256 %x) noinline {
  %chosen = select i1 %first, i256 %x, i256 7
  ret i256 %chosen
}

define i32 @main() {
  %big = load i256, ptr @big
  %chosen = call i256 @choose(i1 true, i256 %big)
  %words = bitcast i256 %chosen to <4 x i64>
  %low = extractelement <4 x i64> %words, i32 0
  %high = extractelement <4 x i64> %words, i32 3
  %local = alloca i200
  %pair = load { i8, i200 }, ptr @negative
  %negative = extractvalue { i8, i200 } %pair, 1
  store i200 %negative, ptr %local
  %first = load i64, ptr %local
  %at = getelementptr i8, ptr %local, i64 24
  %last = load i8, ptr %at
  %byte = zext i8 %last to i64
  call i32 (ptr, ...) @printf(ptr @format, i64 %low, i64 %high, i64 %first, i64 %byte)
  ret i32 0
}

@format = private constant [21 x i8] c"%lld %lld %lld %lld\0A\00"

declare i32 @printf(ptr, ...)
