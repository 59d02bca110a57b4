; What the coroutine calls, for the sake of their attributes.

define {{noundef|nonnull|align 4|dereferenceable(4)|!noalias|!dereferenceable(4000)}} ptr @same(
    ptr {{returned|readnone|nofree|captures(ret: address, provenance)|!captures(none)}} %p)
    {{noinline|memory(none)|nounwind|norecurse|nofree|willreturn|!noreturn}} {
  ret ptr %p
}

define fastcc zeroext {{range(i8 0, 16)|noundef|!range(i8 0, 9)}} i8 @nibble(i32 {{noundef|!range(i32 0, 99)}} %n)
    {{noinline|memory(none)|nounwind}} {
  %low = and i32 %n, 15
  %byte = trunc i32 %low to i8
  ret i8 %byte
}

define {{nofpclass(nan inf)|!nofpclass(pnorm)}} double @half(double {{nofpclass(nan)|noundef|!returned}} %x) {{noinline}} {
  %y = fmul double %x, 0.5
  ret double %y
}

define void @set(ptr {{writeonly|initializes((0, 4))|captures(none)|noalias|dead_on_unwind|!readonly|!dead_on_return}} %p,
    i32 %n) {{noinline|memory(argmem: write)|nofree|!memory(read)}} {
  store i32 0, ptr %p
  store i32 %n, ptr %p
  ret void
}

define i32 @peek(ptr {{dereferenceable_or_null(4)|readonly|captures(address_is_null)|noalias|!nonnull|!writeonly}} %p)
    {{noinline|memory(argmem: read)|nounwind|!memory(argmem: write)}} {
  %null = icmp eq ptr %p, null
  br i1 %null, label %none, label %some
none:
  ret i32 -1
some:
  %n = load i32, ptr %p
  ret i32 %n
}

; The two pointers may be the same.
define void @add(ptr {{captures(none)|!noalias|!initializes((0, 4))}} %to, ptr {{readonly|captures(none)}} %from)
    {{noinline|memory(argmem: readwrite)|norecurse}} {
  %n = call i32 @peek(ptr {{nonnull|readonly|dereferenceable(4)}} %from) {{nounwind|memory(argmem: read)}}
  %old = load i32, ptr %to
  %sum = add i32 %old, %n
  call void @set(ptr {{writeonly|captures(none)}} %to, i32 %sum)
  ret void
}

