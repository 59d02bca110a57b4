; Each is just within a rule that `bad-attribute-rules.ll` breaks.
declare void @untouched() noinline optnone
declare void @float_class(double nofpclass(nan), <2 x float> nofpclass(inf), [2 x double] nofpclass(nan))
declare void @aligned_lanes(<2 x ptr> align 8)
declare void @most_aligned(ptr align 4294967296)
declare void @one_byte(ptr dereferenceable(1))
declare void @sized(ptr byval(i32))
declare void @memory_words() memory(read, argmem: readwrite)
declare void @captures_words(ptr captures(address, ret: provenance))
declare void @range_width(i32 range(i32 0, 4), <2 x i8> range(i8 0, 4))
declare "key" void @string_on_void()
declare void @float_parts({ float, float } nofpclass(nan), [0 x [2 x half]] nofpclass(inf))
declare void @says_nothing(i32 writeonly nofree, ptr noext, i8 noext zeroext)
declare inreg alignstack(8) void @passes_nothing()
declare void @huge(i256 zeroext range(i256 0, 340282366920938463463374607431768211456))
declare void @scalable(<vscale x 2 x ptr> align 8, ptr byval(<vscale x 2 x i32>))
declare void @largest(ptr byval([4294967295 x i8]))
declare void @bounds(i8 range(i8 0, 0), i8 range(i8 -128, 255), i8 range(i8 5, 1))
declare void @gap(ptr initializes((-8, -4), (0, 4), (5, 8)))
declare void @writes(ptr writable) memory(argmem: write)
declare void @last_fixed(i32, ptr inalloca(i32), ...)
declare <4 x i16> @same_size(<2 x i32> returned)
declare ptr @product(i32, i64) allocsize(1, 0) allockind("realloc,zeroed,aligned")
declare void @unbounded() vscale_range(1, 0) optsize minsize hot cold
declare void @in_table() unnamed_addr jumptable
declare void @old_words() readonly writeonly
declare x86_intrcc void @interrupt(ptr byval(i32), i64)
declare amdgpu_kernel void @off_stack(ptr addrspace(4) byref(i32))
declare void @strings(i32 "frame-pointer"="any") "no-jump-tables" "frame-pointer"="\61ll" "denormal-fp-math"=",ieee"
declare void @more_strings() "target-features"="" "aarch64_new_za" "aarch64_in_zt0" "warn-stack-size"="4294967295"
declare void @key() "sign-return-address"="none" "sign-return-address-key"="b_key"
declare void @format(ptr, ...) "modular-format"="printf,1,2,a,b,float"
declare float @vector(float, ptr) "vector-function-abi-variant"="_ZGVsMxvl8_f(g),_ZGV_LLVM_N2vv_f(h)"
declare ptr @cleared(i64) allockind("alloc,zeroed") "alloc-family"="malloc"
declare ptr @dirty(i64) "alloc-variant-zeroed"="cleared" "alloc-family"="malloc"
declare ptr @elsewhere(i64) "alloc-variant-zeroed"="missing"
declare void @two_groups() #0 #1
attributes #0 = { optnone }
attributes #1 = { noinline }
