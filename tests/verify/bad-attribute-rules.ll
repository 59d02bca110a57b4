; One mistake in each declaration.
%opaque = type opaque

; expected-error @below {{`sret` must be on the first or second parameter}}
declare void @sret_third(ptr, ptr, ptr sret(i32))
; expected-error @below {{only one parameter can be `nest`}}
declare void @two_nests(ptr nest, ptr nest)
; expected-error @below {{`immarg` is only for intrinsics}}
declare void @immediate(i32 immarg)
; expected-error @below {{`elementtype` is only for intrinsics}}
declare void @element(ptr elementtype(i32))
; expected-error @below {{`builtin` belongs on a call}}
declare void @built_in() builtin
; expected-error @below {{`optnone` and `optsize` exclude each other}}
declare void @small() noinline optnone optsize
; expected-error @below {{`minsize` and `optnone` exclude each other}}
declare void @smallest() minsize noinline optnone
; expected-error @below {{`optnone` and `alwaysinline` exclude each other}}
declare void @pasted() optnone alwaysinline
; expected-error @below {{`noinline` and `alwaysinline` exclude each other}}
declare void @torn() optnone noinline alwaysinline
; expected-error @below {{`cold` describes a function, not a parameter}}
declare void @cold_parameter(i32 cold)
; expected-error @below {{`nofpclass` describes a floating-point number, but this is `i32`}}
declare void @float_class(i32 nofpclass(nan))
; expected-error @below {{`nonnull` describes a pointer}}
declare void @lanes_not_null(<2 x ptr> nonnull)
; expected-error @below {{`align` describes a pointer}}
declare void @aligned_array([2 x ptr] align 8)
; expected-error @below {{`zeroext` describes an integer}}
declare void @extended_lanes(<2 x i8> zeroext)
; expected-error @below {{`align 8589934592` is no alignment}}
declare void @too_aligned(ptr align 8589934592)
; expected-error @below {{of zero bytes promises nothing}}
declare void @no_bytes(ptr dereferenceable(0))
; expected-error @below {{`byval` needs a type with a size}}
declare void @no_size(ptr byval(%opaque))
; expected-error @below {{`memory` does not know the word `raed`}}
declare void @memory_word() memory(argmem: raed)
; expected-error @below {{`captures` does not know the word `all`}}
declare void @captures_word(ptr captures(address, all))
; expected-error @below {{`range` must have the width of its value, `i32`}}
declare void @range_width(i32 range(i8 0, 4))
; expected-error @below {{`nofpclass` describes a floating-point number}}
declare void @mixed_floats({ float, i32 } nofpclass(nan))
; expected-error @below {{`nonnull` describes a pointer}}
declare void @huge(i256 nonnull)
; expected-error @below {{`signext` describes an integer}}
declare void @scalable(<vscale x 2 x i32> signext)
; expected-error @below {{cannot describe a `void` result}}
declare noundef void @nothing()
; expected-error @below {{`preallocated` and `inreg` exclude each other}}
declare void @two_ways(ptr preallocated(i32) inreg)
; expected-error @below {{`inalloca` and `readonly` exclude each other}}
declare void @built_in_place(ptr inalloca(i32) readonly)
; expected-error @below {{must be on the last}}
declare void @not_last(ptr inalloca(i32), i32)
; expected-error @below {{`optdebug` and `optsize` exclude each other}}
declare void @debug_small() optdebug optsize
; expected-error @below {{`optdebug` and `minsize` exclude each other}}
declare void @debug_smallest() optdebug minsize
; expected-error @below {{exclude each other}}
declare void @blocks() sanitize_realtime sanitize_realtime_blocking
; expected-error @below {{`writable` and `memory` exclude each other}}
declare void @no_writes(ptr writable) memory(write, argmem: read)
; expected-error @below {{a `returned` parameter is `<2 x i32>`}}
declare <4 x i32> @wider(<2 x i32> returned)
; expected-error @below {{`noundef` says nothing of it}}
declare void @llvm.own(i32 immarg noundef)
; expected-error @below {{belongs on the call}}
declare void @llvm.own.element(ptr elementtype(i32))
; expected-error @below {{must be `unnamed_addr`}}
declare void @in_table() local_unnamed_addr jumptable
; expected-error @below {{cannot take variable arguments}}
declare fastcc void @fast(...)
; expected-error @below {{must return `void`}}
declare spir_kernel i32 @kernel()
; expected-error @below {{must be `byval`}}
declare x86_intrcc void @interrupt(ptr)
; expected-error @below {{no way to pass a parameter as `sret`}}
declare amdgpu_vs void @shader(ptr sret(i32))
; expected-error @below {{no way to pass a parameter as `byref`}}
declare amdgpu_kernel void @on_stack(ptr byref(i32))
define i32 @bare(i32 %x) naked {
  ; expected-error @below {{no prologue to fetch its parameters}}
  ret i32 %x
}
; expected-error @below {{describes a result or a parameter}}
@variable = global i32 0 nonnull
