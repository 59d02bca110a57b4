; One value that makes no sense in each declaration.
; expected-error @below {{up to 2^31}}
declare void @stack() alignstack(4294967296)
; expected-error @below {{less than 4 GiB}}
declare void @large(ptr byref([4294967296 x i8]))
; expected-error @below {{`void` is none}}
declare void @void(ptr sret(void))
; expected-error @below {{are equal}}
declare void @equal(i8 range(i8 -1, 255))
; expected-error @below {{are equal}}
declare void @equal_huge(i256 range(i256 5, 5))
; expected-error @below {{does not fit in `i8`}}
declare void @above(i8 range(i8 0, 256))
; expected-error @below {{does not fit in `i8`}}
declare void @below(i8 range(i8 -129, 0))
; expected-error @below {{takes an integer type}}
declare void @of_floats(i8 range(float 0, 1))
; expected-error @below {{width of its value, `i8`}}
declare void @lane_width(<2 x i8> range(i16 0, 4))
; expected-error @below {{rules out no class}}
declare void @no_class(float nofpclass(0))
; expected-error @below {{between 1 and 1023}}
declare void @mask(float nofpclass(1024))
; expected-error @below {{names no byte with `(4, 0)`}}
declare void @backwards(ptr initializes((4, 0)))
; expected-error @below {{must ascend}}
declare void @touching(ptr initializes((0, 4), (4, 8)))
; expected-error @below {{must stand alone}}
declare void @some_and_none(ptr captures(address, none))
; expected-error @below {{must stand alone}}
declare void @none_and_some(ptr captures(none, address))
; expected-error @below {{must come first}}
declare void @late() memory(argmem: read, write)
; expected-error @below {{does not know the word `globals`}}
declare void @location() memory(globals: read)
; expected-error @below {{does not know the word `none`}}
declare void @table() uwtable(none)
; expected-error @below {{the same one twice}}
declare ptr @twice(i64) allocsize(0, 0)
; expected-error @below {{the function has 1 parameter}}
declare ptr @beyond(i64, ...) allocsize(0, 1)
; expected-error @below {{but that is `ptr`}}
declare ptr @pointer(ptr) allocsize(0)
; expected-error @below {{exactly one of}}
declare ptr @two_jobs() allockind("alloc,free")
; expected-error @below {{exactly one of}}
declare ptr @no_job() allockind("zeroed")
; expected-error @below {{gives no new block}}
declare void @frees() allockind("free,aligned")
; expected-error @below {{both `zeroed` and `uninitialized`}}
declare ptr @both() allockind("alloc,zeroed,uninitialized")
; expected-error @below {{is a power of two}}
declare void @least() vscale_range(0, 4)
; expected-error @below {{is a power of two}}
declare void @most() vscale_range(2, 3)
; expected-error @below {{at least 4 and at most 2}}
declare void @order() vscale_range(4, 2)
; expected-warning @below {{newer than LLVM 22}}
declare void @newer(ptr dead_on_return(4))
; expected-error @below {{has no attributes}}
attributes #0 = { }
; expected-error @below {{as a group spells it `alignstack=8`}}
attributes #1 = { alignstack(8) }
; expected-warning @below {{is no alignment}}
attributes #2 = { alignstack=3 }
; expected-warning @below {{does not know the attribute}}
attributes #3 = { of_the_future(1) }
