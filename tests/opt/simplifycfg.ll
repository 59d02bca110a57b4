; passes: simplifycfg,fold,simplifycfg
; Clang's shared clean-up is copied for each way into it, and %value, which it defines, is merged again.
define i32 @cleanup(i1 %early, ptr %p) {
entry:
  br i1 %early, label %leave, label %stay
leave:
  call void @step(i32 1)
  br label %shared
stay:
  call void @step(i32 2)
  br label %shared
shared:
  %dest = phi i32 [ 2, %leave ], [ 0, %stay ]
  %value = load i32, ptr %p
  switch i32 %dest, label %out [i32 0, label %more]
more:
  call void @step(i32 3)
  br label %out
out:
  ret i32 %value
}

; A loop's header is not copied for a mere `br`.
define void @header(i1 %again) {
entry:
  br label %loop
loop:
  %is.first = phi i1 [ true, %entry ], [ false, %latch ]
  br i1 %is.first, label %first, label %latch
first:
  call void @step(i32 1)
  br label %latch
latch:
  br i1 %again, label %loop, label %out
out:
  ret void
}

; The first callee never throws and the second pad does nothing, but the third catches.
define void @invokes() personality ptr @personality {
entry:
  invoke void @quiet() to label %second unwind label %catches
second:
  invoke void @step(i32 1) to label %third unwind label %passes
third:
  invoke void @step(i32 2) to label %out unwind label %catches
passes:
  %exception = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %exception
catches:
  %caught = landingpad { ptr, i32 } catch ptr null
  br label %out
out:
  ret void
}

declare void @step(i32)
declare void @quiet() nounwind
declare i32 @personality(...)

; A resume function's switch, inlined into a loop, is threaded through the loop's header.
define void @dispatch(i1 %again) {
entry:
  br label %loop
loop:
  %state = phi i8 [ 0, %entry ], [ 1, %body ]
  %a = phi i32 [ 1, %entry ], [ %b, %body ]
  %b = phi i32 [ 2, %entry ], [ %a, %body ]
  switch i8 %state, label %start [i8 1, label %body]
start:
  call void @step(i32 0)
  br label %body
body:
  call void @step(i32 %a)
  br i1 %again, label %loop, label %out
out:
  ret void
}
