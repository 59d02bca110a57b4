; The string attributes that LLVM checks, with one mistake in each declaration.
declare ptr @calloc(i64) allockind("alloc,zeroed") "alloc-family"="malloc"
declare ptr @malloc(i64) allockind("alloc")
; expected-error @below {{must be `true` or `false`}}
declare void @flag(i32 "no-jump-tables"="maybe")
; expected-error @below {{must be `all`, `non-leaf`}}
declare void @word() "frame-pointer"
; expected-error @below {{a decimal number}}
declare void @signed() "warn-stack-size"="+1"
; expected-error @below {{a decimal number}}
declare void @large() "patchable-function-entry"="4294967296"
; expected-error @below {{one or two of}}
declare void @three() "denormal-fp-math"="ieee,ieee,ieee"
; expected-error @below {{must be a name}}
declare void @section() "patchable-function-entry-section"=""
; expected-error @below {{a sign before each name}}
declare void @features() "target-features"="+sse2,avx"
; expected-error @below {{there is no `"sign-return-address"`}}
declare void @key() "sign-return-address-key"="a_key"
; expected-error @below {{exclude each other}}
declare void @state() "aarch64_new_za" "aarch64_in_za"
; expected-error @below {{belongs on a call}}
declare void @of_calls() "aarch64_zt0_undef"
; expected-error @below {{five or more fields}}
declare void @fields(ptr, ...) "modular-format"="printf,1,2,a"
; expected-error @below {{from argument 2 on}}
declare void @position(ptr) "modular-format"="printf,1,2,a,b"
; expected-error @below {{a name such as}}
declare float @lanes(float) "vector-function-abi-variant"="_ZGVnN0v_f"
; expected-error @below {{a function of 2 parameters}}
declare float @count(float) "vector-function-abi-variant"="_ZGVnN2vl8_f"
; expected-error @below {{not of the same}}
declare ptr @family(i64) "alloc-variant-zeroed"="calloc" "alloc-family"="new"
; expected-error @below {{has no `zeroed`}}
declare ptr @dirty(i64) "alloc-variant-zeroed"="malloc"
; expected-error @below {{has another type}}
declare ptr @narrow(i32) "alloc-variant-zeroed"="calloc"
