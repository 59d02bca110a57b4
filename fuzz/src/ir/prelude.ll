; An instance: whether it is over, its handle or continuation, two addresses that it lets escape, and its buffer.
%Instance = type { i64, ptr, ptr, ptr, [64 x i64] }
@first = global %Instance zeroinitializer, align 16
@second = global %Instance zeroinitializer, align 16
@cell = global i32 5

declare i32 @puts(ptr)
declare {{noalias|noundef}} ptr @malloc(i64) {{allocsize(0)|nounwind|nofree|memory(inaccessiblemem: readwrite)}}
declare void @free(ptr {{captures(none)|noundef}}) {{nounwind|memory(argmem: readwrite, inaccessiblemem: readwrite)}}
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

define i1 @flip() noinline nounwind {{memory(readwrite, argmem: none)|norecurse|nofree|!memory(read)}} {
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

define {{noalias|nonnull}} ptr @grab(i32 %n) {{noinline|allocsize(0)|nofree|nounwind}} {
  %wide = zext i32 %n to i64
  %p = call ptr @malloc(i64 %wide)
  ret ptr %p
}

define void @release(ptr {{captures(none)|!nofree}} %p) {{noinline|nounwind|!nofree}} {
  call void @free(ptr %p)
  ret void
}

; Starts (0), resumes (1) or stops (2) an instance.
define void @drive(ptr %in, i32 %action, ptr %own) {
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
  call void @start(ptr %in, i32 %seed, ptr %pair, ptr %own)
  br label %out
step:
  %escaped = load ptr, ptr %escaped.at
  call void @bump(ptr %escaped)
  %stops = icmp eq i32 %action, 2
  call void @step(ptr %in, i1 %stops)
  br label %out
out:
  ret void
}

define i32 @main() {
entry:
  %own = alloca [2 x i32]
  %other = alloca [2 x i32]
  %own.last = getelementptr i32, ptr %own, i64 1
  store [2 x i32] [i32 3, i32 4], ptr %own
  store [2 x i32] [i32 5, i32 6], ptr %other
  call void @act(ptr @first, i32 0, ptr %own)
  call void @act(ptr @second, i32 0, ptr %other)
  br label %loop
loop:
  %round = phi i32 [ 0, %entry ], [ %next, %loop ]
  %state = load i32, ptr @state
  %bits = and i32 %state, 7168
  %early = icmp eq i32 %bits, 0
  %action = select i1 %early, i32 2, i32 1
  store i32 %round, ptr %own.last
  call void @act(ptr @first, i32 1, ptr null)
  %seen = load i32, ptr %own.last
  call void @show(i32 %seen)
  call void @act(ptr @second, i32 %action, ptr null)
  %next = add i32 %round, 1
  %more = icmp slt i32 %next, 9
  br i1 %more, label %loop, label %out
out:
  call void @act(ptr @first, i32 2, ptr null)
  call void @act(ptr @second, i32 2, ptr null)
  ret i32 0
}

