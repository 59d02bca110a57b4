; An asm with no instructions passes its tied inputs on, as `DoNotOptimize` and `black_box` expect. Hints do nothing.
; kept: asm sideeffect "", "=r,0,~{memory}"
; kept: @llvm.x86.sse2.pause()
target triple = "x86_64-pc-linux-gnu"

define i32 @main() personality ptr @__gxx_personality_v0 {
  %local = alloca i64
  %same = call i64 asm sideeffect "", "=r,0,~{memory}"(i64 1)
  call void @print(i64 %same)

  %both = call { i64, i64 } asm "# swapped", "=r,=&r,1,0"(i64 2, i64 3)
  %first = extractvalue { i64, i64 } %both, 0
  call void @print(i64 %first)

  call void asm sideeffect "", "=*r,0"(ptr elementtype(i64) %local, i64 4)
  call void asm sideeffect "", "=*r|m,0,~{memory}"(ptr elementtype(i64) %local, i64 4)
  %flag = call i8 asm sideeffect "", "=r,0"(i1 true)
  %third = call i64 asm sideeffect "", "=*m,=r,*m,1"(ptr elementtype(i64) %local, ptr elementtype(i64) %local, i64 5)
  %stored = load i64, ptr %local
  call void @print(i64 %stored)
  call void @print(i64 %third)

  call void asm sideeffect "pause", ""()
  call void asm sideeffect "rep; nop\0A\09", "~{memory}"()
  call void @llvm.x86.sse2.pause()
  %likely = call i64 @llvm.expect.with.probability.i64(i64 6, i64 0, double 0.5)
  %through = callbr i64 asm "", "=r,0,!i"(i64 %likely) to label %next [label %never]
next:
  call void @print(i64 %through)
  invoke void asm sideeffect unwind "nop", ""() to label %done unwind label %pad
pad:
  %exception = landingpad { ptr, i32 } cleanup
  br label %never
never:
  br label %done
done:
  %wanted = phi i8 [ 1, %next ], [ 0, %never ]
  %is.wrong = icmp ne i8 %flag, %wanted
  %status = zext i1 %is.wrong to i32
  ret i32 %status
}

declare i32 @__gxx_personality_v0(...)

@format = private constant [6 x i8] c"%llx\0A\00"

define void @print(i64 %x) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %x)
  ret void
}

declare i32 @printf(ptr, ...)
