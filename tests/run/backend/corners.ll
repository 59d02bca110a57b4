; Rare forms, on which the interpreter, the optimiser and the backend must still agree.
@0 = constant ptr @2
@1 = constant <4 x i64> bitcast (<8 x i32> <i32 1, i32 0, i32 2, i32 0, i32 3, i32 0, i32 4, i32 0> to <4 x i64>)
@2 = constant [4 x i8] c"%d\0A\00", no_sanitize_address
@sevens = constant <2 x i32> splat (i32 7)
@left = global i32 300000
@frame = global { ptr, ptr } { ptr @step, ptr @step }

declare i32 @printf(ptr, ...)
declare i32 @__gxx_personality_v0(...)

define void @print(i32 %n) noinline {
  %format = load ptr, ptr @0
  call i32 (ptr, ...) @printf(ptr %format, i32 %n)
  ret void
}

define i32 @frozen(i32 %x) noinline {
  %sum = add nsw i32 %x, 5
  %any = freeze i32 %sum
  ret i32 %any
}

; The start covers only a part of the local, and the end all of it.
define i32 @marked_in_part() {
entry:
  %pair = alloca [2 x i32]
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @llvm.lifetime.start.p0(i64 4, ptr %pair)
  store i32 %i, ptr %pair
  %held = load i32, ptr %pair
  call void @llvm.lifetime.end.p0(i64 -1, ptr %pair)
  %next = add i32 %held, 1
  %more = icmp slt i32 %next, 3
  br i1 %more, label %loop, label %out
out:
  ret i32 %next
}

; A frame made by hand, which hands over to itself more often than a stack could hold.
define fastcc void @step(ptr %handle) {
  %before = load i32, ptr @left
  %left = sub i32 %before, 1
  store i32 %left, ptr @left
  %done = icmp eq i32 %left, 0
  br i1 %done, label %out, label %again
again:
  musttail call fastcc void @llvm.coro.resume(ptr %handle)
  ret void
out:
  ret void
}

define void @narrow_pad() alwaysinline personality ptr @__gxx_personality_v0 {
  invoke void @print(i32 1) to label %out unwind label %pad
out:
  ret void
pad:
  %exception = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %exception
}

define void @wide_pad() personality ptr @__gxx_personality_v0 {
  invoke void @narrow_pad() to label %out unwind label %pad
out:
  ret void
pad:
  %exception = landingpad { ptr, i64 } catch ptr null
  ret void
}

define i32 @main() {
  %is.constant = call i1 @llvm.is.constant.i32(i32 5)
  %answer = zext i1 %is.constant to i32
  call void @print(i32 %answer)
  %frozen = call i32 @frozen(i32 2147483647)
  call void @print(i32 %frozen)
  %last = load i32, ptr getelementptr (i8, ptr @1, i64 24)
  call void @print(i32 %last)
  %seven = load i32, ptr getelementptr (i8, ptr @sevens, i64 4)
  call void @print(i32 %seven)
  %rounds = call i32 @marked_in_part()
  call void @print(i32 %rounds)
  call void @llvm.coro.resume(ptr @frame)
  %left = load i32, ptr @left
  call void @print(i32 %left)
  call void @wide_pad()
  ret i32 0
}
