; passes: infer-attrs
@kept = global ptr null

define void @effects(ptr %read, ptr %written, ptr %stored) {
entry:
  %value = load i32, ptr %read
  store i32 %value, ptr %written
  store ptr %stored, ptr @kept
  ret void
}

define void @passes_on(ptr %a, ptr %b) {
entry:
  call void @effects(ptr %a, ptr @kept, ptr %b)
  ret void
}

; Other types of exception go past this pad.
define void @catches_some() personality ptr @personality {
entry:
  invoke void @throws() to label %out unwind label %pad
pad:
  %exception = landingpad { ptr, i32 } catch ptr @kept
  br label %out
out:
  ret void
}

define weak void @replaceable(ptr %unused) {
entry:
  ret void
}

declare void @throws()
declare i32 @personality(...)

; Whether a pointer is null is something that a function can capture, and its caller then does too.
define i1 @is_null(ptr %p) {
  %null = icmp eq ptr %p, null
  ret i1 %null
}

define i1 @asks_if_null(ptr %p) {
  %null = call i1 @is_null(ptr %p)
  ret i1 %null
}
