; An instance: whether it is over, its handle or continuation, two addresses that it lets escape, and its buffer.
%Instance = type { i64, ptr, ptr, ptr, [64 x i64] }
@first = global %Instance zeroinitializer, align 16
@second = global %Instance zeroinitializer, align 16
@cell = global i32 5
@_ZTIi = external constant ptr

declare i32 @puts(ptr)
declare ptr @malloc(i64)
declare void @free(ptr)
declare ptr @__cxa_allocate_exception(i64)
declare void @__cxa_throw(ptr, ptr, ptr)
declare ptr @__cxa_begin_catch(ptr)
declare void @__cxa_end_catch()
declare i32 @__gxx_personality_v0(...)

; Prints eight hexadecimal digits as the letters from `@` on. Linking and running printf would be most of a case's time.
define void @show(i32 %n) noinline nounwind {
  %text = alloca [2 x i64]
  %low = zext i32 %n to i64
  %high = shl i64 %low, 28
  %even = and i64 %low, 252645135
  %odd = and i64 %high, 1085102592318504960
  %digits = or i64 %even, %odd
  %letters = or i64 %digits, 4629771061636907072
  %line = insertvalue [2 x i64] zeroinitializer, i64 %letters, 0
  store [2 x i64] %line, ptr %text
  call i32 @puts(ptr %text)
  ret void
}

define i1 @flip() noinline nounwind {
  %fuel = load i32, ptr @fuel
  %less = sub i32 %fuel, 1
  store i32 %less, ptr @fuel
  %state = load i32, ptr @state
  %scaled = mul i32 %state, 1103515245
  %next = add i32 %scaled, 12345
  store i32 %next, ptr @state
  %heads = icmp slt i32 %next, 0
  %fuelled = icmp sgt i32 %fuel, 0
  %both = and i1 %heads, %fuelled
  ret i1 %both
}

define void @bump(ptr captures(none) %p) {
  %old = load i32, ptr %p
  %new = add i32 %old, 3
  store i32 %new, ptr %p
  ret void
}

define i32 @risky(i32 %n) {
  %throws = call i1 @flip()
  br i1 %throws, label %throw, label %return
throw:
  %e = call ptr @__cxa_allocate_exception(i64 4)
  store i32 %n, ptr %e
  call void @__cxa_throw(ptr %e, ptr @_ZTIi, ptr null)
  unreachable
return:
  %m = xor i32 %n, 21
  ret i32 %m
}

define i32 @guarded(i32 %n) alwaysinline personality ptr @__gxx_personality_v0 {
  %own = alloca i32
  store i32 %n, ptr %own
  call void @bump(ptr %own)
  %r = invoke i32 @risky(i32 %n) to label %again unwind label %pad
again:
  %s = call i32 @risky(i32 %r)
  ret i32 %s
pad:
  %e = landingpad { ptr, i32 } cleanup
  %kept = load i32, ptr %own
  call void @show(i32 %kept)
  resume { ptr, i32 } %e
}

define i32 @caught({ ptr, i32 } %e) noinline nounwind {
  %exception = extractvalue { ptr, i32 } %e, 0
  %object = call ptr @__cxa_begin_catch(ptr %exception)
  %n = load i32, ptr %object
  call void @__cxa_end_catch()
  ret i32 %n
}

define ptr @grab(i32 %n) {
  %wide = zext i32 %n to i64
  %p = call ptr @malloc(i64 %wide)
  ret ptr %p
}

define void @release(ptr %p) {
  call void @free(ptr %p)
  ret void
}

; Starts (0), resumes (1) or stops (2) an instance, and catches what it throws.
define void @act(ptr %in, i32 %action) noinline nounwind personality ptr @__gxx_personality_v0 {
  %over = load i64, ptr %in
  %alive = icmp eq i64 %over, 0
  br i1 %alive, label %choose, label %out
choose:
  %escaped.at = getelementptr i8, ptr %in, i64 16
  %starts = icmp eq i32 %action, 0
  br i1 %starts, label %start, label %step
start:
  store ptr @cell, ptr %escaped.at
  %pair = alloca [2 x i32]
  store [2 x i32] [i32 17, i32 -4], ptr %pair
  %seed = load i32, ptr @state
  invoke void @start(ptr %in, i32 %seed, ptr %pair) to label %out unwind label %pad
step:
  %escaped = load ptr, ptr %escaped.at
  call void @bump(ptr %escaped)
  %stops = icmp eq i32 %action, 2
  invoke void @step(ptr %in, i1 %stops) to label %out unwind label %pad
pad:
  %e = landingpad { ptr, i32 } catch ptr null
  %n = call i32 @caught({ ptr, i32 } %e)
  call void @show(i32 %n)
  br label %out
out:
  ret void
}

define i32 @main() {
entry:
  call void @act(ptr @first, i32 0)
  call void @act(ptr @second, i32 0)
  br label %loop
loop:
  %round = phi i32 [ 0, %entry ], [ %next, %loop ]
  %state = load i32, ptr @state
  %bits = and i32 %state, 7168
  %early = icmp eq i32 %bits, 0
  %action = select i1 %early, i32 2, i32 1
  call void @act(ptr @first, i32 1)
  call void @act(ptr @second, i32 %action)
  %next = add i32 %round, 1
  %more = icmp slt i32 %next, 9
  br i1 %more, label %loop, label %out
out:
  call void @act(ptr @first, i32 2)
  call void @act(ptr @second, i32 2)
  ret i32 0
}

