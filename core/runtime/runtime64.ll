; Generated from the sources beside it by ./generate. Do not edit.
target datalayout = "p:64:64-i64:64"
@classes = internal global [89 x ptr] zeroinitializer, align 16
@chunk_left = internal global i64 0, align 8
@chunk = internal global ptr null, align 8
@big_blocks = internal global ptr null, align 8
@heap_end = internal global ptr null, align 8
@.str = private constant [7 x i8] c"free: \00", align 1
@.str.1 = private constant [54 x i8] c"this memory is freed already, or is not from the heap\00", align 1
@.str.2 = private constant [1 x i8] zeroinitializer, align 1
@mlirAsyncRuntimeExecute.will_drain = internal global i1 false, align 1
@queue = internal global { ptr, ptr } zeroinitializer, align 8
@.str.6 = private constant [93 x i8] c"deadlock: this await can never end, since no task is left that could make its operand ready\0A\00", align 1
@running = internal global ptr null, align 8
@goes_on = internal global i1 false, align 1
@.str.1.7 = private constant [23 x i8] c"Current thread id: %d\0A\00", align 1
@depth = internal global i32 0, align 4
@.str.2.1 = private constant [8 x i8] c"abort: \00", align 1
@.str.3 = private constant [71 x i8] c"an async token or value is done twice, or a group has too many members\00", align 1
@.str.4 = private constant [1 x i8] zeroinitializer, align 1
@.str.5 = private constant [35 x i8] c"the async runtime is out of memory\00", align 1
@caught = internal global ptr null, align 8
@uncaught = internal global i32 0, align 4
@terminate_handler = internal global ptr null, align 8
@.str.9 = private constant [19 x i8] c"terminate called: \00", align 1
@.str.1.16 = private constant [54 x i8] c"std::rethrow_exception was given a null exception_ptr\00", align 1
@.str.2.11 = private constant [1 x i8] zeroinitializer, align 1
@reserve_taken = internal global [8 x i8] zeroinitializer, align 1
@reserve = internal global [8 x [160 x i8]] zeroinitializer, align 16
@.str.3.10 = private constant [41 x i8] c"there is no memory left for an exception\00", align 1
@.str.4.12 = private constant [18 x i8] c"terminate called \00", align 1
@.str.5.13 = private constant [28 x i8] c"without an active exception\00", align 1
@.str.6.14 = private constant [49 x i8] c"terminate called after throwing an instance of '\00", align 1
@.str.7 = private constant [2 x i8] c"'\00", align 1
@.str.8 = private constant [3 x i8] c"'\0A\00", align 1
@.str.9.15 = private constant [12 x i8] c"  what():  \00", align 1
@__coroscope_type_names = external constant [0 x { ptr, ptr }], align 8
@.str.10 = private constant [16 x i8] c"an unknown type\00", align 1
@LN_2 = internal constant { double, double } { double 0x3FE62E42FEFA39EF, double 0x3C7ABC9E3B39803F }, align 8
@LN_10 = internal constant { double, double } { double 0x40026BB1BBB55516, double 0xBCAF48AD494EA3E9 }, align 8
@.str.17 = private constant [1 x i8] zeroinitializer, align 1
@.str.18 = private constant [13 x i8] c"infINFnanNAN\00", align 1
@.str.3.19 = private constant [2 x i8] c"0\00", align 1
@.str.4.20 = private constant [2 x i8] c".\00", align 1
@BUCKET_COUNTS = internal constant [208 x i32] [i32 2, i32 3, i32 5, i32 7, i32 11, i32 13, i32 17, i32 19, i32 23, i32 29, i32 31, i32 37, i32 41, i32 43, i32 47, i32 53, i32 59, i32 61, i32 67, i32 71, i32 73, i32 79, i32 83, i32 89, i32 97, i32 103, i32 109, i32 113, i32 127, i32 137, i32 139, i32 149, i32 157, i32 167, i32 179, i32 193, i32 199, i32 211, i32 227, i32 241, i32 257, i32 277, i32 293, i32 313, i32 337, i32 359, i32 383, i32 409, i32 439, i32 467, i32 503, i32 541, i32 577, i32 619, i32 661, i32 709, i32 761, i32 823, i32 887, i32 953, i32 1031, i32 1109, i32 1193, i32 1289, i32 1381, i32 1493, i32 1613, i32 1741, i32 1879, i32 2029, i32 2179, i32 2357, i32 2549, i32 2753, i32 2971, i32 3209, i32 3469, i32 3739, i32 4027, i32 4349, i32 4703, i32 5087, i32 5503, i32 5953, i32 6427, i32 6949, i32 7517, i32 8123, i32 8783, i32 9497, i32 10273, i32 11113, i32 12011, i32 12983, i32 14033, i32 15173, i32 16411, i32 17749, i32 19183, i32 20753, i32 22447, i32 24281, i32 26267, i32 28411, i32 30727, i32 33223, i32 35933, i32 38873, i32 42043, i32 45481, i32 49201, i32 53201, i32 57557, i32 62233, i32 67307, i32 72817, i32 78779, i32 85229, i32 92203, i32 99733, i32 107897, i32 116731, i32 126271, i32 136607, i32 147793, i32 159871, i32 172933, i32 187091, i32 202409, i32 218971, i32 236897, i32 256279, i32 277261, i32 299951, i32 324503, i32 351061, i32 379787, i32 410857, i32 444487, i32 480881, i32 520241, i32 562841, i32 608903, i32 658753, i32 712697, i32 771049, i32 834181, i32 902483, i32 976369, i32 1056323, i32 1142821, i32 1236397, i32 1337629, i32 1447153, i32 1565659, i32 1693859, i32 1832561, i32 1982627, i32 2144977, i32 2320627, i32 2510653, i32 2716249, i32 2938679, i32 3179303, i32 3439651, i32 3721303, i32 4026031, i32 4355707, i32 4712381, i32 5098259, i32 5515729, i32 5967347, i32 6456007, i32 6984629, i32 7556579, i32 8175383, i32 8844859, i32 9569143, i32 10352717, i32 11200489, i32 12117689, i32 13109983, i32 14183539, i32 15345007, i32 16601593, i32 17961079, i32 19431899, i32 21023161, i32 22744717, i32 24607243, i32 26622317, i32 28802401, i32 31160981, i32 33712729, i32 36473443, i32 39460231, i32 42691603, i32 46187573, i32 49969847, i32 54061849, i32 58488943, i32 63278561, i32 68460391, i32 74066549, i32 80131819, i32 86693767, i32 93793069, i32 101473717], align 16
@new_handler = internal global ptr null, align 8
@_ZSt7nothrow = constant i8 0, align 1
@.str.21 = private constant [5 x i8] c"%lld\00", align 1
@.str.1.22 = private constant [5 x i8] c"%llu\00", align 1
@.str.2.23 = private constant [3 x i8] c"%g\00", align 1
@.str.3.24 = private constant [3 x i8] c"( \00", align 1
@.str.4.25 = private constant [3 x i8] c" )\00", align 1
@.str.5.26 = private constant [3 x i8] c", \00", align 1
@.str.6.27 = private constant [2 x i8] c"\0A\00", align 1
@.str.7.29 = private constant [10 x i8] c"Unranked \00", align 1
@.str.8.28 = private constant [44 x i8] c"%sMemref base@ = %p rank = %d offset = %lld\00", align 1
@.str.9.30 = private constant [6 x i8] c"sizes\00", align 1
@.str.10.31 = private constant [8 x i8] c"strides\00", align 1
@.str.11 = private constant [10 x i8] c" data = \0A\00", align 1
@.str.12 = private constant [11 x i8] c" data = \0A[\00", align 1
@.str.13 = private constant [3 x i8] c"]\0A\00", align 1
@.str.14 = private constant [8 x i8] c" %s = [\00", align 1
@.str.15 = private constant [7 x i8] c", %lld\00", align 1
@.str.16 = private constant [2 x i8] c"]\00", align 1
@.str.17.33 = private constant [2 x i8] c"[\00", align 1
@.str.18.34 = private constant [7 x i8] c", \0A%*s\00", align 1
@.str.19 = private constant [6 x i8] c", %*s\00", align 1
@.str.20 = private constant [1 x i8] zeroinitializer, align 1
@.str.21.32 = private constant [3 x i8] c"%c\00", align 1
@vtable = internal constant { i64, i64, ptr, [2 x ptr] } { i64 8, i64 0, ptr null, [2 x ptr] zeroinitializer }, align 8
@output = internal global { ptr, i64, [5 x ptr], ptr, i32, i32, { ptr, i64, { i64, [8 x i8] } } } { ptr getelementptr (i8, ptr @file_vtable, i64 16), i64 0, [5 x ptr] zeroinitializer, ptr null, i32 0, i32 1, { ptr, i64, { i64, [8 x i8] } } zeroinitializer }, align 8
@_ZSt4cout = global { { ptr }, { ptr, i64, i64, i32, i32, i32, i32, [22 x ptr], ptr, i8, i8, [6 x i8], ptr, ptr, [2 x ptr] } } { { ptr } { ptr getelementptr (i8, ptr @vtable, i64 24) }, { ptr, i64, i64, i32, i32, i32, i32, [22 x ptr], ptr, i8, i8, [6 x i8], ptr, ptr, [2 x ptr] } { ptr null, i64 6, i64 0, i32 4098, i32 0, i32 0, i32 0, [22 x ptr] zeroinitializer, ptr null, i8 0, i8 0, [6 x i8] zeroinitializer, ptr @output, ptr @plain_ctype, [2 x ptr] zeroinitializer } }, align 8
@error = internal global { ptr, i64, [5 x ptr], ptr, i32, i32, { ptr, i64, { i64, [8 x i8] } } } { ptr getelementptr (i8, ptr @file_vtable, i64 16), i64 0, [5 x ptr] zeroinitializer, ptr null, i32 0, i32 2, { ptr, i64, { i64, [8 x i8] } } zeroinitializer }, align 8
@_ZSt4cerr = global { { ptr }, { ptr, i64, i64, i32, i32, i32, i32, [22 x ptr], ptr, i8, i8, [6 x i8], ptr, ptr, [2 x ptr] } } { { ptr } { ptr getelementptr (i8, ptr @vtable, i64 24) }, { ptr, i64, i64, i32, i32, i32, i32, [22 x ptr], ptr, i8, i8, [6 x i8], ptr, ptr, [2 x ptr] } { ptr null, i64 6, i64 0, i32 12290, i32 0, i32 0, i32 0, [22 x ptr] zeroinitializer, ptr @_ZSt4cout, i8 0, i8 0, [6 x i8] zeroinitializer, ptr @error, ptr @plain_ctype, [2 x ptr] zeroinitializer } }, align 8
@_ZSt4clog = global { { ptr }, { ptr, i64, i64, i32, i32, i32, i32, [22 x ptr], ptr, i8, i8, [6 x i8], ptr, ptr, [2 x ptr] } } { { ptr } { ptr getelementptr (i8, ptr @vtable, i64 24) }, { ptr, i64, i64, i32, i32, i32, i32, [22 x ptr], ptr, i8, i8, [6 x i8], ptr, ptr, [2 x ptr] } { ptr null, i64 6, i64 0, i32 4098, i32 0, i32 0, i32 0, [22 x ptr] zeroinitializer, ptr null, i8 0, i8 0, [6 x i8] zeroinitializer, ptr @error, ptr @plain_ctype, [2 x ptr] zeroinitializer } }, align 8
@input_vtable = internal constant { i64, i64, ptr, [2 x ptr] } { i64 16, i64 0, ptr null, [2 x ptr] zeroinitializer }, align 8
@_ZSt3cin = global { { ptr }, i64, { ptr, i64, i64, i32, i32, i32, i32, [22 x ptr], ptr, i8, i8, [6 x i8], ptr, ptr, [2 x ptr] } } { { ptr } { ptr getelementptr (i8, ptr @input_vtable, i64 24) }, i64 0, { ptr, i64, i64, i32, i32, i32, i32, [22 x ptr], ptr, i8, i8, [6 x i8], ptr, ptr, [2 x ptr] } { ptr null, i64 6, i64 0, i32 4098, i32 0, i32 0, i32 0, [22 x ptr] zeroinitializer, ptr @_ZSt4cout, i8 0, i8 0, [6 x i8] zeroinitializer, ptr null, ptr @plain_ctype, [2 x ptr] zeroinitializer } }, align 8
@.str.35 = private constant [8 x i8] c"abort: \00", align 1
@.str.1.36 = private constant [44 x i8] c"coroscope cannot read from a std::streambuf\00", align 1
@.str.2.37 = private constant [1 x i8] zeroinitializer, align 1
@.str.3.42 = private constant [10 x i8] c"pubsetbuf\00", align 1
@.str.4.41 = private constant [11 x i8] c"pubseekoff\00", align 1
@.str.5.38 = private constant [11 x i8] c"pubseekpos\00", align 1
@.str.6.43 = private constant [56 x i8] c"coroscope's streams cannot throw std::ios_base::failure\00", align 1
@_ZNSt8ios_base15sync_with_stdioEb.is_synchronized = internal global i8 1, align 1
@.str.7.44 = private constant [5 x i8] c"true\00", align 1
@.str.8.45 = private constant [6 x i8] c"false\00", align 1
@.str.9.46 = private constant [8 x i8] c"nullptr\00", align 1
@file_vtable = internal constant { ptr, ptr, [2 x ptr], ptr, ptr, ptr, ptr, ptr, ptr, ptr, ptr, ptr, ptr, ptr, ptr } { ptr null, ptr null, [2 x ptr] zeroinitializer, ptr null, ptr @refuse_room, ptr @refuse_offset, ptr @refuse_position, ptr @sync_buffer, ptr @refuse_count, ptr @refuse_reading, ptr @refuse_character, ptr @refuse_character, ptr @refuse_putting_back, ptr @write_to_buffer, ptr @put_in_buffer }, align 8
@.str.10.39 = private constant [50 x i8] c"abort: coroscope's std::streambuf does not have `\00", align 1
@.str.11.40 = private constant [2 x i8] c"`\00", align 1
@__coroscope_wasi_platform = constant { i32, i32, i32, i32, i32, i32, i32, i32, i32 } { i32 8, i32 48, i32 10, i32 28, i32 18, i32 68, i32 61, i32 25, i32 1 }, align 4
@.str.52 = private constant [2 x i8] c"%\00", align 1
@.str.1.53 = private constant [43 x i8] c"abort: coroscope's printf does not have `%\00", align 1
@.str.2.54 = private constant [2 x i8] c"`\00", align 1
@.str.3.49 = private constant [1 x i8] zeroinitializer, align 1
@.str.4.50 = private constant [7 x i8] c"(null)\00", align 1
@.str.5.51 = private constant [6 x i8] c"(nil)\00", align 1
@program_name = internal global [8 x i8] c"program\00", align 1
@__coroscope_argv = global [2 x ptr] [ptr @program_name, ptr null], align 16
@__libc_single_threaded = global i8 1, align 1
@before_exit = internal global ptr null, align 8
@thread_objects = internal global ptr null, align 8
@end_thread = internal global ptr null, align 8
@.str.65 = private constant [2 x i8] c"\0A\00", align 1
@.str.1.66 = private constant [8 x i8] c"abort: \00", align 1
@.str.2.67 = private constant [27 x i8] c"the program called abort()\00", align 1
@.str.3.68 = private constant [1 x i8] zeroinitializer, align 1
@.str.4.69 = private constant [12 x i8] c"%s:%d: %s: \00", align 1
@.str.5.70 = private constant [12 x i8] c"Assertion `\00", align 1
@.str.6.71 = private constant [10 x i8] c"' failed.\00", align 1
@.str.7.72 = private constant [5 x i8] c"pure\00", align 1
@.str.8.73 = private constant [23 x i8] c" virtual method called\00", align 1
@.str.9.74 = private constant [8 x i8] c"deleted\00", align 1
@.str.10.75 = private constant [24 x i8] c"stack smashing detected\00", align 1
@.str.11.76 = private constant [57 x i8] c"a static variable's initializer needs that same variable\00", align 1
@__dso_handle = global i8 0, align 1
@page = internal global ptr @first_page, align 8
@first_page = internal global { ptr, i64, [32 x { ptr, ptr, ptr }] } zeroinitializer, align 8
@.str.77 = private constant [4 x i8] c"inf\00", align 1
@.str.1.78 = private constant [9 x i8] c"infinity\00", align 1
@.str.2.79 = private constant [4 x i8] c"nan\00", align 1
@.str.3.80 = private constant [3 x i8] c"0x\00", align 1
@_ZTVN10__cxxabiv121__vmi_class_type_infoE = constant [3 x ptr] zeroinitializer, align 16
@_ZTVN10__cxxabiv119__pointer_type_infoE = constant [3 x ptr] zeroinitializer, align 16
@_ZTVN10__cxxabiv129__pointer_to_member_type_infoE = constant [3 x ptr] zeroinitializer, align 16
@_ZTVN10__cxxabiv120__function_type_infoE = constant [3 x ptr] zeroinitializer, align 16
@_ZTVN10__cxxabiv123__fundamental_type_infoE = constant [3 x ptr] zeroinitializer, align 16
@_ZTVN10__cxxabiv117__array_type_infoE = constant [3 x ptr] zeroinitializer, align 16
@_ZTVN10__cxxabiv116__enum_type_infoE = constant [3 x ptr] zeroinitializer, align 16
@.str.93 = private constant [2 x i8] c"v\00", align 1
@_ZTIv = constant { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv123__fundamental_type_infoE, i64 16), ptr @.str.93 }, align 8
@.str.1.94 = private constant [3 x i8] c"Pv\00", align 1
@_ZTIPv = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.1.94 }, i32 0, i32 0, ptr @_ZTIv }, align 8
@.str.2.95 = private constant [4 x i8] c"PKv\00", align 1
@_ZTIPKv = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.2.95 }, i32 1, i32 0, ptr @_ZTIv }, align 8
@.str.3.96 = private constant [2 x i8] c"b\00", align 1
@_ZTIb = constant { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv123__fundamental_type_infoE, i64 16), ptr @.str.3.96 }, align 8
@.str.4.97 = private constant [3 x i8] c"Pb\00", align 1
@_ZTIPb = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.4.97 }, i32 0, i32 0, ptr @_ZTIb }, align 8
@.str.5.98 = private constant [4 x i8] c"PKb\00", align 1
@_ZTIPKb = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.5.98 }, i32 1, i32 0, ptr @_ZTIb }, align 8
@.str.6.99 = private constant [2 x i8] c"c\00", align 1
@_ZTIc = constant { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv123__fundamental_type_infoE, i64 16), ptr @.str.6.99 }, align 8
@.str.7.100 = private constant [3 x i8] c"Pc\00", align 1
@_ZTIPc = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.7.100 }, i32 0, i32 0, ptr @_ZTIc }, align 8
@.str.8.101 = private constant [4 x i8] c"PKc\00", align 1
@_ZTIPKc = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.8.101 }, i32 1, i32 0, ptr @_ZTIc }, align 8
@.str.9.102 = private constant [2 x i8] c"a\00", align 1
@_ZTIa = constant { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv123__fundamental_type_infoE, i64 16), ptr @.str.9.102 }, align 8
@.str.10.103 = private constant [3 x i8] c"Pa\00", align 1
@_ZTIPa = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.10.103 }, i32 0, i32 0, ptr @_ZTIa }, align 8
@.str.11.104 = private constant [4 x i8] c"PKa\00", align 1
@_ZTIPKa = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.11.104 }, i32 1, i32 0, ptr @_ZTIa }, align 8
@.str.12.105 = private constant [2 x i8] c"h\00", align 1
@_ZTIh = constant { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv123__fundamental_type_infoE, i64 16), ptr @.str.12.105 }, align 8
@.str.13.106 = private constant [3 x i8] c"Ph\00", align 1
@_ZTIPh = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.13.106 }, i32 0, i32 0, ptr @_ZTIh }, align 8
@.str.14.107 = private constant [4 x i8] c"PKh\00", align 1
@_ZTIPKh = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.14.107 }, i32 1, i32 0, ptr @_ZTIh }, align 8
@.str.15.108 = private constant [2 x i8] c"s\00", align 1
@_ZTIs = constant { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv123__fundamental_type_infoE, i64 16), ptr @.str.15.108 }, align 8
@.str.16.109 = private constant [3 x i8] c"Ps\00", align 1
@_ZTIPs = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.16.109 }, i32 0, i32 0, ptr @_ZTIs }, align 8
@.str.17.110 = private constant [4 x i8] c"PKs\00", align 1
@_ZTIPKs = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.17.110 }, i32 1, i32 0, ptr @_ZTIs }, align 8
@.str.18.111 = private constant [2 x i8] c"t\00", align 1
@_ZTIt = constant { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv123__fundamental_type_infoE, i64 16), ptr @.str.18.111 }, align 8
@.str.19.112 = private constant [3 x i8] c"Pt\00", align 1
@_ZTIPt = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.19.112 }, i32 0, i32 0, ptr @_ZTIt }, align 8
@.str.20.113 = private constant [4 x i8] c"PKt\00", align 1
@_ZTIPKt = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.20.113 }, i32 1, i32 0, ptr @_ZTIt }, align 8
@.str.21.114 = private constant [2 x i8] c"i\00", align 1
@_ZTIi = constant { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv123__fundamental_type_infoE, i64 16), ptr @.str.21.114 }, align 8
@.str.22 = private constant [3 x i8] c"Pi\00", align 1
@_ZTIPi = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.22 }, i32 0, i32 0, ptr @_ZTIi }, align 8
@.str.23 = private constant [4 x i8] c"PKi\00", align 1
@_ZTIPKi = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.23 }, i32 1, i32 0, ptr @_ZTIi }, align 8
@.str.24 = private constant [2 x i8] c"j\00", align 1
@_ZTIj = constant { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv123__fundamental_type_infoE, i64 16), ptr @.str.24 }, align 8
@.str.25 = private constant [3 x i8] c"Pj\00", align 1
@_ZTIPj = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.25 }, i32 0, i32 0, ptr @_ZTIj }, align 8
@.str.26 = private constant [4 x i8] c"PKj\00", align 1
@_ZTIPKj = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.26 }, i32 1, i32 0, ptr @_ZTIj }, align 8
@.str.27 = private constant [2 x i8] c"l\00", align 1
@_ZTIl = constant { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv123__fundamental_type_infoE, i64 16), ptr @.str.27 }, align 8
@.str.28 = private constant [3 x i8] c"Pl\00", align 1
@_ZTIPl = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.28 }, i32 0, i32 0, ptr @_ZTIl }, align 8
@.str.29 = private constant [4 x i8] c"PKl\00", align 1
@_ZTIPKl = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.29 }, i32 1, i32 0, ptr @_ZTIl }, align 8
@.str.30 = private constant [2 x i8] c"m\00", align 1
@_ZTIm = constant { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv123__fundamental_type_infoE, i64 16), ptr @.str.30 }, align 8
@.str.31 = private constant [3 x i8] c"Pm\00", align 1
@_ZTIPm = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.31 }, i32 0, i32 0, ptr @_ZTIm }, align 8
@.str.32 = private constant [4 x i8] c"PKm\00", align 1
@_ZTIPKm = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.32 }, i32 1, i32 0, ptr @_ZTIm }, align 8
@.str.33 = private constant [2 x i8] c"x\00", align 1
@_ZTIx = constant { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv123__fundamental_type_infoE, i64 16), ptr @.str.33 }, align 8
@.str.34 = private constant [3 x i8] c"Px\00", align 1
@_ZTIPx = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.34 }, i32 0, i32 0, ptr @_ZTIx }, align 8
@.str.35.115 = private constant [4 x i8] c"PKx\00", align 1
@_ZTIPKx = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.35.115 }, i32 1, i32 0, ptr @_ZTIx }, align 8
@.str.36 = private constant [2 x i8] c"y\00", align 1
@_ZTIy = constant { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv123__fundamental_type_infoE, i64 16), ptr @.str.36 }, align 8
@.str.37 = private constant [3 x i8] c"Py\00", align 1
@_ZTIPy = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.37 }, i32 0, i32 0, ptr @_ZTIy }, align 8
@.str.38 = private constant [4 x i8] c"PKy\00", align 1
@_ZTIPKy = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.38 }, i32 1, i32 0, ptr @_ZTIy }, align 8
@.str.39 = private constant [2 x i8] c"f\00", align 1
@_ZTIf = constant { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv123__fundamental_type_infoE, i64 16), ptr @.str.39 }, align 8
@.str.40 = private constant [3 x i8] c"Pf\00", align 1
@_ZTIPf = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.40 }, i32 0, i32 0, ptr @_ZTIf }, align 8
@.str.41 = private constant [4 x i8] c"PKf\00", align 1
@_ZTIPKf = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.41 }, i32 1, i32 0, ptr @_ZTIf }, align 8
@.str.42 = private constant [2 x i8] c"d\00", align 1
@_ZTId = constant { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv123__fundamental_type_infoE, i64 16), ptr @.str.42 }, align 8
@.str.43 = private constant [3 x i8] c"Pd\00", align 1
@_ZTIPd = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.43 }, i32 0, i32 0, ptr @_ZTId }, align 8
@.str.44 = private constant [4 x i8] c"PKd\00", align 1
@_ZTIPKd = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.44 }, i32 1, i32 0, ptr @_ZTId }, align 8
@.str.45 = private constant [2 x i8] c"w\00", align 1
@_ZTIw = constant { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv123__fundamental_type_infoE, i64 16), ptr @.str.45 }, align 8
@.str.46 = private constant [3 x i8] c"Pw\00", align 1
@_ZTIPw = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.46 }, i32 0, i32 0, ptr @_ZTIw }, align 8
@.str.47 = private constant [4 x i8] c"PKw\00", align 1
@_ZTIPKw = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.47 }, i32 1, i32 0, ptr @_ZTIw }, align 8
@.str.48 = private constant [3 x i8] c"Dn\00", align 1
@_ZTIDn = constant { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv123__fundamental_type_infoE, i64 16), ptr @.str.48 }, align 8
@.str.49 = private constant [4 x i8] c"PDn\00", align 1
@_ZTIPDn = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.49 }, i32 0, i32 0, ptr @_ZTIDn }, align 8
@.str.50 = private constant [5 x i8] c"PKDn\00", align 1
@_ZTIPKDn = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.50 }, i32 1, i32 0, ptr @_ZTIDn }, align 8
@.str.51 = private constant [3 x i8] c"Du\00", align 1
@_ZTIDu = constant { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv123__fundamental_type_infoE, i64 16), ptr @.str.51 }, align 8
@.str.52.116 = private constant [4 x i8] c"PDu\00", align 1
@_ZTIPDu = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.52.116 }, i32 0, i32 0, ptr @_ZTIDu }, align 8
@.str.53 = private constant [5 x i8] c"PKDu\00", align 1
@_ZTIPKDu = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.53 }, i32 1, i32 0, ptr @_ZTIDu }, align 8
@.str.54 = private constant [3 x i8] c"Ds\00", align 1
@_ZTIDs = constant { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv123__fundamental_type_infoE, i64 16), ptr @.str.54 }, align 8
@.str.55 = private constant [4 x i8] c"PDs\00", align 1
@_ZTIPDs = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.55 }, i32 0, i32 0, ptr @_ZTIDs }, align 8
@.str.56 = private constant [5 x i8] c"PKDs\00", align 1
@_ZTIPKDs = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.56 }, i32 1, i32 0, ptr @_ZTIDs }, align 8
@.str.57 = private constant [3 x i8] c"Di\00", align 1
@_ZTIDi = constant { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv123__fundamental_type_infoE, i64 16), ptr @.str.57 }, align 8
@.str.58 = private constant [4 x i8] c"PDi\00", align 1
@_ZTIPDi = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.58 }, i32 0, i32 0, ptr @_ZTIDi }, align 8
@.str.59 = private constant [5 x i8] c"PKDi\00", align 1
@_ZTIPKDi = constant { { ptr, ptr }, i32, i32, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16), ptr @.str.59 }, i32 1, i32 0, ptr @_ZTIDi }, align 8
@null_member_function = internal constant [2 x i64] zeroinitializer, align 16
@null_data_member = internal constant i64 -1, align 8
@_ZTVN10__cxxabiv117__class_type_infoE = constant [3 x ptr] zeroinitializer, align 16
@.str.123 = private constant [13 x i8] c"St9exception\00", align 1
@_ZTISt9exception = constant { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv117__class_type_infoE, i64 16), ptr @.str.123 }, align 8
@.str.1.124 = private constant [15 x i8] c"std::exception\00", align 1
@_ZTVSt9exception = constant { i64, ptr, ptr, ptr, ptr } { i64 0, ptr @_ZTISt9exception, ptr @destroy_plain, ptr @delete_plain, ptr @_ZNKSt9exception4whatEv }, align 8
@_ZTVN10__cxxabiv120__si_class_type_infoE = constant [3 x ptr] zeroinitializer, align 16
@.str.2.125 = private constant [13 x i8] c"St9bad_alloc\00", align 1
@_ZTISt9bad_alloc = constant { { ptr, ptr }, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv120__si_class_type_infoE, i64 16), ptr @.str.2.125 }, ptr @_ZTISt9exception }, align 8
@.str.3.126 = private constant [15 x i8] c"std::bad_alloc\00", align 1
@_ZTVSt9bad_alloc = constant { i64, ptr, ptr, ptr, ptr } { i64 0, ptr @_ZTISt9bad_alloc, ptr @destroy_plain, ptr @delete_plain, ptr @_ZNKSt9bad_alloc4whatEv }, align 8
@.str.4.127 = private constant [25 x i8] c"St20bad_array_new_length\00", align 1
@_ZTISt20bad_array_new_length = constant { { ptr, ptr }, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv120__si_class_type_infoE, i64 16), ptr @.str.4.127 }, ptr @_ZTISt9bad_alloc }, align 8
@.str.5.128 = private constant [26 x i8] c"std::bad_array_new_length\00", align 1
@_ZTVSt20bad_array_new_length = constant { i64, ptr, ptr, ptr, ptr } { i64 0, ptr @_ZTISt20bad_array_new_length, ptr @destroy_plain, ptr @delete_plain, ptr @_ZNKSt20bad_array_new_length4whatEv }, align 8
@.str.6.129 = private constant [12 x i8] c"St8bad_cast\00", align 1
@_ZTISt8bad_cast = constant { { ptr, ptr }, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv120__si_class_type_infoE, i64 16), ptr @.str.6.129 }, ptr @_ZTISt9exception }, align 8
@.str.7.130 = private constant [14 x i8] c"std::bad_cast\00", align 1
@_ZTVSt8bad_cast = constant { i64, ptr, ptr, ptr, ptr } { i64 0, ptr @_ZTISt8bad_cast, ptr @destroy_plain, ptr @delete_plain, ptr @_ZNKSt8bad_cast4whatEv }, align 8
@.str.8.131 = private constant [15 x i8] c"St10bad_typeid\00", align 1
@_ZTISt10bad_typeid = constant { { ptr, ptr }, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv120__si_class_type_infoE, i64 16), ptr @.str.8.131 }, ptr @_ZTISt9exception }, align 8
@.str.9.132 = private constant [16 x i8] c"std::bad_typeid\00", align 1
@_ZTVSt10bad_typeid = constant { i64, ptr, ptr, ptr, ptr } { i64 0, ptr @_ZTISt10bad_typeid, ptr @destroy_plain, ptr @delete_plain, ptr @_ZNKSt10bad_typeid4whatEv }, align 8
@.str.10.133 = private constant [18 x i8] c"St13bad_exception\00", align 1
@_ZTISt13bad_exception = constant { { ptr, ptr }, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv120__si_class_type_infoE, i64 16), ptr @.str.10.133 }, ptr @_ZTISt9exception }, align 8
@.str.11.134 = private constant [19 x i8] c"std::bad_exception\00", align 1
@_ZTVSt13bad_exception = constant { i64, ptr, ptr, ptr, ptr } { i64 0, ptr @_ZTISt13bad_exception, ptr @destroy_plain, ptr @delete_plain, ptr @_ZNKSt13bad_exception4whatEv }, align 8
@.str.12.135 = private constant [22 x i8] c"St17bad_function_call\00", align 1
@_ZTISt17bad_function_call = constant { { ptr, ptr }, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv120__si_class_type_infoE, i64 16), ptr @.str.12.135 }, ptr @_ZTISt9exception }, align 8
@.str.13.136 = private constant [18 x i8] c"bad_function_call\00", align 1
@_ZTVSt17bad_function_call = constant { i64, ptr, ptr, ptr, ptr } { i64 0, ptr @_ZTISt17bad_function_call, ptr @destroy_plain, ptr @delete_plain, ptr @_ZNKSt17bad_function_call4whatEv }, align 8
@.str.14.137 = private constant [17 x i8] c"St12bad_weak_ptr\00", align 1
@_ZTISt12bad_weak_ptr = constant { { ptr, ptr }, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv120__si_class_type_infoE, i64 16), ptr @.str.14.137 }, ptr @_ZTISt9exception }, align 8
@.str.15.138 = private constant [13 x i8] c"bad_weak_ptr\00", align 1
@_ZTVSt12bad_weak_ptr = constant { i64, ptr, ptr, ptr, ptr } { i64 0, ptr @_ZTISt12bad_weak_ptr, ptr @destroy_plain, ptr @delete_plain, ptr @_ZNKSt12bad_weak_ptr4whatEv }, align 8
@.str.16.139 = private constant [16 x i8] c"St11logic_error\00", align 1
@_ZTISt11logic_error = constant { { ptr, ptr }, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv120__si_class_type_infoE, i64 16), ptr @.str.16.139 }, ptr @_ZTISt9exception }, align 8
@_ZTVSt11logic_error = constant { i64, ptr, ptr, ptr, ptr } { i64 0, ptr @_ZTISt11logic_error, ptr @destroy_error, ptr @delete_error, ptr @message_of }, align 8
@.str.17.140 = private constant [17 x i8] c"St12domain_error\00", align 1
@_ZTISt12domain_error = constant { { ptr, ptr }, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv120__si_class_type_infoE, i64 16), ptr @.str.17.140 }, ptr @_ZTISt11logic_error }, align 8
@_ZTVSt12domain_error = constant { i64, ptr, ptr, ptr, ptr } { i64 0, ptr @_ZTISt12domain_error, ptr @destroy_error, ptr @delete_error, ptr @message_of }, align 8
@.str.18.141 = private constant [21 x i8] c"St16invalid_argument\00", align 1
@_ZTISt16invalid_argument = constant { { ptr, ptr }, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv120__si_class_type_infoE, i64 16), ptr @.str.18.141 }, ptr @_ZTISt11logic_error }, align 8
@_ZTVSt16invalid_argument = constant { i64, ptr, ptr, ptr, ptr } { i64 0, ptr @_ZTISt16invalid_argument, ptr @destroy_error, ptr @delete_error, ptr @message_of }, align 8
@.str.19.142 = private constant [17 x i8] c"St12length_error\00", align 1
@_ZTISt12length_error = constant { { ptr, ptr }, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv120__si_class_type_infoE, i64 16), ptr @.str.19.142 }, ptr @_ZTISt11logic_error }, align 8
@_ZTVSt12length_error = constant { i64, ptr, ptr, ptr, ptr } { i64 0, ptr @_ZTISt12length_error, ptr @destroy_error, ptr @delete_error, ptr @message_of }, align 8
@.str.20.143 = private constant [17 x i8] c"St12out_of_range\00", align 1
@_ZTISt12out_of_range = constant { { ptr, ptr }, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv120__si_class_type_infoE, i64 16), ptr @.str.20.143 }, ptr @_ZTISt11logic_error }, align 8
@_ZTVSt12out_of_range = constant { i64, ptr, ptr, ptr, ptr } { i64 0, ptr @_ZTISt12out_of_range, ptr @destroy_error, ptr @delete_error, ptr @message_of }, align 8
@.str.21.144 = private constant [18 x i8] c"St13runtime_error\00", align 1
@_ZTISt13runtime_error = constant { { ptr, ptr }, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv120__si_class_type_infoE, i64 16), ptr @.str.21.144 }, ptr @_ZTISt9exception }, align 8
@_ZTVSt13runtime_error = constant { i64, ptr, ptr, ptr, ptr } { i64 0, ptr @_ZTISt13runtime_error, ptr @destroy_error, ptr @delete_error, ptr @message_of }, align 8
@.str.22.145 = private constant [16 x i8] c"St11range_error\00", align 1
@_ZTISt11range_error = constant { { ptr, ptr }, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv120__si_class_type_infoE, i64 16), ptr @.str.22.145 }, ptr @_ZTISt13runtime_error }, align 8
@_ZTVSt11range_error = constant { i64, ptr, ptr, ptr, ptr } { i64 0, ptr @_ZTISt11range_error, ptr @destroy_error, ptr @delete_error, ptr @message_of }, align 8
@.str.23.146 = private constant [19 x i8] c"St14overflow_error\00", align 1
@_ZTISt14overflow_error = constant { { ptr, ptr }, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv120__si_class_type_infoE, i64 16), ptr @.str.23.146 }, ptr @_ZTISt13runtime_error }, align 8
@_ZTVSt14overflow_error = constant { i64, ptr, ptr, ptr, ptr } { i64 0, ptr @_ZTISt14overflow_error, ptr @destroy_error, ptr @delete_error, ptr @message_of }, align 8
@.str.24.147 = private constant [20 x i8] c"St15underflow_error\00", align 1
@_ZTISt15underflow_error = constant { { ptr, ptr }, ptr } { { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv120__si_class_type_infoE, i64 16), ptr @.str.24.147 }, ptr @_ZTISt13runtime_error }, align 8
@_ZTVSt15underflow_error = constant { i64, ptr, ptr, ptr, ptr } { i64 0, ptr @_ZTISt15underflow_error, ptr @destroy_error, ptr @delete_error, ptr @message_of }, align 8
@.str.25.148 = private constant [21 x i8] c"St16nested_exception\00", align 1
@_ZTISt16nested_exception = constant { ptr, ptr } { ptr getelementptr (i8, ptr @_ZTVN10__cxxabiv117__class_type_infoE, i64 16), ptr @.str.25.148 }, align 8
@_ZTVSt16nested_exception = constant { i64, ptr, ptr, ptr, ptr } { i64 0, ptr @_ZTISt16nested_exception, ptr @destroy_nested, ptr @delete_nested, ptr null }, align 8
@output.151 = internal global { i32 } { i32 1 }, align 4
@stdout = global ptr @output.151, align 8
@error.152 = internal global { i32 } { i32 2 }, align 4
@stderr = global ptr @error.152, align 8
@errno = global i32 0, align 4
@.str.153 = private constant [2 x i8] c"\0A\00", align 1
@.str.1.155 = private constant [4 x i8] c"ptr\00", align 1
@.str.2.154 = private constant [5 x i8] c"null\00", align 1
@.str.3.157 = private constant [5 x i8] c"true\00", align 1
@.str.4.156 = private constant [6 x i8] c"false\00", align 1
@.str.5.158 = private constant [5 x i8] c"%lld\00", align 1
@.str.6.159 = private constant [3 x i8] c"%g\00", align 1
@strtok.rest = internal global ptr null, align 8
@plain_ctype = internal constant { [7 x ptr], i8, [256 x i8], [7 x i8] } { [7 x ptr] zeroinitializer, i8 1, [256 x i8] c"\00\01\02\03\04\05\06\07\08\09\0A\0B\0C\0D\0E\0F\10\11\12\13\14\15\16\17\18\19\1A\1B\1C\1D\1E\1F !\22#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~\7F\80\81\82\83\84\85\86\87\88\89\8A\8B\8C\8D\8E\8F\90\91\92\93\94\95\96\97\98\99\9A\9B\9C\9D\9E\9F\A0\A1\A2\A3\A4\A5\A6\A7\A8\A9\AA\AB\AC\AD\AE\AF\B0\B1\B2\B3\B4\B5\B6\B7\B8\B9\BA\BB\BC\BD\BE\BF\C0\C1\C2\C3\C4\C5\C6\C7\C8\C9\CA\CB\CC\CD\CE\CF\D0\D1\D2\D3\D4\D5\D6\D7\D8\D9\DA\DB\DC\DD\DE\DF\E0\E1\E2\E3\E4\E5\E6\E7\E8\E9\EA\EB\EC\ED\EE\EF\F0\F1\F2\F3\F4\F5\F6\F7\F8\F9\FA\FB\FC\FD\FE\FF", [7 x i8] zeroinitializer }, align 8
@drain_to_string = internal global ptr null, align 8
@_ZTVNSt7__cxx1115basic_stringbufIcSt11char_traitsIcESaIcEEE = constant { ptr, ptr, [2 x ptr], ptr, ptr, ptr, ptr, ptr, ptr, ptr, ptr, ptr, ptr, ptr, ptr } { ptr null, ptr null, [2 x ptr] zeroinitializer, ptr null, ptr @refuse_room, ptr @refuse_offset, ptr @refuse_position, ptr @sync_buffer, ptr @refuse_count, ptr @refuse_reading, ptr @refuse_character, ptr @refuse_character, ptr @refuse_putting_back, ptr @write_to_buffer, ptr @put_in_buffer }, align 8
@_ZTVSt15basic_streambufIcSt11char_traitsIcEE = constant [16 x ptr] zeroinitializer, align 16
@_ZTVSt9basic_iosIcSt11char_traitsIcEE = constant [4 x ptr] zeroinitializer, align 16
@.str.169 = private constant [1 x i8] zeroinitializer, align 1
@_ZTVNSt7__cxx1119basic_ostringstreamIcSt11char_traitsIcESaIcEEE = constant [2 x { i64, i64, ptr, [2 x ptr] }] [{ i64, i64, ptr, [2 x ptr] } { i64 112, i64 0, ptr null, [2 x ptr] [ptr @_ZNSt7__cxx1119basic_ostringstreamIcSt11char_traitsIcESaIcEED1Ev, ptr @delete_OutputStream] }, { i64, i64, ptr, [2 x ptr] } { i64 0, i64 -112, ptr null, [2 x ptr] [ptr @destroy_whole, ptr @delete_whole] }], align 16
@_ZTVNSt7__cxx1118basic_stringstreamIcSt11char_traitsIcESaIcEEE = constant [3 x { i64, i64, ptr, [2 x ptr] }] [{ i64, i64, ptr, [2 x ptr] } { i64 128, i64 0, ptr null, [2 x ptr] [ptr @_ZNSt7__cxx1118basic_stringstreamIcSt11char_traitsIcESaIcEED1Ev, ptr @delete_TwoWayStream] }, { i64, i64, ptr, [2 x ptr] } { i64 112, i64 -16, ptr null, [2 x ptr] [ptr @destroy_whole, ptr @delete_whole] }, { i64, i64, ptr, [2 x ptr] } { i64 0, i64 -128, ptr null, [2 x ptr] [ptr @destroy_whole, ptr @delete_whole] }], align 16
@_ZTTNSt7__cxx1119basic_ostringstreamIcSt11char_traitsIcESaIcEEE = constant [4 x ptr] [ptr getelementptr (i8, ptr @_ZTVNSt7__cxx1119basic_ostringstreamIcSt11char_traitsIcESaIcEEE, i64 24), ptr getelementptr (i8, ptr @_ZTVNSt7__cxx1119basic_ostringstreamIcSt11char_traitsIcESaIcEEE, i64 24), ptr getelementptr (i8, ptr @_ZTVNSt7__cxx1119basic_ostringstreamIcSt11char_traitsIcESaIcEEE, i64 24), ptr getelementptr (i8, ptr @_ZTVNSt7__cxx1119basic_ostringstreamIcSt11char_traitsIcESaIcEEE, i64 24)], align 16
@_ZTTNSt7__cxx1118basic_stringstreamIcSt11char_traitsIcESaIcEEE = constant [10 x ptr] [ptr getelementptr (i8, ptr @_ZTVNSt7__cxx1118basic_stringstreamIcSt11char_traitsIcESaIcEEE, i64 24), ptr getelementptr (i8, ptr @_ZTVNSt7__cxx1118basic_stringstreamIcSt11char_traitsIcESaIcEEE, i64 24), ptr getelementptr (i8, ptr @_ZTVNSt7__cxx1118basic_stringstreamIcSt11char_traitsIcESaIcEEE, i64 24), ptr getelementptr (i8, ptr @_ZTVNSt7__cxx1118basic_stringstreamIcSt11char_traitsIcESaIcEEE, i64 64), ptr getelementptr (i8, ptr @_ZTVNSt7__cxx1118basic_stringstreamIcSt11char_traitsIcESaIcEEE, i64 64), ptr getelementptr (i8, ptr @_ZTVNSt7__cxx1118basic_stringstreamIcSt11char_traitsIcESaIcEEE, i64 64), ptr getelementptr (i8, ptr @_ZTVNSt7__cxx1118basic_stringstreamIcSt11char_traitsIcESaIcEEE, i64 64), ptr getelementptr (i8, ptr @_ZTVNSt7__cxx1118basic_stringstreamIcSt11char_traitsIcESaIcEEE, i64 64), ptr getelementptr (i8, ptr @_ZTVNSt7__cxx1118basic_stringstreamIcSt11char_traitsIcESaIcEEE, i64 64), ptr getelementptr (i8, ptr @_ZTVNSt7__cxx1118basic_stringstreamIcSt11char_traitsIcESaIcEEE, i64 64)], align 16
@elapsed = internal global i64 0, align 8
@__coroscope_platform = constant { i32, i32, i32, i32, i32, i32, i32, i32, i32 } { i32 9, i32 12, i32 16, i32 22, i32 33, i32 34, i32 75, i32 84, i32 1000 }, align 4
@_ZNSt13random_device9_M_getvalEv.state = internal global i64 0, align 8
@.str.171 = private constant [11 x i8] c"deadlock: \00", align 1
@.str.1.172 = private constant [48 x i8] c"the only thread waits for a mutex that it holds\00", align 1
@.str.2.173 = private constant [1 x i8] zeroinitializer, align 1
@.str.3.174 = private constant [19 x i8] c"terminate called: \00", align 1
@.str.4.175 = private constant [53 x i8] c"std::system_error, from a lock that was used wrongly\00", align 1
@TWO_OVER_PI = internal constant [40 x i32] [i32 0, i32 0, i32 -1560706194, i32 1313084713, i32 -64530479, i32 -181084736, i32 -614296167, i32 1011060801, i32 -28220501, i32 -558119583, i32 -1222349254, i32 1112396512, i32 105459434, i32 164729372, i32 -31593700, i32 -1322670274, i32 -394119691, i32 784024708, i32 -375623642, i32 -1268810175, i32 965858873, i32 -2091697676, i32 -1669046389, i32 -1107744709, i32 536385535, i32 -570058737, i32 -282127989, i32 1510632735, i32 1832287951, i32 667617719, i32 1330003814, i32 -1637881299, i32 1965537991, i32 -337251973, i32 1023883767, i32 -1974299926, i32 1811636145, i32 529358088, i32 1443049542, i32 -59020373], align 16
@HALF_PI = internal constant { double, double } { double 0x3FF921FB54442D18, double 0x3C91A62633145C07 }, align 8
@.str.176 = private constant [8 x i8] c"qsort: \00", align 1
@.str.1.177 = private constant [14 x i8] c"out of memory\00", align 1
@.str.2.178 = private constant [1 x i8] zeroinitializer, align 1
@history = internal global [31 x i32] zeroinitializer, align 16
@position = internal global i32 0, align 4
@is_seeded = internal global i1 false, align 1
@mlirAsyncRuntimeEmplaceValue = alias void (), ptr @mlirAsyncRuntimeEmplaceToken
@mlirAsyncRuntimeSetValueError = alias void (), ptr @mlirAsyncRuntimeSetTokenError
@mlirAsyncRuntimeIsValueError = alias void (), ptr @mlirAsyncRuntimeIsTokenError
@mlirAsyncRuntimeIsGroupError = alias void (), ptr @mlirAsyncRuntimeIsTokenError
@mlirAsyncRuntimeAwaitValue = alias void (), ptr @mlirAsyncRuntimeAwaitToken
@mlirAsyncRuntimeAwaitAllInGroup = alias void (), ptr @mlirAsyncRuntimeAwaitToken
@mlirAsyncRuntimeAwaitValueAndExecute = alias void (), ptr @mlirAsyncRuntimeAwaitTokenAndExecute
@mlirAsyncRuntimeAwaitAllInGroupAndExecute = alias void (), ptr @mlirAsyncRuntimeAwaitTokenAndExecute
@mlirAsyncRuntimeGetNumWorkerThreads = alias void (), ptr @mlirAsyncRuntimGetNumWorkerThreads
@__coroscope.fma.f64 = alias void (), ptr @fma
@__coroscope.fma.f32 = alias void (), ptr @fmaf
@__cxa_call_unexpected = alias void (), ptr @__coroscope_uncaught
@__cxa_call_terminate = alias void (), ptr @__coroscope_uncaught
@_ZNSt13exception_ptrD1Ev = alias void (), ptr @_ZNSt15__exception_ptr13exception_ptr10_M_releaseEv
@_ZNSt15__exception_ptr13exception_ptrC2EPv = alias void (), ptr @_ZNSt15__exception_ptr13exception_ptrC1EPv
@_ZSt17rethrow_exceptionSt13exception_ptr = alias void (), ptr @_ZSt17rethrow_exceptionNSt15__exception_ptr13exception_ptrE
@__coroscope.exp.f64 = alias void (), ptr @quiet_exp
@__coroscope.exp2.f64 = alias void (), ptr @quiet_exp2
@__coroscope.exp10.f64 = alias void (), ptr @quiet_exp10
@__coroscope.expm1.f64 = alias void (), ptr @quiet_expm1
@__coroscope.log.f64 = alias void (), ptr @quiet_log
@__coroscope.log2.f64 = alias void (), ptr @quiet_log2
@__coroscope.log10.f64 = alias void (), ptr @quiet_log10
@__coroscope.log1p.f64 = alias void (), ptr @quiet_log1p
@__coroscope.pow.f64 = alias void (), ptr @quiet_pow
@__coroscope.cbrt.f64 = alias void (), ptr @quiet_cbrt
@__coroscope.hypot.f64 = alias void (), ptr @quiet_hypot
@__coroscope.sinh.f64 = alias void (), ptr @quiet_sinh
@__coroscope.cosh.f64 = alias void (), ptr @quiet_cosh
@__coroscope.tanh.f64 = alias void (), ptr @quiet_tanh
@__coroscope.asinh.f64 = alias void (), ptr @quiet_asinh
@__coroscope.acosh.f64 = alias void (), ptr @quiet_acosh
@__coroscope.atanh.f64 = alias void (), ptr @quiet_atanh
@memalign = alias void (), ptr @aligned_alloc
@print_memref_i8 = alias void (), ptr @printMemrefI8
@_mlir_ciface_print_memref_i8 = alias void (), ptr @_mlir_ciface_printMemrefI8
@print_memref_i32 = alias void (), ptr @printMemrefI32
@_mlir_ciface_print_memref_i32 = alias void (), ptr @_mlir_ciface_printMemrefI32
@print_memref_i64 = alias void (), ptr @printMemrefI64
@_mlir_ciface_print_memref_i64 = alias void (), ptr @_mlir_ciface_printMemrefI64
@print_memref_f32 = alias void (), ptr @printMemrefF32
@_mlir_ciface_print_memref_f32 = alias void (), ptr @_mlir_ciface_printMemrefF32
@print_memref_f64 = alias void (), ptr @printMemrefF64
@_mlir_ciface_print_memref_f64 = alias void (), ptr @_mlir_ciface_printMemrefF64
@_ZNKSt9basic_iosIcSt11char_traitsIcEEntEv = alias void (), ptr @_ZNKSt9basic_iosIcSt11char_traitsIcEE4failEv
@_ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_PKh = alias void (), ptr @_ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_PKc
@_ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_PKa = alias void (), ptr @_ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_PKc
@_ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_h = alias void (), ptr @_ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_c
@_ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_a = alias void (), ptr @_ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_c
@_ZNSo9_M_insertIlEERSoT_ = alias void (), ptr @_ZNSolsEl
@_ZNSo9_M_insertImEERSoT_ = alias void (), ptr @_ZNSolsEm
@_ZNSo9_M_insertIxEERSoT_ = alias void (), ptr @_ZNSolsEx
@_ZNSo9_M_insertIyEERSoT_ = alias void (), ptr @_ZNSolsEy
@_ZNSo9_M_insertIbEERSoT_ = alias void (), ptr @_ZNSolsEb
@_ZNSo9_M_insertIdEERSoT_ = alias void (), ptr @_ZNSolsEd
@_ZNSo9_M_insertIPKvEERSoT_ = alias void (), ptr @_ZNSolsEPKv
@_ZSt5flushIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_ = alias void (), ptr @_ZNSo5flushEv
@_ZNSt8ios_base4InitD1Ev = alias void (), ptr @_ZNSt8ios_base4InitC1Ev
@_ZNSt8ios_baseC2Ev = alias void (), ptr @_ZNSt8ios_base4InitC1Ev
@_ZNSt8ios_baseD2Ev = alias void (), ptr @_ZNSt8ios_base4InitC1Ev
@_ZNSt6localeC1Ev = alias void (), ptr @_ZNSt8ios_base4InitC1Ev
@_ZNSt6localeD1Ev = alias void (), ptr @_ZNSt8ios_base4InitC1Ev
@_ZNSt6localeC1ERKS_ = alias void (), ptr @_ZNSt8ios_base4InitC1Ev
@_ZNKSt5ctypeIcE13_M_widen_initEv = alias void (), ptr @_ZNSt8ios_base4InitC1Ev
@_ZNSaIcEC1Ev = alias void (), ptr @_ZNSt8ios_base4InitC1Ev
@_ZNSaIcEC2Ev = alias void (), ptr @_ZNSt8ios_base4InitC1Ev
@_ZNSaIcEC1ERKS_ = alias void (), ptr @_ZNSt8ios_base4InitC1Ev
@_ZNSaIcEC2ERKS_ = alias void (), ptr @_ZNSt8ios_base4InitC1Ev
@_ZNSaIcED1Ev = alias void (), ptr @_ZNSt8ios_base4InitC1Ev
@_ZNSaIcED2Ev = alias void (), ptr @_ZNSt8ios_base4InitC1Ev
@_exit = alias void (), ptr @_Exit
@quick_exit = alias void (), ptr @_Exit
@_ZNSt3__222__libcpp_verbose_abortEPKcz = alias void (), ptr @_ZNSt3__122__libcpp_verbose_abortEPKcz
@__coroscope.lround.i64.f64 = alias void (), ptr @lround
@__coroscope.lround.i64.f32 = alias void (), ptr @lroundf
@__coroscope.lrint.i64.f64 = alias void (), ptr @lrint
@__coroscope.lrint.i64.f32 = alias void (), ptr @lrintf
@__coroscope.llround.i64.f64 = alias void (), ptr @llround
@__coroscope.llround.i64.f32 = alias void (), ptr @llroundf
@__coroscope.llrint.i64.f64 = alias void (), ptr @llrint
@__coroscope.llrint.i64.f32 = alias void (), ptr @llrintf
@scalbn = alias void (), ptr @ldexp
@scalbnf = alias void (), ptr @ldexpf
@__coroscope.fmod.f64 = alias void (), ptr @quiet_fmod
@__coroscope.nearbyint.f64 = alias void (), ptr @nearbyint
@__coroscope.nearbyint.f32 = alias void (), ptr @nearbyintf
@__coroscope.round.f64 = alias void (), ptr @round
@__coroscope.round.f32 = alias void (), ptr @roundf
@__coroscope.minnum.f64 = alias void (), ptr @fmin
@__coroscope.minnum.f32 = alias void (), ptr @fminf
@__coroscope.maxnum.f64 = alias void (), ptr @fmax
@__coroscope.maxnum.f32 = alias void (), ptr @fmaxf
@__coroscope.minimumnum.f64 = alias void (), ptr @fmin
@__coroscope.minimumnum.f32 = alias void (), ptr @fminf
@__coroscope.maximumnum.f64 = alias void (), ptr @fmax
@__coroscope.maximumnum.f32 = alias void (), ptr @fmaxf
@__coroscope.ldexp.f64.i32 = alias void (), ptr @scaled
@__coroscope.ldexp.f32.i32 = alias void (), ptr @scaledf
@_ZNSt9exceptionD0Ev = alias void (), ptr @delete_plain
@_ZNSt9exceptionD1Ev = alias void (), ptr @destroy_plain
@_ZNSt9exceptionD2Ev = alias void (), ptr @destroy_plain
@_ZNSt9bad_allocD0Ev = alias void (), ptr @delete_plain
@_ZNSt9bad_allocD1Ev = alias void (), ptr @destroy_plain
@_ZNSt9bad_allocD2Ev = alias void (), ptr @destroy_plain
@_ZNSt20bad_array_new_lengthD0Ev = alias void (), ptr @delete_plain
@_ZNSt20bad_array_new_lengthD1Ev = alias void (), ptr @destroy_plain
@_ZNSt20bad_array_new_lengthD2Ev = alias void (), ptr @destroy_plain
@_ZNSt8bad_castD0Ev = alias void (), ptr @delete_plain
@_ZNSt8bad_castD1Ev = alias void (), ptr @destroy_plain
@_ZNSt8bad_castD2Ev = alias void (), ptr @destroy_plain
@_ZNSt10bad_typeidD0Ev = alias void (), ptr @delete_plain
@_ZNSt10bad_typeidD1Ev = alias void (), ptr @destroy_plain
@_ZNSt10bad_typeidD2Ev = alias void (), ptr @destroy_plain
@_ZNSt13bad_exceptionD0Ev = alias void (), ptr @delete_plain
@_ZNSt13bad_exceptionD1Ev = alias void (), ptr @destroy_plain
@_ZNSt13bad_exceptionD2Ev = alias void (), ptr @destroy_plain
@_ZNSt17bad_function_callD0Ev = alias void (), ptr @delete_plain
@_ZNSt17bad_function_callD1Ev = alias void (), ptr @destroy_plain
@_ZNSt17bad_function_callD2Ev = alias void (), ptr @destroy_plain
@_ZNSt12bad_weak_ptrD0Ev = alias void (), ptr @delete_plain
@_ZNSt12bad_weak_ptrD1Ev = alias void (), ptr @destroy_plain
@_ZNSt12bad_weak_ptrD2Ev = alias void (), ptr @destroy_plain
@__cxa_throw_bad_array_new_length = alias void (), ptr @_ZSt28__throw_bad_array_new_lengthv
@__cxa_bad_cast = alias void (), ptr @_ZSt16__throw_bad_castv
@__cxa_bad_typeid = alias void (), ptr @_ZSt18__throw_bad_typeidv
@_ZNSt11logic_errorD0Ev = alias void (), ptr @delete_error
@_ZNSt11logic_errorD1Ev = alias void (), ptr @destroy_error
@_ZNSt11logic_errorD2Ev = alias void (), ptr @destroy_error
@_ZNSt11logic_errorC2EPKc = alias void (), ptr @_ZNSt11logic_errorC1EPKc
@_ZNSt11logic_errorC2ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE = alias void (), ptr @_ZNSt11logic_errorC1ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE
@_ZNSt12domain_errorD0Ev = alias void (), ptr @delete_error
@_ZNSt12domain_errorD1Ev = alias void (), ptr @destroy_error
@_ZNSt12domain_errorD2Ev = alias void (), ptr @destroy_error
@_ZNSt12domain_errorC2EPKc = alias void (), ptr @_ZNSt12domain_errorC1EPKc
@_ZNSt12domain_errorC2ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE = alias void (), ptr @_ZNSt12domain_errorC1ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE
@_ZNSt16invalid_argumentD0Ev = alias void (), ptr @delete_error
@_ZNSt16invalid_argumentD1Ev = alias void (), ptr @destroy_error
@_ZNSt16invalid_argumentD2Ev = alias void (), ptr @destroy_error
@_ZNSt16invalid_argumentC2EPKc = alias void (), ptr @_ZNSt16invalid_argumentC1EPKc
@_ZNSt16invalid_argumentC2ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE = alias void (), ptr @_ZNSt16invalid_argumentC1ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE
@_ZNSt12length_errorD0Ev = alias void (), ptr @delete_error
@_ZNSt12length_errorD1Ev = alias void (), ptr @destroy_error
@_ZNSt12length_errorD2Ev = alias void (), ptr @destroy_error
@_ZNSt12length_errorC2EPKc = alias void (), ptr @_ZNSt12length_errorC1EPKc
@_ZNSt12length_errorC2ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE = alias void (), ptr @_ZNSt12length_errorC1ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE
@_ZNSt12out_of_rangeD0Ev = alias void (), ptr @delete_error
@_ZNSt12out_of_rangeD1Ev = alias void (), ptr @destroy_error
@_ZNSt12out_of_rangeD2Ev = alias void (), ptr @destroy_error
@_ZNSt12out_of_rangeC2EPKc = alias void (), ptr @_ZNSt12out_of_rangeC1EPKc
@_ZNSt12out_of_rangeC2ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE = alias void (), ptr @_ZNSt12out_of_rangeC1ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE
@_ZNSt13runtime_errorD0Ev = alias void (), ptr @delete_error
@_ZNSt13runtime_errorD1Ev = alias void (), ptr @destroy_error
@_ZNSt13runtime_errorD2Ev = alias void (), ptr @destroy_error
@_ZNSt13runtime_errorC2EPKc = alias void (), ptr @_ZNSt13runtime_errorC1EPKc
@_ZNSt13runtime_errorC2ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE = alias void (), ptr @_ZNSt13runtime_errorC1ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE
@_ZNSt11range_errorD0Ev = alias void (), ptr @delete_error
@_ZNSt11range_errorD1Ev = alias void (), ptr @destroy_error
@_ZNSt11range_errorD2Ev = alias void (), ptr @destroy_error
@_ZNSt11range_errorC2EPKc = alias void (), ptr @_ZNSt11range_errorC1EPKc
@_ZNSt11range_errorC2ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE = alias void (), ptr @_ZNSt11range_errorC1ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE
@_ZNSt14overflow_errorD0Ev = alias void (), ptr @delete_error
@_ZNSt14overflow_errorD1Ev = alias void (), ptr @destroy_error
@_ZNSt14overflow_errorD2Ev = alias void (), ptr @destroy_error
@_ZNSt14overflow_errorC2EPKc = alias void (), ptr @_ZNSt14overflow_errorC1EPKc
@_ZNSt14overflow_errorC2ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE = alias void (), ptr @_ZNSt14overflow_errorC1ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE
@_ZNSt15underflow_errorD0Ev = alias void (), ptr @delete_error
@_ZNSt15underflow_errorD1Ev = alias void (), ptr @destroy_error
@_ZNSt15underflow_errorD2Ev = alias void (), ptr @destroy_error
@_ZNSt15underflow_errorC2EPKc = alias void (), ptr @_ZNSt15underflow_errorC1EPKc
@_ZNSt15underflow_errorC2ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE = alias void (), ptr @_ZNSt15underflow_errorC1ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE
@_ZNSt11logic_errorC2ERKS_ = alias void (), ptr @_ZNSt11logic_errorC1ERKS_
@_ZNSt11logic_errorC1EOS_ = alias void (), ptr @_ZNSt11logic_errorC1ERKS_
@_ZNSt11logic_errorC2EOS_ = alias void (), ptr @_ZNSt11logic_errorC1ERKS_
@_ZNSt11logic_erroraSERKS_ = alias void (), ptr @assign
@_ZNSt11logic_erroraSEOS_ = alias void (), ptr @assign
@_ZNKSt11logic_error4whatEv = alias void (), ptr @message_of
@_ZNSt13runtime_errorC2ERKS_ = alias void (), ptr @_ZNSt13runtime_errorC1ERKS_
@_ZNSt13runtime_errorC1EOS_ = alias void (), ptr @_ZNSt13runtime_errorC1ERKS_
@_ZNSt13runtime_errorC2EOS_ = alias void (), ptr @_ZNSt13runtime_errorC1ERKS_
@_ZNSt13runtime_erroraSERKS_ = alias void (), ptr @assign
@_ZNSt13runtime_erroraSEOS_ = alias void (), ptr @assign
@_ZNKSt13runtime_error4whatEv = alias void (), ptr @message_of
@_ZNSt16nested_exceptionD0Ev = alias void (), ptr @delete_nested
@_ZNSt16nested_exceptionD1Ev = alias void (), ptr @destroy_nested
@_ZNSt16nested_exceptionD2Ev = alias void (), ptr @destroy_nested
@putc = alias void (), ptr @fputc
@bcmp = alias void (), ptr @memcmp
@strcoll = alias void (), ptr @strcmp
@_ZNSt7__cxx1115basic_stringbufIcSt11char_traitsIcESaIcEE3strEONS_12basic_stringIcS2_S3_EE = alias void (), ptr @_ZNSt7__cxx1115basic_stringbufIcSt11char_traitsIcESaIcEE3strERKNS_12basic_stringIcS2_S3_EE
@_ZNKSt7__cxx1119basic_ostringstreamIcSt11char_traitsIcESaIcEE3strEv = alias void (), ptr @_ZNKRSt7__cxx1119basic_ostringstreamIcSt11char_traitsIcESaIcEE3strEv
@_ZNSt7__cxx1119basic_ostringstreamIcSt11char_traitsIcESaIcEE3strEONS_12basic_stringIcS2_S3_EE = alias void (), ptr @_ZNSt7__cxx1119basic_ostringstreamIcSt11char_traitsIcESaIcEE3strERKNS_12basic_stringIcS2_S3_EE
@_ZNKSt7__cxx1118basic_stringstreamIcSt11char_traitsIcESaIcEE3strEv = alias void (), ptr @_ZNKRSt7__cxx1118basic_stringstreamIcSt11char_traitsIcESaIcEE3strEv
@_ZNSt7__cxx1118basic_stringstreamIcSt11char_traitsIcESaIcEE3strEONS_12basic_stringIcS2_S3_EE = alias void (), ptr @_ZNSt7__cxx1118basic_stringstreamIcSt11char_traitsIcESaIcEE3strERKNS_12basic_stringIcS2_S3_EE
@_ZNSt6chrono3_V212system_clock3nowEv = alias void (), ptr @_ZNSt6chrono3_V212steady_clock3nowEv
@_ZNSt3__26chrono12steady_clock3nowEv = alias void (), ptr @_ZNSt6chrono3_V212steady_clock3nowEv
@_ZNSt13random_device7_M_initERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE = alias void (), ptr @_ZNSt13random_device7_M_finiEv
@_ZSt18_Rb_tree_incrementPKSt18_Rb_tree_node_base = alias void (), ptr @_ZSt18_Rb_tree_incrementPSt18_Rb_tree_node_base
@_ZSt18_Rb_tree_decrementPKSt18_Rb_tree_node_base = alias void (), ptr @_ZSt18_Rb_tree_decrementPSt18_Rb_tree_node_base
@__coroscope.sin.f64 = alias void (), ptr @quiet_sin
@__coroscope.cos.f64 = alias void (), ptr @quiet_cos
@__coroscope.tan.f64 = alias void (), ptr @quiet_tan
@__coroscope.asin.f64 = alias void (), ptr @quiet_asin
@__coroscope.acos.f64 = alias void (), ptr @quiet_acos
@__coroscope.atan.f64 = alias void (), ptr @quiet_atan
@__coroscope.atan2.f64 = alias void (), ptr @quiet_atan2
@srandom = alias void (), ptr @srand
define weak ptr @__coroscope_allocate(i64 %0, i64 %1) {
 add i64 %0, 19
 icmp ult i64 %0, 1021
 icmp ult i64 %1, 17
 and i1 %4, %5
 br i1 %6, label %7, label %17
7:
 lshr i64 %3, 4
 getelementptr ptr, ptr @classes, i64 %8
 load ptr, ptr %9
 icmp eq ptr %10, null
 br i1 %11, label %17, label %12
12:
 load ptr, ptr %10
 store ptr %13, ptr %9
 trunc i64 %3 to i32
 and i32 %14, 2032
 getelementptr i8, ptr %10, i64 -4
 store i32 %15, ptr %16
 br label %19
17:
 call ptr @allocate_slowly(i64 %0, i64 %1)
 br label %19
19:
 phi ptr [ %10, %12 ], [ %18, %17 ]
 ret ptr %20
}
define internal ptr @allocate_slowly(i64 %0, i64 %1) {
 icmp ugt i64 %0, 1073741824
 icmp ugt i64 %1, 1073741824
 or i1 %3, %4
 br i1 %5, label %72, label %6
6:
 icmp ugt i64 %1, 16
 br i1 %7, label %8, label %21
8:
 add i64 %1, %0
 call ptr @__coroscope_allocate(i64 %9, i64 16)
 icmp eq ptr %10, null
 br i1 %11, label %72, label %12
12:
 ptrtoint ptr %10 to i64
 add i64 %1, -1
 and i64 %14, %13
 sub i64 %1, %15
 trunc i64 %16 to i32
 or i32 %17, 1
 getelementptr i8, ptr %10, i64 %16
 getelementptr i8, ptr %19, i64 -4
 store i32 %18, ptr %20
 br label %72
21:
 add i64 %0, 19
 and i64 %22, 4294967280
 icmp ult i64 %23, 1025
 br i1 %24, label %25, label %40
25:
 load i64, ptr @chunk_left
 icmp ult i64 %26, %23
 br i1 %27, label %30, label %28
28:
 load ptr, ptr @chunk
 br label %33
30:
 call ptr @take_big(i64 65536)
 icmp eq ptr %31, null
 br i1 %32, label %72, label %33
33:
 phi i64 [ %26, %28 ], [ 65536, %30 ]
 phi ptr [ %29, %28 ], [ %31, %30 ]
 getelementptr i8, ptr %35, i64 %23
 store ptr %36, ptr @chunk
 sub i64 %34, %23
 store i64 %37, ptr @chunk_left
 trunc i64 %23 to i32
 getelementptr i8, ptr %35, i64 -4
 store i32 %38, ptr %39
 br label %72
40:
 icmp ugt i64 %23, 65536
 br i1 %41, label %42, label %44
42:
 call ptr @take_big(i64 %23)
 br label %72
44:
 trunc i64 %23 to i32
 add i32 %45, -1
 call i32 @llvm.ctlz.i32(i32 %46, i1 true)
 sub i32 29, %47
 zext i32 %48 to i64
 shl i64 1, %49
 add i64 %23, -1
 add i64 %51, %50
 sub i64 0, %50
 and i64 %52, %53
 trunc i64 %54 to i32
 add i32 %55, -1
 call i32 @llvm.ctlz.i32(i32 %56, i1 false)
 sub i32 29, %57
 sext i32 %58 to i64
 lshr i64 %54, %59
 shl i64 %59, 5
 getelementptr i8, ptr @classes, i64 %61
 getelementptr i8, ptr %62, i64 224
 getelementptr ptr, ptr %63, i64 %60
 load ptr, ptr %64
 icmp eq ptr %65, null
 br i1 %66, label %70, label %67
67:
 load ptr, ptr %65
 store ptr %68, ptr %64
 getelementptr i8, ptr %65, i64 -4
 store i32 %55, ptr %69
 br label %72
70:
 call ptr @take_big(i64 %54)
 br label %72
72:
 phi ptr [ null, %8 ], [ null, %2 ], [ %19, %12 ], [ %71, %70 ], [ %43, %42 ], [ %65, %67 ], [ %35, %33 ], [ null, %30 ]
 ret ptr %73
}
define internal ptr @take_big(i64 %0) {
 br label %2
2:
 phi ptr [ @big_blocks, %1 ], [ %13, %12 ]
 load ptr, ptr %3
 icmp eq ptr %4, null
 br i1 %5, label %25, label %6
6:
 getelementptr i8, ptr %4, i64 -4
 load i32, ptr %7
 add i32 %8, -2
 zext i32 %9 to i64
 icmp ugt i64 %0, %10
 br i1 %11, label %12, label %14
12:
 phi ptr [ %4, %6 ], [ @big_blocks, %51 ]
 br label %2
14:
 load ptr, ptr %4
 store ptr %15, ptr %3
 trunc i64 %0 to i32
 store i32 %16, ptr %7
 icmp ult i64 %0, %10
 br i1 %17, label %18, label %60
18:
 and i64 %0, 4294967280
 getelementptr i8, ptr %4, i64 %19
 sub i32 %9, %16
 or i32 %21, 2
 getelementptr i8, ptr %20, i64 -4
 store i32 %22, ptr %23
 load ptr, ptr %3
 store ptr %24, ptr %20
 store ptr %20, ptr %3
 br label %60
25:
 load ptr, ptr @big_blocks
 br label %27
27:
 phi ptr [ %26, %25 ], [ %31, %30 ]
 icmp eq ptr %28, null
 br i1 %29, label %45, label %30
30:
 load ptr, ptr %28
 icmp eq ptr %31, null
 br i1 %32, label %33, label %27
33:
 getelementptr i8, ptr %28, i64 -4
 load i32, ptr %34
 and i32 %35, -16
 zext i32 %36 to i64
 getelementptr i8, ptr %28, i64 %37
 load ptr, ptr @heap_end
 icmp eq ptr %38, %39
 br i1 %40, label %41, label %45
41:
 add i32 %35, -2
 zext i32 %42 to i64
 sub i64 %0, %43
 br label %45
45:
 phi i64 [ %44, %41 ], [ %0, %33 ], [ %0, %27 ]
 add i64 %46, 65551
 and i64 %47, -65536
 call ptr @__coroscope_grow(i64 %48)
 icmp eq ptr %49, null
 br i1 %50, label %60, label %51
51:
 load ptr, ptr @heap_end
 icmp eq ptr %49, %52
 select i1 %53, i64 0, i64 16
 getelementptr i8, ptr %49, i64 %54
 getelementptr i8, ptr %49, i64 %48
 store ptr %56, ptr @heap_end
 sub i64 %48, %54
 trunc i64 %57 to i32
 getelementptr i8, ptr %55, i64 -4
 store i32 %58, ptr %59
 call void @free_big(ptr %55)
 br label %12
60:
 phi ptr [ %4, %18 ], [ %4, %14 ], [ null, %45 ]
 ret ptr %61
}
declare ptr @__coroscope_grow(i64)
define internal void @free_big(ptr %0) {
 br label %2
2:
 phi ptr [ @big_blocks, %1 ], [ %5, %2 ]
 phi ptr [ null, %1 ], [ %5, %2 ]
 load ptr, ptr %3
 icmp ne ptr %5, null
 icmp ult ptr %5, %0
 and i1 %6, %7
 br i1 %8, label %2, label %9
9:
 getelementptr i8, ptr %0, i64 -4
 load i32, ptr %10
 or i32 %11, 2
 store i32 %12, ptr %10
 load ptr, ptr %3
 store ptr %13, ptr %0
 store ptr %0, ptr %3
 load i32, ptr %10
 and i32 %14, -16
 zext i32 %15 to i64
 getelementptr i8, ptr %0, i64 %16
 load ptr, ptr %0
 icmp eq ptr %17, %18
 br i1 %19, label %20, label %26
20:
 getelementptr i8, ptr %18, i64 -4
 load i32, ptr %21
 add i32 %14, -2
 add i32 %23, %22
 store i32 %24, ptr %10
 load ptr, ptr %18
 store ptr %25, ptr %0
 br label %26
26:
 icmp eq ptr %4, null
 br i1 %27, label %42, label %28
28:
 getelementptr i8, ptr %4, i64 -4
 load i32, ptr %29
 and i32 %30, -16
 zext i32 %31 to i64
 getelementptr i8, ptr %4, i64 %32
 load ptr, ptr %4
 icmp eq ptr %33, %34
 br i1 %35, label %36, label %42
36:
 getelementptr i8, ptr %34, i64 -4
 load i32, ptr %37
 add i32 %30, -2
 add i32 %39, %38
 store i32 %40, ptr %29
 load ptr, ptr %34
 store ptr %41, ptr %4
 br label %42
42:
 ret void
}
define weak void @__coroscope_free(ptr %0) {
 icmp eq ptr %0, null
 br i1 %2, label %16, label %3
3:
 getelementptr i8, ptr %0, i64 -4
 load i32, ptr %4
 zext i32 %5 to i64
 add i64 %6, 4294967280
 and i64 %7, 4294966287
 icmp eq i64 %8, 0
 br i1 %9, label %11, label %10
10:
 call void @free_slowly(ptr %0, i32 %5)
 br label %16
11:
 lshr i64 %6, 4
 or i32 %5, 2
 store i32 %13, ptr %4
 getelementptr ptr, ptr @classes, i64 %12
 load ptr, ptr %14
 store ptr %15, ptr %0
 store ptr %0, ptr %14
 br label %16
16:
 ret void
}
define internal void @free_slowly(ptr %0, i32 %1) {
 zext i32 %1 to i64
 icmp ugt i32 %1, 15
 and i64 %3, 14
 icmp eq i64 %5, 0
 and i1 %4, %6
 br i1 %7, label %9, label %8
8:
 call void @die(ptr @.str, ptr @.str.1, ptr @.str.2)
 unreachable
9:
 and i32 %1, 1
 icmp eq i32 %10, 0
 br i1 %11, label %20, label %12
12:
 getelementptr i8, ptr %0, i64 -4
 load i32, ptr %13
 or i32 %14, 2
 store i32 %15, ptr %13
 add i32 %1, -1
 zext i32 %16 to i64
 sub i64 0, %17
 getelementptr i8, ptr %0, i64 %18
 call void @__coroscope_free(ptr %19)
 br label %36
20:
 icmp ugt i32 %1, 65536
 br i1 %21, label %22, label %23
22:
 call void @free_big(ptr %0)
 br label %36
23:
 add i32 %1, -1
 call i32 @llvm.ctlz.i32(i32 %24, i1 true)
 sub i32 29, %25
 zext i32 %26 to i64
 lshr i64 %3, %27
 or i32 %1, 2
 getelementptr i8, ptr %0, i64 -4
 store i32 %29, ptr %30
 shl i64 %27, 5
 getelementptr i8, ptr @classes, i64 %31
 getelementptr i8, ptr %32, i64 224
 getelementptr ptr, ptr %33, i64 %28
 load ptr, ptr %34
 store ptr %35, ptr %0
 store ptr %0, ptr %34
 br label %36
36:
 ret void
}
define weak i64 @__coroscope_size(ptr %0) {
 getelementptr i8, ptr %0, i64 -4
 load i32, ptr %2
 and i32 %3, 1
 icmp eq i32 %4, 0
 add i32 %3, -1
 select i1 %5, i32 0, i32 %6
 zext i32 %7 to i64
 sub i64 0, %8
 getelementptr i8, ptr %0, i64 %9
 getelementptr i8, ptr %10, i64 -4
 load i32, ptr %11
 sub i32 %12, %7
 zext i32 %13 to i64
 add i64 %14, -4
 ret i64 %15
}
define void @mlirAsyncRuntimeExecute(ptr %0, ptr %1) {
 load i1, ptr @mlirAsyncRuntimeExecute.will_drain, align 1
 br i1 %3, label %6, label %4
4:
 call i32 @atexit(ptr @drain)
 br label %6
6:
 store i1 true, ptr @mlirAsyncRuntimeExecute.will_drain, align 1
 call void @append(ptr @queue, ptr %1, ptr %0)
 ret void
}
define internal void @drain() {
 load ptr, ptr @queue
 icmp eq ptr %1, null
 br i1 %2, label %6, label %3
3:
 call void @run_task()
 load ptr, ptr @queue
 icmp eq ptr %4, null
 br i1 %5, label %6, label %3
6:
 ret void
}
define internal void @append(ptr %0, ptr %1, ptr %2) {
 call ptr @allocate(i64 32)
 getelementptr i8, ptr %0, i64 8
 load ptr, ptr %5
 store ptr null, ptr %4
 getelementptr i8, ptr %4, i64 8
 store ptr %6, ptr %7
 getelementptr i8, ptr %4, i64 16
 store ptr %1, ptr %8
 getelementptr i8, ptr %4, i64 24
 store ptr %2, ptr %9
 load ptr, ptr %5
 icmp eq ptr %10, null
 select i1 %11, ptr %0, ptr %10
 store ptr %4, ptr %12
 store ptr %4, ptr %5
 ret void
}
define internal ptr @allocate(i64 %0) {
 call ptr @__coroscope_allocate(i64 %0, i64 16)
 icmp eq ptr %2, null
 br i1 %3, label %4, label %5
4:
 call void @die(ptr @.str.2.1, ptr @.str.5, ptr @.str.4)
 unreachable
5:
 ret ptr %2
}
define internal void @run_task() {
 load i32, ptr @depth
 add i32 %1, 1
 store i32 %2, ptr @depth
 icmp eq i32 %1, 0
 load ptr, ptr getelementptr (i8, ptr @queue, i64 8)
 load ptr, ptr @queue
 select i1 %3, ptr %5, ptr %4
 call void @perform(ptr @queue, ptr %6)
 load i32, ptr @depth
 add i32 %7, -1
 store i32 %8, ptr @depth
 ret void
}
define internal void @perform(ptr %0, ptr %1) {
 load ptr, ptr %1
 getelementptr i8, ptr %1, i64 8
 load ptr, ptr %4
 getelementptr i8, ptr %1, i64 16
 load ptr, ptr %6
 getelementptr i8, ptr %1, i64 24
 load ptr, ptr %8
 icmp eq ptr %5, null
 select i1 %10, ptr %0, ptr %5
 store ptr %3, ptr %11
 icmp eq ptr %3, null
 select i1 %12, ptr %0, ptr %3
 getelementptr i8, ptr %13, i64 8
 store ptr %5, ptr %14
 call void @__coroscope_free(ptr %1)
 call void @resume_now(ptr %7, ptr %9)
 ret void
}
define internal void @resume_now(ptr %0, ptr %1) {
 load ptr, ptr @running
 load i1, ptr @goes_on, align 1
 store ptr %1, ptr @running
 br label %5
5:
 store i1 false, ptr @goes_on, align 1
 call void %0(ptr %1)
 load i1, ptr @goes_on, align 1
 br i1 %6, label %5, label %7
7:
 store ptr %3, ptr @running
 store i1 %4, ptr @goes_on, align 1
 ret void
}
define ptr @mlirAsyncRuntimeCreateToken() {
 call ptr @create(i64 2, i64 1, i64 0)
 ret ptr %1
}
define internal ptr @create(i64 %0, i64 %1, i64 %2) {
 add i64 %2, 48
 call ptr @allocate(i64 %4)
 call void @llvm.memset.p0.i64(ptr %5, i8 0, i64 16, i1 false)
 getelementptr i8, ptr %5, i64 16
 store i64 %0, ptr %6
 getelementptr i8, ptr %5, i64 24
 store i64 %1, ptr %7
 getelementptr i8, ptr %5, i64 32
 store i64 0, ptr %8
 getelementptr i8, ptr %5, i64 40
 store i32 0, ptr %9, align 8
 getelementptr i8, ptr %5, i64 44
 store i32 0, ptr %10
 ret ptr %5
}
define ptr @mlirAsyncRuntimeCreateValue(i64 %0) {
 call ptr @create(i64 2, i64 1, i64 %0)
 ret ptr %2
}
define ptr @mlirAsyncRuntimeCreateGroup(i64 %0) {
 call ptr @create(i64 1, i64 %0, i64 0)
 ret ptr %2
}
define ptr @mlirAsyncRuntimeGetValueStorage(ptr %0) {
 getelementptr i8, ptr %0, i64 48
 ret ptr %2
}
define void @__coroscope_async_own_payload(ptr %0) {
 getelementptr i8, ptr %0, i64 44
 store i32 1, ptr %2
 ret void
}
define void @mlirAsyncRuntimeAddRef(ptr %0, i64 %1) {
 getelementptr i8, ptr %0, i64 16
 load i64, ptr %3
 add i64 %4, %1
 store i64 %5, ptr %3
 ret void
}
define void @mlirAsyncRuntimeDropRef(ptr %0, i64 %1) {
 getelementptr i8, ptr %0, i64 16
 load i64, ptr %3
 sub i64 %4, %1
 store i64 %5, ptr %3
 icmp sgt i64 %5, 0
 br i1 %6, label %15, label %7
7:
 getelementptr i8, ptr %0, i64 44
 load i32, ptr %8
 icmp eq i32 %9, 0
 br i1 %10, label %14, label %11
11:
 getelementptr i8, ptr %0, i64 48
 load ptr, ptr %12
 call void @mlirAsyncRuntimeDropRef(ptr %13, i64 1)
 br label %14
14:
 call void @__coroscope_free(ptr %0)
 br label %15
15:
 ret void
}
define void @mlirAsyncRuntimeEmplaceToken(ptr %0) {
 call void @settle(ptr %0, i1 zeroext false)
 ret void
}
define internal void @settle(ptr %0, i1 zeroext %1) {
 getelementptr i8, ptr %0, i64 24
 load i64, ptr %3
 icmp slt i64 %4, 1
 br i1 %5, label %6, label %7
6:
 call void @die(ptr @.str.2.1, ptr @.str.3, ptr @.str.4)
 unreachable
7:
 zext i1 %1 to i32
 getelementptr i8, ptr %0, i64 40
 load i32, ptr %9, align 8
 or i32 %10, %8
 store i32 %11, ptr %9, align 8
 add i64 %4, -1
 store i64 %12, ptr %3
 icmp eq i64 %12, 0
 br i1 %13, label %14, label %21
14:
 load ptr, ptr %0
 icmp eq ptr %15, null
 br i1 %16, label %21, label %17
17:
 phi ptr [ %19, %17 ], [ %15, %14 ]
 call void @perform(ptr %0, ptr %18)
 load ptr, ptr %0
 icmp eq ptr %19, null
 br i1 %20, label %21, label %17
21:
 call void @mlirAsyncRuntimeDropRef(ptr %0, i64 1)
 ret void
}
define void @mlirAsyncRuntimeSetTokenError(ptr %0) {
 call void @settle(ptr %0, i1 zeroext true)
 ret void
}
define zeroext i1 @mlirAsyncRuntimeIsTokenError(ptr %0) {
 getelementptr i8, ptr %0, i64 40
 load i32, ptr %2, align 8
 icmp ne i32 %3, 0
 ret i1 %4
}
define i64 @mlirAsyncRuntimeAddTokenToGroup(ptr %0, ptr %1) {
 getelementptr i8, ptr %1, i64 32
 load i64, ptr %3
 add i64 %4, 1
 store i64 %5, ptr %3
 getelementptr i8, ptr %1, i64 16
 load i64, ptr %6
 add i64 %7, 1
 store i64 %8, ptr %6
 getelementptr i8, ptr %0, i64 24
 load i64, ptr %9
 icmp eq i64 %10, 0
 br i1 %11, label %15, label %12
12:
 call ptr @allocate(i64 16)
 store ptr %0, ptr %13
 getelementptr i8, ptr %13, i64 8
 store ptr %1, ptr %14
 call void @append(ptr %0, ptr @member_is_done, ptr %13)
 br label %19
15:
 getelementptr i8, ptr %0, i64 40
 load i32, ptr %16, align 8
 icmp ne i32 %17, 0
 call void @settle(ptr %1, i1 zeroext %18)
 br label %19
19:
 ret i64 %4
}
define internal void @member_is_done(ptr %0) {
 load ptr, ptr %0
 getelementptr i8, ptr %0, i64 8
 load ptr, ptr %3
 call void @__coroscope_free(ptr %0)
 store ptr null, ptr @running
 getelementptr i8, ptr %2, i64 40
 load i32, ptr %5, align 8
 icmp ne i32 %6, 0
 call void @settle(ptr %4, i1 zeroext %7)
 ret void
}
define void @mlirAsyncRuntimeAwaitToken(ptr %0) {
 getelementptr i8, ptr %0, i64 24
 load i64, ptr %2
 icmp eq i64 %3, 0
 br i1 %4, label %12, label %5
5:
 load ptr, ptr @queue
 icmp eq ptr %6, null
 br i1 %7, label %8, label %9
8:
 call void @complain(ptr @.str.6)
 call void @llvm.trap()
 unreachable
9:
 call void @run_task()
 load i64, ptr %2
 icmp eq i64 %10, 0
 br i1 %11, label %12, label %5
12:
 ret void
}
define void @mlirAsyncRuntimeAwaitTokenAndExecute(ptr %0, ptr %1, ptr %2) {
 getelementptr i8, ptr %0, i64 24
 load i64, ptr %4
 icmp eq i64 %5, 0
 br i1 %6, label %8, label %7
7:
 call void @append(ptr %0, ptr %2, ptr %1)
 br label %13
8:
 load ptr, ptr @running
 icmp eq ptr %1, %9
 br i1 %10, label %11, label %12
11:
 store i1 true, ptr @goes_on, align 1
 br label %13
12:
 call void @resume_now(ptr %2, ptr %1)
 br label %13
13:
 ret void
}
define i64 @mlirAsyncRuntimGetNumWorkerThreads() {
 ret i64 1
}
define void @mlirAsyncRuntimePrintCurrentThreadId() {
 load i32, ptr @depth
 add i32 %1, 1
 call i32 (i32, ptr, ...) @print_to(i32 1, ptr @.str.1.7, i32 %2)
 ret void
}
define internal void @round_binary(ptr sret({ double, i64 }) %0, i64 %1, i32 %2, ptr byval({ i32, i32 }) %3) {
 icmp eq i64 %1, 0
 br i1 %5, label %6, label %8
6:
 store double 0.000000e+00, ptr %0
 getelementptr i8, ptr %0, i64 8
 store i64 0, ptr %7
 br label %78
8:
 call i64 @llvm.ctlz.i64(i64 %1, i1 true)
 trunc i64 %9 to i32
 load i32, ptr %3
 shl i64 %1, %9
 sub i32 %2, %10
 getelementptr i8, ptr %3, i64 4
 load i32, ptr %14
 add i32 %13, %15
 sub i32 -62, %16
 icmp slt i32 %11, 0
 br i1 %18, label %19, label %21
19:
 zext i32 %11 to i64
 br label %34
21:
 lshr i64 %12, 1
 sub i32 63, %11
 zext i32 %23 to i64
 lshr i64 %22, %24
 zext i32 %11 to i64
 shl i64 %12, %26
 icmp ugt i64 %27, -9223372036854775808
 icmp eq i64 %27, -9223372036854775808
 and i64 %25, 1
 select i1 %29, i64 %30, i64 0
 select i1 %28, i64 1, i64 %31
 add i64 %32, %25
 br label %34
34:
 phi i64 [ %20, %19 ], [ %26, %21 ]
 phi i64 [ 0, %19 ], [ %33, %21 ]
 lshr i64 %36, %35
 trunc i64 %37 to i32
 icmp sgt i32 %17, %38
 call i32 @llvm.smax.i32(i32 %17, i32 0)
 sub i32 %40, %11
 add i32 %41, 64
 icmp sgt i32 %42, 64
 br i1 %43, label %59, label %44
44:
 lshr i64 %12, 1
 add i32 %41, 63
 zext i32 %46 to i64
 lshr i64 %45, %47
 sub i32 0, %41
 zext i32 %49 to i64
 shl i64 %12, %50
 icmp ugt i64 %51, -9223372036854775808
 icmp eq i64 %51, -9223372036854775808
 and i64 %48, 1
 select i1 %53, i64 %54, i64 0
 select i1 %52, i64 1, i64 %55
 add i64 %56, %48
 uitofp i64 %57 to double
 br label %59
59:
 phi double [ %58, %44 ], [ 0.000000e+00, %34 ]
 add i32 %42, %13
 call double @scaled(double %60, i32 %61)
 call double @scaled(double 2.000000e+00, i32 %15)
 fcmp ult double %62, %63
 getelementptr i8, ptr %0, i64 8
 br i1 %64, label %67, label %66
66:
 store double 0x7FF0000000000000, ptr %0
 store i64 1, ptr %65
 br label %78
67:
 store double %62, ptr %0
 br i1 %39, label %68, label %76
68:
 icmp ult i32 %41, 2147483584
 br i1 %69, label %76, label %70
70:
 sub i32 0, %41
 zext i32 %71 to i64
 shl i64 %12, %72
 icmp ne i64 %73, 0
 zext i1 %74 to i64
 br label %76
76:
 phi i64 [ 0, %67 ], [ 1, %68 ], [ %75, %70 ]
 store i64 %77, ptr %65
 br label %78
78:
 ret void
}
define double @fma(double %0, double %1, double %2) {
 alloca { i32, i32 }, align 4
 store i32 53, ptr %4
 getelementptr i8, ptr %4, i64 4
 store i32 1023, ptr %5
 call double @fused(double %0, double %1, double %2, ptr byval({ i32, i32 }) %4)
 ret double %6
}
define internal double @fused(double %0, double %1, double %2, ptr byval({ i32, i32 }) %3) {
 alloca i32, align 4
 alloca i32, align 4
 alloca i32, align 4
 alloca { double, i64 }, align 8
 call double @llvm.fabs.f64(double %0)
 fcmp ueq double %9, 0x7FF0000000000000
 br i1 %10, label %15, label %11
11:
 fcmp oeq double %0, 0.000000e+00
 call i1 @__coroscope.is.fpclass.f64(double %1, i32 615)
 or i1 %12, %13
 br i1 %14, label %15, label %18
15:
 fmul double %0, %1
 fadd double %16, %2
 br label %123
18:
 call double @llvm.fabs.f64(double %2)
 fcmp ueq double %19, 0x7FF0000000000000
 br i1 %20, label %21, label %23
21:
 fadd double %2, %2
 br label %123
23:
 call double @frexp(double %0, ptr %5)
 call double @llvm.fabs.f64(double %24)
 fmul double %25, 0x4340000000000000
 fptoui double %26 to i64
 load i32, ptr %5
 add i32 %28, -53
 store i32 %29, ptr %5
 zext i64 %27 to i128
 call double @frexp(double %1, ptr %6)
 call double @llvm.fabs.f64(double %31)
 fmul double %32, 0x4340000000000000
 fptoui double %33 to i64
 load i32, ptr %6
 add i32 %35, -53
 store i32 %36, ptr %6
 zext i64 %34 to i128
 shl i128 %30, 20
 mul i128 %38, %37
 call double @frexp(double %2, ptr %7)
 call double @llvm.fabs.f64(double %40)
 fmul double %41, 0x4340000000000000
 fptoui double %42 to i64
 load i32, ptr %7
 add i32 %44, -53
 store i32 %45, ptr %7
 zext i64 %43 to i128
 shl i128 %46, 73
 load i32, ptr %5
 load i32, ptr %6
 add i32 %48, -20
 add i32 %50, %49
 fcmp oeq double %2, 0.000000e+00
 add i32 %44, -126
 select i1 %52, i32 %51, i32 %53
 call i32 @llvm.smax.i32(i32 %51, i32 %54)
 sub i32 %55, %51
 icmp sgt i32 %56, 127
 br i1 %57, label %58, label %61
58:
 icmp ne i128 %39, 0
 zext i1 %59 to i128
 br label %68
61:
 zext i32 %56 to i128
 lshr i128 %39, %62
 shl i128 %63, %62
 icmp ne i128 %64, %39
 zext i1 %65 to i128
 or i128 %63, %66
 br label %68
68:
 phi i128 [ %60, %58 ], [ %67, %61 ]
 sub i32 %55, %54
 icmp sgt i32 %70, 127
 br i1 %71, label %72, label %75
72:
 icmp ne i128 %47, 0
 zext i1 %73 to i128
 br label %82
75:
 zext i32 %70 to i128
 lshr i128 %47, %76
 shl i128 %77, %76
 icmp ne i128 %78, %47
 zext i1 %79 to i128
 or i128 %77, %80
 br label %82
82:
 phi i128 [ %74, %72 ], [ %81, %75 ]
 bitcast double %0 to i64
 bitcast double %1 to i64
 xor i64 %85, %84
 icmp slt i64 %86, 0
 bitcast double %2 to i64
 xor i64 %86, %88
 icmp slt i64 %89, 0
 sub i128 0, %83
 select i1 %90, i128 %91, i128 %83
 add i128 %92, %69
 icmp eq i128 %93, 0
 br i1 %94, label %121, label %95
95:
 icmp sgt i128 %93, -1
 br i1 %96, label %100, label %97
97:
 sub i128 0, %93
 xor i1 %87, true
 br label %100
100:
 phi i1 [ %99, %97 ], [ %87, %95 ]
 phi i128 [ %98, %97 ], [ %93, %95 ]
 lshr i128 %102, 64
 icmp eq i128 %103, 0
 trunc i128 %103 to i64
 call i64 @llvm.ctlz.i64(i64 %105, i1 true)
 trunc i64 %106 to i32
 sub i32 64, %107
 select i1 %104, i32 0, i32 %108
 zext i32 %109 to i128
 lshr i128 %102, %110
 shl i128 %111, %110
 icmp ne i128 %112, %102
 zext i1 %113 to i128
 or i128 %111, %114
 trunc i128 %115 to i64
 add i32 %109, %55
 call void @round_binary(ptr sret({ double, i64 }) %8, i64 %116, i32 %117, ptr byval({ i32, i32 }) %3)
 load double, ptr %8
 fneg double %118
 select i1 %101, double %119, double %118
 br label %121
121:
 phi double [ %120, %100 ], [ 0.000000e+00, %82 ]
 br label %123
123:
 phi double [ %17, %15 ], [ %122, %121 ], [ %22, %21 ]
 ret double %124
}
define float @fmaf(float %0, float %1, float %2) {
 alloca { i32, i32 }, align 4
 fpext float %0 to double
 fpext float %1 to double
 fpext float %2 to double
 store i32 24, ptr %4
 getelementptr i8, ptr %4, i64 4
 store i32 127, ptr %8
 call double @fused(double %5, double %6, double %7, ptr byval({ i32, i32 }) %4)
 fptrunc double %9 to float
 ret float %10
}
define ptr @__cxa_allocate_exception(i64 %0) {
 add i64 %0, 64
 call ptr @allocate.8(i64 %2)
 getelementptr i8, ptr %3, i64 64
 ret ptr %4
}
define internal ptr @allocate.8(i64 %0) {
 call ptr @__coroscope_allocate(i64 %0, i64 16)
 icmp eq ptr %2, null
 br i1 %3, label %4, label %17
4:
 icmp ugt i64 %0, 160
 br i1 %5, label %16, label %6
6:
 phi i64 [ %14, %13 ], [ 0, %4 ]
 getelementptr i8, ptr @reserve_taken, i64 %7
 load i8, ptr %8
 trunc i8 %9 to i1
 br i1 %10, label %13, label %11
11:
 store i8 1, ptr %8
 getelementptr [160 x i8], ptr @reserve, i64 %7
 br label %17
13:
 add i64 %7, 1
 icmp eq i64 %14, 8
 br i1 %15, label %16, label %6
16:
 call void @die(ptr @.str.9, ptr @.str.3.10, ptr @.str.2.11)
 unreachable
17:
 phi ptr [ %12, %11 ], [ %2, %1 ]
 ret ptr %18
}
define void @__cxa_free_exception(ptr %0) {
 getelementptr i8, ptr %0, i64 -64
 call void @deallocate(ptr %2)
 ret void
}
define internal void @deallocate(ptr %0) {
 br label %5
2:
 add i64 %6, 1
 icmp eq i64 %3, 8
 br i1 %4, label %14, label %5
5:
 phi i64 [ 0, %1 ], [ %3, %2 ]
 getelementptr i8, ptr @reserve_taken, i64 %6
 load i8, ptr %7
 trunc i8 %8 to i1
 getelementptr [160 x i8], ptr @reserve, i64 %6
 icmp eq ptr %0, %10
 select i1 %9, i1 %11, i1 false
 br i1 %12, label %13, label %2
13:
 store i8 0, ptr %7
 br label %15
14:
 call void @__coroscope_free(ptr %0)
 br label %15
15:
 ret void
}
define ptr @__cxa_init_primary_exception(ptr %0, ptr %1, ptr %2) {
 getelementptr i8, ptr %0, i64 -64
 store ptr %1, ptr %4
 getelementptr i8, ptr %0, i64 -56
 store ptr %2, ptr %5
 getelementptr i8, ptr %0, i64 -48
 store i64 0, ptr %6
 ret ptr %4
}
define void @__cxa_throw(ptr %0, ptr %1, ptr %2) {
 getelementptr i8, ptr %0, i64 -64
 store ptr %1, ptr %4
 getelementptr i8, ptr %0, i64 -56
 store ptr %2, ptr %5
 getelementptr i8, ptr %0, i64 -48
 store i64 0, ptr %6
 getelementptr i8, ptr %0, i64 -32
 call void @launch(ptr %4, ptr %7)
 unreachable
}
define internal void @launch(ptr %0, ptr %1) {
 getelementptr i8, ptr %0, i64 64
 store ptr %0, ptr %1
 getelementptr i8, ptr %1, i64 8
 store ptr %3, ptr %4
 getelementptr i8, ptr %1, i64 16
 store ptr null, ptr %5
 getelementptr i8, ptr %1, i64 24
 store i32 0, ptr %6, align 8
 getelementptr i8, ptr %1, i64 28
 store i32 0, ptr %7
 getelementptr i8, ptr %0, i64 16
 load i64, ptr %8
 add i64 %9, 1
 store i64 %10, ptr %8
 load i32, ptr @uncaught
 add i32 %11, 1
 store i32 %12, ptr @uncaught
 call void @__coroscope_throw(ptr %1)
 unreachable
}
declare void @__coroscope_throw(ptr)
define weak i32 @__coroscope_matches(ptr %0, ptr %1) {
 alloca ptr, align 8
 load ptr, ptr %0
 load ptr, ptr %4
 getelementptr i8, ptr %4, i64 64
 store ptr %6, ptr %3
 icmp eq ptr %1, null
 br i1 %7, label %14, label %8
8:
 icmp eq ptr %5, null
 br i1 %9, label %17, label %10
10:
 call zeroext i1 @catches(ptr %1, ptr %5, ptr %3)
 br i1 %11, label %12, label %17
12:
 load ptr, ptr %3
 br label %14
14:
 phi ptr [ %13, %12 ], [ %6, %2 ]
 getelementptr i8, ptr %0, i64 8
 store ptr %15, ptr %16
 br label %17
17:
 phi i32 [ 1, %14 ], [ 0, %10 ], [ 0, %8 ]
 ret i32 %18
}
define ptr @__cxa_get_exception_ptr(ptr %0) {
 getelementptr i8, ptr %0, i64 8
 load ptr, ptr %2
 ret ptr %3
}
define ptr @__cxa_begin_catch(ptr %0) {
 getelementptr i8, ptr %0, i64 24
 load i32, ptr %2, align 8
 add i32 %3, 1
 store i32 %4, ptr %2, align 8
 icmp eq i32 %3, 0
 br i1 %5, label %6, label %9
6:
 load ptr, ptr @caught
 getelementptr i8, ptr %0, i64 16
 store ptr %7, ptr %8
 store ptr %0, ptr @caught
 br label %9
9:
 getelementptr i8, ptr %0, i64 28
 load i32, ptr %10
 icmp eq i32 %11, 0
 br i1 %12, label %15, label %13
13:
 add i32 %11, -1
 store i32 %14, ptr %10
 br label %15
15:
 load i32, ptr @uncaught
 add i32 %16, -1
 store i32 %17, ptr @uncaught
 getelementptr i8, ptr %0, i64 8
 load ptr, ptr %18
 ret ptr %19
}
define void @__cxa_end_catch() {
 load ptr, ptr @caught
 icmp eq ptr %1, null
 br i1 %2, label %20, label %3
3:
 getelementptr i8, ptr %1, i64 24
 load i32, ptr %4, align 8
 add i32 %5, -1
 store i32 %6, ptr %4, align 8
 icmp eq i32 %6, 0
 br i1 %7, label %8, label %20
8:
 getelementptr i8, ptr %1, i64 16
 load ptr, ptr %9
 store ptr %10, ptr @caught
 getelementptr i8, ptr %1, i64 28
 load i32, ptr %11
 icmp eq i32 %12, 0
 br i1 %13, label %14, label %20
14:
 load ptr, ptr %1
 getelementptr i8, ptr %15, i64 32
 icmp eq ptr %1, %16
 br i1 %17, label %19, label %18
18:
 call void @deallocate(ptr %1)
 br label %19
19:
 call void @release(ptr %15)
 br label %20
20:
 ret void
}
define internal void @release(ptr %0) {
 getelementptr i8, ptr %0, i64 16
 load i64, ptr %2
 add i64 %3, -1
 store i64 %4, ptr %2
 icmp eq i64 %4, 0
 br i1 %5, label %6, label %13
6:
 getelementptr i8, ptr %0, i64 8
 load ptr, ptr %7
 icmp eq ptr %8, null
 br i1 %9, label %12, label %10
10:
 getelementptr i8, ptr %0, i64 64
 call void %8(ptr %11)
 br label %12
12:
 call void @deallocate(ptr %0)
 br label %13
13:
 ret void
}
define ptr @__cxa_current_exception_type() {
 load ptr, ptr @caught
 icmp eq ptr %1, null
 br i1 %2, label %6, label %3
3:
 load ptr, ptr %1
 load ptr, ptr %4
 br label %6
6:
 phi ptr [ %5, %3 ], [ null, %0 ]
 ret ptr %7
}
define i32 @_ZSt19uncaught_exceptionsv() {
 load i32, ptr @uncaught
 ret i32 %1
}
define zeroext i1 @_ZSt18uncaught_exceptionv() {
 load i32, ptr @uncaught
 icmp ne i32 %1, 0
 ret i1 %2
}
define ptr @_ZSt13get_terminatev() {
 load ptr, ptr @terminate_handler
 icmp eq ptr %1, null
 select i1 %2, ptr @report_and_abort, ptr %1
 ret ptr %3
}
define internal void @report_and_abort() {
 alloca ptr, align 8
 load ptr, ptr @caught
 icmp eq ptr %2, null
 br i1 %3, label %4, label %5
4:
 call void @die(ptr @.str.4.12, ptr @.str.5.13, ptr @.str.2.11)
 unreachable
5:
 load ptr, ptr %2
 load ptr, ptr %6
 getelementptr i8, ptr %6, i64 64
 store ptr %8, ptr %1
 call void @complain(ptr @.str.6.14)
 load ptr, ptr @__coroscope_type_names
 icmp eq ptr %9, null
 br i1 %10, label %22, label %11
11:
 phi ptr [ %17, %15 ], [ %9, %5 ]
 phi ptr [ %16, %15 ], [ @__coroscope_type_names, %5 ]
 icmp eq ptr %12, %7
 br i1 %14, label %19, label %15
15:
 getelementptr i8, ptr %13, i64 16
 load ptr, ptr %16
 icmp eq ptr %17, null
 br i1 %18, label %22, label %11
19:
 getelementptr i8, ptr %13, i64 8
 load ptr, ptr %20
 br label %22
22:
 phi ptr [ %21, %19 ], [ @.str.10, %5 ], [ @.str.10, %15 ]
 call void @complain(ptr %23)
 icmp eq ptr %7, null
 br i1 %24, label %27, label %25
25:
 call zeroext i1 @catches(ptr @_ZTISt9exception, ptr %7, ptr %1)
 br i1 %26, label %28, label %27
27:
 call void @die(ptr @.str.7, ptr @.str.2.11, ptr @.str.2.11)
 unreachable
28:
 load ptr, ptr %1
 load ptr, ptr %29
 getelementptr i8, ptr %30, i64 16
 load ptr, ptr %31
 call ptr %32(ptr %29)
 call void @die(ptr @.str.8, ptr @.str.9.15, ptr %33)
 unreachable
}
define ptr @_ZSt13set_terminatePFvvE(ptr %0) {
 load ptr, ptr @terminate_handler
 icmp eq ptr %2, null
 select i1 %3, ptr @report_and_abort, ptr %2
 store ptr %0, ptr @terminate_handler
 ret ptr %4
}
define void @_ZSt9terminatev() {
 load ptr, ptr @terminate_handler
 icmp eq ptr %1, null
 select i1 %2, ptr @report_and_abort, ptr %1
 store ptr null, ptr @terminate_handler
 call void %3()
 call void @report_and_abort()
 unreachable
}
define void @__coroscope_uncaught(ptr %0) {
 call ptr @__cxa_begin_catch(ptr %0)
 call void @_ZSt9terminatev()
 unreachable
}
define void @_Unwind_Resume(ptr %0) {
 call void @__coroscope_throw(ptr %0)
 unreachable
}
define void @__cxa_rethrow() {
 load ptr, ptr @caught
 icmp eq ptr %1, null
 br i1 %2, label %3, label %4
3:
 call void @_ZSt9terminatev()
 unreachable
4:
 getelementptr i8, ptr %1, i64 28
 load i32, ptr %5
 add i32 %6, 1
 store i32 %7, ptr %5
 load i32, ptr @uncaught
 add i32 %8, 1
 store i32 %9, ptr @uncaught
 call void @__coroscope_throw(ptr %1)
 unreachable
}
define void @_ZNSt15__exception_ptr13exception_ptr9_M_addrefEv(ptr %0) {
 load ptr, ptr %0
 icmp eq ptr %2, null
 br i1 %3, label %8, label %4
4:
 getelementptr i8, ptr %2, i64 -48
 load i64, ptr %5
 add i64 %6, 1
 store i64 %7, ptr %5
 br label %8
8:
 ret void
}
define void @_ZNSt15__exception_ptr13exception_ptr10_M_releaseEv(ptr %0) {
 load ptr, ptr %0
 store ptr null, ptr %0
 icmp eq ptr %2, null
 br i1 %3, label %6, label %4
4:
 getelementptr i8, ptr %2, i64 -64
 call void @release(ptr %5)
 br label %6
6:
 ret void
}
define void @_ZNSt15__exception_ptr13exception_ptrC1EPv(ptr %0, ptr %1) {
 store ptr %1, ptr %0
 icmp eq ptr %1, null
 br i1 %3, label %8, label %4
4:
 getelementptr i8, ptr %1, i64 -48
 load i64, ptr %5
 add i64 %6, 1
 store i64 %7, ptr %5
 br label %8
8:
 ret void
}
define void @_ZNSt13exception_ptrC1ERKS_(ptr %0, ptr %1) {
 load ptr, ptr %1
 store ptr %3, ptr %0
 icmp eq ptr %3, null
 br i1 %4, label %9, label %5
5:
 getelementptr i8, ptr %3, i64 -48
 load i64, ptr %6
 add i64 %7, 1
 store i64 %8, ptr %6
 br label %9
9:
 ret void
}
define ptr @_ZNSt13exception_ptraSERKS_(ptr %0, ptr %1) {
 load ptr, ptr %0
 load ptr, ptr %1
 store ptr %4, ptr %0
 icmp eq ptr %4, null
 br i1 %5, label %10, label %6
6:
 getelementptr i8, ptr %4, i64 -48
 load i64, ptr %7
 add i64 %8, 1
 store i64 %9, ptr %7
 br label %10
10:
 icmp eq ptr %3, null
 br i1 %11, label %14, label %12
12:
 getelementptr i8, ptr %3, i64 -64
 call void @release(ptr %13)
 br label %14
14:
 ret ptr %0
}
define ptr @_ZNKSt15__exception_ptr13exception_ptr20__cxa_exception_typeEv(ptr %0) {
 load ptr, ptr %0
 getelementptr i8, ptr %2, i64 -64
 load ptr, ptr %3
 ret ptr %4
}
define void @_ZSt17current_exceptionv(ptr %0) {
 load ptr, ptr @caught
 icmp eq ptr %2, null
 br i1 %3, label %4, label %5
4:
 store ptr null, ptr %0
 br label %11
5:
 load ptr, ptr %2
 getelementptr i8, ptr %6, i64 64
 store ptr %7, ptr %0
 getelementptr i8, ptr %6, i64 16
 load i64, ptr %8
 add i64 %9, 1
 store i64 %10, ptr %8
 br label %11
11:
 ret void
}
define void @_ZSt17rethrow_exceptionNSt15__exception_ptr13exception_ptrE(ptr %0) {
 load ptr, ptr %0
 icmp eq ptr %2, null
 br i1 %3, label %4, label %5
4:
 call void @die(ptr @.str.9, ptr @.str.1.16, ptr @.str.2.11)
 unreachable
5:
 getelementptr i8, ptr %2, i64 -64
 call ptr @allocate.8(i64 40)
 load ptr, ptr %6
 icmp eq ptr %8, null
 br i1 %9, label %16, label %10
10:
 call zeroext i1 @is_pointer(ptr %8)
 br i1 %11, label %12, label %16
12:
 load ptr, ptr %0
 load ptr, ptr %13
 getelementptr i8, ptr %7, i64 32
 store ptr %14, ptr %15
 br label %16
16:
 call void @launch(ptr %6, ptr %7)
 unreachable
}
define float @__coroscope.exp.f32(float %0) {
 alloca { double, double }, align 8
 fpext float %0 to double
 store double 1.000000e+00, ptr %2
 getelementptr i8, ptr %2, i64 8
 store double 0.000000e+00, ptr %4
 call double @exp_of_product(ptr byval({ double, double }) %2, double %3)
 fptrunc double %5 to float
 ret float %6
}
define internal double @exp_of_product(ptr byval({ double, double }) %0, double %1) {
 alloca { double, double }, align 8
 alloca i32, align 4
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 load double, ptr %0
 fmul double %1, %7
 call double @llvm.fabs.f64(double %8)
 fcmp olt double %9, 8.000000e+02
 br i1 %10, label %15, label %11
11:
 fcmp olt double %8, 0.000000e+00
 fmul double %8, 0x7FF0000000000000
 select i1 %12, double 0.000000e+00, double %13
 br label %20
15:
 store double %1, ptr %3
 getelementptr i8, ptr %3, i64 8
 store double 0.000000e+00, ptr %16
 call void @wide_multiply(ptr sret({ double, double }) %6, ptr byval({ double, double }) %0, ptr byval({ double, double }) %3)
 call void @scaled_exp(ptr sret({ double, double }) %5, ptr byval({ double, double }) %6, ptr %4)
 load double, ptr %5
 load i32, ptr %4
 call double @scaled(double %17, i32 %18)
 br label %20
20:
 phi double [ %19, %15 ], [ %14, %11 ]
 ret double %21
}
define internal void @scaled_exp(ptr sret({ double, double }) %0, ptr byval({ double, double }) %1, ptr %2) {
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 load double, ptr %1
 fdiv double %10, 0x3FE62E42FEFA39EF
 call double @llvm.rint.f64(double %11)
 fptosi double %12 to i32
 store i32 %13, ptr %2
 sitofp i32 %13 to double
 store double %14, ptr %6
 getelementptr i8, ptr %6, i64 8
 store double 0.000000e+00, ptr %15
 call void @wide_multiply(ptr sret({ double, double }) %9, ptr byval({ double, double }) @LN_2, ptr byval({ double, double }) %6)
 load double, ptr %9
 getelementptr i8, ptr %9, i64 8
 load double, ptr %17
 fneg double %16
 store double %19, ptr %5
 getelementptr i8, ptr %5, i64 8
 fneg double %18
 store double %21, ptr %20
 call void @wide_add(ptr sret({ double, double }) %8, ptr byval({ double, double }) %1, ptr byval({ double, double }) %5)
 call void @small_expm1(ptr sret({ double, double }) %7, ptr byval({ double, double }) %8)
 store double 1.000000e+00, ptr %4
 getelementptr i8, ptr %4, i64 8
 store double 0.000000e+00, ptr %22
 call void @wide_add(ptr sret({ double, double }) %0, ptr byval({ double, double }) %7, ptr byval({ double, double }) %4)
 ret void
}
define internal void @small_expm1(ptr sret({ double, double }) %0, ptr byval({ double, double }) %1) {
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 load double, ptr %1
 br label %13
9:
 store double %19, ptr %5
 getelementptr i8, ptr %5, i64 8
 store double 0.000000e+00, ptr %10
 getelementptr i8, ptr %4, i64 8
 getelementptr i8, ptr %3, i64 8
 br label %23
13:
 phi i32 [ 18, %2 ], [ %20, %13 ]
 phi double [ 1.000000e+00, %2 ], [ %19, %13 ]
 fmul double %15, %8
 uitofp i32 %14 to double
 fdiv double %16, %17
 fadd double %18, 1.000000e+00
 add i32 %14, -1
 icmp ugt i32 %14, 6
 br i1 %21, label %13, label %9
22:
 call void @wide_multiply(ptr sret({ double, double }) %0, ptr byval({ double, double }) %5, ptr byval({ double, double }) %1)
 ret void
23:
 phi i32 [ 5, %9 ], [ %26, %23 ]
 call void @wide_multiply(ptr sret({ double, double }) %7, ptr byval({ double, double }) %5, ptr byval({ double, double }) %1)
 uitofp i32 %24 to double
 store double %25, ptr %4
 store double 0.000000e+00, ptr %11
 call void @wide_divide(ptr sret({ double, double }) %6, ptr byval({ double, double }) %7, ptr byval({ double, double }) %4)
 store double 1.000000e+00, ptr %3
 store double 0.000000e+00, ptr %12
 call void @wide_add(ptr sret({ double, double }) %5, ptr byval({ double, double }) %6, ptr byval({ double, double }) %3)
 add i32 %24, -1
 icmp ugt i32 %24, 2
 br i1 %27, label %23, label %22
}
define double @exp(double %0) {
 alloca { double, double }, align 8
 store double 1.000000e+00, ptr %2
 getelementptr i8, ptr %2, i64 8
 store double 0.000000e+00, ptr %3
 call double @exp_of_product(ptr byval({ double, double }) %2, double %0)
 call double @reported(double %4, double %0, double 0.000000e+00, i1 zeroext true)
 ret double %5
}
define float @expf(float %0) {
 alloca { double, double }, align 8
 fpext float %0 to double
 store double 1.000000e+00, ptr %2
 getelementptr i8, ptr %2, i64 8
 store double 0.000000e+00, ptr %4
 call double @exp_of_product(ptr byval({ double, double }) %2, double %3)
 fptrunc double %5 to float
 fpext float %6 to double
 call double @reported(double %7, double %3, double 0.000000e+00, i1 zeroext true)
 fptrunc double %8 to float
 ret float %9
}
define float @__coroscope.exp2.f32(float %0) {
 fpext float %0 to double
 call double @exp_of_product(ptr byval({ double, double }) @LN_2, double %2)
 fptrunc double %3 to float
 ret float %4
}
define double @exp2(double %0) {
 call double @exp_of_product(ptr byval({ double, double }) @LN_2, double %0)
 call double @reported(double %2, double %0, double 0.000000e+00, i1 zeroext true)
 ret double %3
}
define float @exp2f(float %0) {
 fpext float %0 to double
 call double @exp_of_product(ptr byval({ double, double }) @LN_2, double %2)
 fptrunc double %3 to float
 fpext float %4 to double
 call double @reported(double %5, double %2, double 0.000000e+00, i1 zeroext true)
 fptrunc double %6 to float
 ret float %7
}
define float @__coroscope.exp10.f32(float %0) {
 fpext float %0 to double
 call double @exp_of_product(ptr byval({ double, double }) @LN_10, double %2)
 fptrunc double %3 to float
 ret float %4
}
define double @exp10(double %0) {
 call double @exp_of_product(ptr byval({ double, double }) @LN_10, double %0)
 call double @reported(double %2, double %0, double 0.000000e+00, i1 zeroext true)
 ret double %3
}
define float @exp10f(float %0) {
 fpext float %0 to double
 call double @exp_of_product(ptr byval({ double, double }) @LN_10, double %2)
 fptrunc double %3 to float
 fpext float %4 to double
 call double @reported(double %5, double %2, double 0.000000e+00, i1 zeroext true)
 fptrunc double %6 to float
 ret float %7
}
define float @__coroscope.expm1.f32(float %0) {
 fpext float %0 to double
 call double @quiet_expm1(double %2)
 fptrunc double %3 to float
 ret float %4
}
define internal double @quiet_expm1(double %0) {
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 call double @llvm.fabs.f64(double %0)
 fcmp olt double %4, 0x3C30000000000000
 br i1 %5, label %14, label %6
6:
 fcmp olt double %4, 1.000000e+02
 br i1 %7, label %8, label %10
8:
 call void @wide_expm1(ptr sret({ double, double }) %3, double %0)
 load double, ptr %3
 br label %14
10:
 store double 1.000000e+00, ptr %2
 getelementptr i8, ptr %2, i64 8
 store double 0.000000e+00, ptr %11
 call double @exp_of_product(ptr byval({ double, double }) %2, double %0)
 fadd double %12, -1.000000e+00
 br label %14
14:
 phi double [ %13, %10 ], [ %9, %8 ], [ %0, %1 ]
 ret double %15
}
define internal void @wide_expm1(ptr sret({ double, double }) %0, double %1) {
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca i32, align 4
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 call double @llvm.fabs.f64(double %1)
 fcmp olt double %10, 3.500000e-01
 br i1 %11, label %12, label %14
12:
 store double %1, ptr %5
 getelementptr i8, ptr %5, i64 8
 store double 0.000000e+00, ptr %13
 call void @small_expm1(ptr sret({ double, double }) %0, ptr byval({ double, double }) %5)
 br label %20
14:
 store double %1, ptr %8
 getelementptr i8, ptr %8, i64 8
 store double 0.000000e+00, ptr %15
 call void @scaled_exp(ptr sret({ double, double }) %7, ptr byval({ double, double }) %8, ptr %6)
 load i32, ptr %6
 call double @scaled(double 1.000000e+00, i32 %16)
 store double %17, ptr %4
 getelementptr i8, ptr %4, i64 8
 store double 0.000000e+00, ptr %18
 call void @wide_multiply(ptr sret({ double, double }) %9, ptr byval({ double, double }) %7, ptr byval({ double, double }) %4)
 store double -1.000000e+00, ptr %3
 getelementptr i8, ptr %3, i64 8
 store double 0.000000e+00, ptr %19
 call void @wide_add(ptr sret({ double, double }) %0, ptr byval({ double, double }) %9, ptr byval({ double, double }) %3)
 br label %20
20:
 ret void
}
define double @expm1(double %0) {
 call double @quiet_expm1(double %0)
 call double @reported(double %2, double %0, double 0.000000e+00, i1 zeroext false)
 ret double %3
}
define float @expm1f(float %0) {
 fpext float %0 to double
 call double @quiet_expm1(double %2)
 fptrunc double %3 to float
 fpext float %4 to double
 call double @reported(double %5, double %2, double 0.000000e+00, i1 zeroext false)
 fptrunc double %6 to float
 ret float %7
}
define float @__coroscope.log.f32(float %0) {
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 fpext float %0 to double
 store double %4, ptr %2
 getelementptr i8, ptr %2, i64 8
 store double 0.000000e+00, ptr %5
 store double 1.000000e+00, ptr %3
 getelementptr i8, ptr %3, i64 8
 store double 0.000000e+00, ptr %6
 call double @log_to_base(ptr byval({ double, double }) %2, ptr byval({ double, double }) %3)
 fptrunc double %7 to float
 ret float %8
}
define internal double @log_to_base(ptr byval({ double, double }) %0, ptr byval({ double, double }) %1) {
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 load double, ptr %0
 bitcast double %5 to i64
 add i64 %6, -1
 icmp ult i64 %7, 9218868437227405311
 br i1 %8, label %9, label %11
9:
 call void @wide_log(ptr sret({ double, double }) %4, ptr byval({ double, double }) %0)
 call void @wide_divide(ptr sret({ double, double }) %3, ptr byval({ double, double }) %4, ptr byval({ double, double }) %1)
 load double, ptr %3
 br label %15
11:
 fcmp oeq double %5, 0.000000e+00
 call double @llvm.sqrt.f64(double %5)
 select i1 %12, double 0xFFF0000000000000, double %13
 br label %15
15:
 phi double [ %10, %9 ], [ %14, %11 ]
 ret double %16
}
define internal void @wide_log(ptr sret({ double, double }) %0, ptr byval({ double, double }) %1) {
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca i32, align 4
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 load double, ptr %1
 call double @frexp(double %22, ptr %11)
 fcmp olt double %23, 7.071000e-01
 load i32, ptr %11
 br i1 %24, label %26, label %28
26:
 add i32 %25, -1
 store i32 %27, ptr %11
 br label %28
28:
 phi i32 [ %27, %26 ], [ %25, %2 ]
 sub i32 0, %29
 call double @scaled(double %22, i32 %30)
 getelementptr i8, ptr %1, i64 8
 load double, ptr %32
 load i32, ptr %11
 sub i32 0, %34
 call double @scaled(double %33, i32 %35)
 store double %31, ptr %10
 getelementptr i8, ptr %10, i64 8
 store double %36, ptr %37
 store double -1.000000e+00, ptr %9
 getelementptr i8, ptr %9, i64 8
 store double 0.000000e+00, ptr %38
 call void @wide_add(ptr sret({ double, double }) %13, ptr byval({ double, double }) %10, ptr byval({ double, double }) %9)
 store double %31, ptr %8
 getelementptr i8, ptr %8, i64 8
 store double %36, ptr %39
 store double 1.000000e+00, ptr %7
 getelementptr i8, ptr %7, i64 8
 store double 0.000000e+00, ptr %40
 call void @wide_add(ptr sret({ double, double }) %14, ptr byval({ double, double }) %8, ptr byval({ double, double }) %7)
 call void @wide_divide(ptr sret({ double, double }) %12, ptr byval({ double, double }) %13, ptr byval({ double, double }) %14)
 call void @wide_multiply(ptr sret({ double, double }) %15, ptr byval({ double, double }) %12, ptr byval({ double, double }) %12)
 load double, ptr %15
 br label %46
42:
 store double %52, ptr %16
 getelementptr i8, ptr %16, i64 8
 store double 0.000000e+00, ptr %43
 getelementptr i8, ptr %4, i64 8
 getelementptr i8, ptr %3, i64 8
 br label %60
46:
 phi i32 [ 31, %28 ], [ %53, %46 ]
 phi double [ 0.000000e+00, %28 ], [ %52, %46 ]
 fmul double %48, %41
 uitofp i32 %47 to double
 fdiv double 1.000000e+00, %50
 fadd double %51, %49
 add i32 %47, -2
 icmp ugt i32 %47, 9
 br i1 %54, label %46, label %42
55:
 load i32, ptr %11
 sitofp i32 %56 to double
 store double %57, ptr %6
 getelementptr i8, ptr %6, i64 8
 store double 0.000000e+00, ptr %58
 call void @wide_multiply(ptr sret({ double, double }) %19, ptr byval({ double, double }) @LN_2, ptr byval({ double, double }) %6)
 call void @wide_multiply(ptr sret({ double, double }) %21, ptr byval({ double, double }) %16, ptr byval({ double, double }) %12)
 store double 2.000000e+00, ptr %5
 getelementptr i8, ptr %5, i64 8
 store double 0.000000e+00, ptr %59
 call void @wide_multiply(ptr sret({ double, double }) %20, ptr byval({ double, double }) %21, ptr byval({ double, double }) %5)
 call void @wide_add(ptr sret({ double, double }) %0, ptr byval({ double, double }) %19, ptr byval({ double, double }) %20)
 ret void
60:
 phi i32 [ 7, %42 ], [ %63, %60 ]
 call void @wide_multiply(ptr sret({ double, double }) %17, ptr byval({ double, double }) %16, ptr byval({ double, double }) %15)
 uitofp i32 %61 to double
 store double 1.000000e+00, ptr %4
 store double 0.000000e+00, ptr %44
 store double %62, ptr %3
 store double 0.000000e+00, ptr %45
 call void @wide_divide(ptr sret({ double, double }) %18, ptr byval({ double, double }) %4, ptr byval({ double, double }) %3)
 call void @wide_add(ptr sret({ double, double }) %16, ptr byval({ double, double }) %17, ptr byval({ double, double }) %18)
 add i32 %61, -2
 icmp ugt i32 %61, 2
 br i1 %64, label %60, label %55
}
define double @log(double %0) {
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 store double %0, ptr %2
 getelementptr i8, ptr %2, i64 8
 store double 0.000000e+00, ptr %4
 store double 1.000000e+00, ptr %3
 getelementptr i8, ptr %3, i64 8
 store double 0.000000e+00, ptr %5
 call double @log_to_base(ptr byval({ double, double }) %2, ptr byval({ double, double }) %3)
 call double @reported(double %6, double %0, double 0.000000e+00, i1 zeroext false)
 ret double %7
}
define float @logf(float %0) {
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 fpext float %0 to double
 store double %4, ptr %2
 getelementptr i8, ptr %2, i64 8
 store double 0.000000e+00, ptr %5
 store double 1.000000e+00, ptr %3
 getelementptr i8, ptr %3, i64 8
 store double 0.000000e+00, ptr %6
 call double @log_to_base(ptr byval({ double, double }) %2, ptr byval({ double, double }) %3)
 fptrunc double %7 to float
 fpext float %8 to double
 call double @reported(double %9, double %4, double 0.000000e+00, i1 zeroext false)
 fptrunc double %10 to float
 ret float %11
}
define float @__coroscope.log2.f32(float %0) {
 alloca { double, double }, align 8
 fpext float %0 to double
 store double %3, ptr %2
 getelementptr i8, ptr %2, i64 8
 store double 0.000000e+00, ptr %4
 call double @log_to_base(ptr byval({ double, double }) %2, ptr byval({ double, double }) @LN_2)
 fptrunc double %5 to float
 ret float %6
}
define double @log2(double %0) {
 alloca { double, double }, align 8
 store double %0, ptr %2
 getelementptr i8, ptr %2, i64 8
 store double 0.000000e+00, ptr %3
 call double @log_to_base(ptr byval({ double, double }) %2, ptr byval({ double, double }) @LN_2)
 call double @reported(double %4, double %0, double 0.000000e+00, i1 zeroext false)
 ret double %5
}
define float @log2f(float %0) {
 alloca { double, double }, align 8
 fpext float %0 to double
 store double %3, ptr %2
 getelementptr i8, ptr %2, i64 8
 store double 0.000000e+00, ptr %4
 call double @log_to_base(ptr byval({ double, double }) %2, ptr byval({ double, double }) @LN_2)
 fptrunc double %5 to float
 fpext float %6 to double
 call double @reported(double %7, double %3, double 0.000000e+00, i1 zeroext false)
 fptrunc double %8 to float
 ret float %9
}
define float @__coroscope.log10.f32(float %0) {
 alloca { double, double }, align 8
 fcmp olt float %0, 0.000000e+00
 br i1 %3, label %9, label %4
4:
 fpext float %0 to double
 store double %5, ptr %2
 getelementptr i8, ptr %2, i64 8
 store double 0.000000e+00, ptr %6
 call double @log_to_base(ptr byval({ double, double }) %2, ptr byval({ double, double }) @LN_10)
 fptrunc double %7 to float
 br label %9
9:
 phi float [ %8, %4 ], [ 0x7FF8000000000000, %1 ]
 ret float %10
}
define double @log10(double %0) {
 alloca { double, double }, align 8
 fcmp olt double %0, 0.000000e+00
 br i1 %3, label %7, label %4
4:
 store double %0, ptr %2
 getelementptr i8, ptr %2, i64 8
 store double 0.000000e+00, ptr %5
 call double @log_to_base(ptr byval({ double, double }) %2, ptr byval({ double, double }) @LN_10)
 br label %7
7:
 phi double [ %6, %4 ], [ 0x7FF8000000000000, %1 ]
 call double @reported(double %8, double %0, double 0.000000e+00, i1 zeroext false)
 ret double %9
}
define float @log10f(float %0) {
 alloca { double, double }, align 8
 fcmp olt float %0, 0.000000e+00
 fpext float %0 to double
 br i1 %3, label %10, label %5
5:
 store double %4, ptr %2
 getelementptr i8, ptr %2, i64 8
 store double 0.000000e+00, ptr %6
 call double @log_to_base(ptr byval({ double, double }) %2, ptr byval({ double, double }) @LN_10)
 fptrunc double %7 to float
 fpext float %8 to double
 br label %10
10:
 phi double [ %9, %5 ], [ 0x7FF8000000000000, %1 ]
 call double @reported(double %11, double %4, double 0.000000e+00, i1 zeroext false)
 fptrunc double %12 to float
 ret float %13
}
define float @__coroscope.log1p.f32(float %0) {
 fpext float %0 to double
 call double @quiet_log1p(double %2)
 fptrunc double %3 to float
 ret float %4
}
define internal double @quiet_log1p(double %0) {
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 call double @llvm.fabs.f64(double %0)
 fcmp olt double %6, 0x3C30000000000000
 fcmp oeq double %0, 0x7FF0000000000000
 or i1 %8, %7
 br i1 %9, label %15, label %10
10:
 store double %0, ptr %3
 getelementptr i8, ptr %3, i64 8
 store double 0.000000e+00, ptr %11
 store double 1.000000e+00, ptr %2
 getelementptr i8, ptr %2, i64 8
 store double 0.000000e+00, ptr %12
 call void @wide_add(ptr sret({ double, double }) %4, ptr byval({ double, double }) %3, ptr byval({ double, double }) %2)
 store double 1.000000e+00, ptr %5
 getelementptr i8, ptr %5, i64 8
 store double 0.000000e+00, ptr %13
 call double @log_to_base(ptr byval({ double, double }) %4, ptr byval({ double, double }) %5)
 br label %15
15:
 phi double [ %14, %10 ], [ %0, %1 ]
 ret double %16
}
define double @log1p(double %0) {
 call double @quiet_log1p(double %0)
 call double @reported(double %2, double %0, double 0.000000e+00, i1 zeroext false)
 ret double %3
}
define float @log1pf(float %0) {
 fpext float %0 to double
 call double @quiet_log1p(double %2)
 fptrunc double %3 to float
 fpext float %4 to double
 call double @reported(double %5, double %2, double 0.000000e+00, i1 zeroext false)
 fptrunc double %6 to float
 ret float %7
}
define float @__coroscope.pow.f32(float %0, float %1) {
 fpext float %0 to double
 fpext float %1 to double
 call double @quiet_pow(double %3, double %4)
 fptrunc double %5 to float
 ret float %6
}
define internal double @quiet_pow(double %0, double %1) {
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 fcmp oeq double %1, 0.000000e+00
 fcmp oeq double %0, 1.000000e+00
 or i1 %10, %9
 br i1 %11, label %66, label %12
12:
 fcmp uno double %0, %1
 br i1 %13, label %14, label %16
14:
 fadd double %0, %1
 br label %66
16:
 call double @llvm.trunc.f64(double %1)
 fcmp une double %1, %17
 fmul double %1, 5.000000e-01
 call double @llvm.trunc.f64(double %19)
 fcmp oeq double %19, %20
 or i1 %18, %21
 fneg double %0
 bitcast double %23 to i64
 add i64 %24, -1
 icmp ult i64 %25, 9218868437227405311
 and i1 %18, %26
 br i1 %27, label %28, label %30
28:
 call double @llvm.sqrt.f64(double %0)
 br label %66
30:
 call double @llvm.fabs.f64(double %0)
 fcmp oeq double %31, 1.000000e+00
 br i1 %32, label %62, label %33
33:
 fcmp oeq double %0, 0.000000e+00
 fcmp oeq double %31, 0x7FF0000000000000
 or i1 %34, %35
 br i1 %36, label %37, label %41
37:
 fcmp ule double %1, 0.000000e+00
 xor i1 %34, %38
 select i1 %39, double 0.000000e+00, double 0x7FF0000000000000
 br label %62
41:
 fcmp oeq double %1, %17
 br i1 %42, label %43, label %59
43:
 call double @llvm.fabs.f64(double %1)
 fcmp ole double %44, 3.200000e+01
 fcmp ogt double %31, 0x3E30000000000000
 and i1 %46, %45
 fcmp olt double %31, 0x41B0000000000000
 and i1 %48, %47
 br i1 %49, label %50, label %59
50:
 store double %31, ptr %4
 getelementptr i8, ptr %4, i64 8
 store double 0.000000e+00, ptr %51
 fptoui double %44 to i32
 call void @wide_power(ptr sret({ double, double }) %3, ptr byval({ double, double }) %4, i32 %52)
 fcmp ogt double %1, 0.000000e+00
 br i1 %53, label %56, label %54
54:
 store double 1.000000e+00, ptr %6
 getelementptr i8, ptr %6, i64 8
 store double 0.000000e+00, ptr %55
 call void @wide_divide(ptr sret({ double, double }) %5, ptr byval({ double, double }) %6, ptr byval({ double, double }) %3)
 br label %56
56:
 phi ptr [ %5, %54 ], [ %3, %50 ]
 load double, ptr %57
 br label %62
59:
 store double %31, ptr %8
 getelementptr i8, ptr %8, i64 8
 store double 0.000000e+00, ptr %60
 call void @wide_log(ptr sret({ double, double }) %7, ptr byval({ double, double }) %8)
 call double @exp_of_product(ptr byval({ double, double }) %7, double %1)
 br label %62
62:
 phi double [ %61, %59 ], [ %40, %37 ], [ %58, %56 ], [ 1.000000e+00, %30 ]
 call double @llvm.copysign.f64(double %63, double %0)
 select i1 %22, double %63, double %64
 br label %66
66:
 phi double [ 1.000000e+00, %2 ], [ %15, %14 ], [ %65, %62 ], [ %29, %28 ]
 ret double %67
}
define double @pow(double %0, double %1) {
 call double @quiet_pow(double %0, double %1)
 fcmp une double %0, 0.000000e+00
 call double @reported(double %3, double %0, double %1, i1 zeroext %4)
 ret double %5
}
define float @powf(float %0, float %1) {
 fpext float %0 to double
 fpext float %1 to double
 call double @quiet_pow(double %3, double %4)
 fptrunc double %5 to float
 fpext float %6 to double
 fcmp une float %0, 0.000000e+00
 call double @reported(double %7, double %3, double %4, i1 zeroext %8)
 fptrunc double %9 to float
 ret float %10
}
define float @__coroscope.cbrt.f32(float %0) {
 fpext float %0 to double
 call double @quiet_cbrt(double %2)
 fptrunc double %3 to float
 ret float %4
}
define internal double @quiet_cbrt(double %0) {
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 fcmp oeq double %0, 0.000000e+00
 br i1 %6, label %15, label %7
7:
 call double @llvm.fabs.f64(double %0)
 fcmp ueq double %8, 0x7FF0000000000000
 br i1 %9, label %15, label %10
10:
 store double %8, ptr %5
 getelementptr i8, ptr %5, i64 8
 store double 0.000000e+00, ptr %11
 call void @wide_log(ptr sret({ double, double }) %4, ptr byval({ double, double }) %5)
 store double 3.000000e+00, ptr %2
 getelementptr i8, ptr %2, i64 8
 store double 0.000000e+00, ptr %12
 call void @wide_divide(ptr sret({ double, double }) %3, ptr byval({ double, double }) %4, ptr byval({ double, double }) %2)
 call double @exp_of_product(ptr byval({ double, double }) %3, double 1.000000e+00)
 call double @llvm.copysign.f64(double %13, double %0)
 br label %15
15:
 phi double [ %14, %10 ], [ %0, %7 ], [ %0, %1 ]
 ret double %16
}
define double @cbrt(double %0) {
 call double @quiet_cbrt(double %0)
 call double @reported(double %2, double %0, double 0.000000e+00, i1 zeroext false)
 ret double %3
}
define float @cbrtf(float %0) {
 fpext float %0 to double
 call double @quiet_cbrt(double %2)
 fptrunc double %3 to float
 fpext float %4 to double
 call double @reported(double %5, double %2, double 0.000000e+00, i1 zeroext false)
 fptrunc double %6 to float
 ret float %7
}
define float @__coroscope.hypot.f32(float %0, float %1) {
 fpext float %0 to double
 fpext float %1 to double
 call double @quiet_hypot(double %3, double %4)
 fptrunc double %5 to float
 ret float %6
}
define internal double @quiet_hypot(double %0, double %1) {
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca i32, align 4
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 call double @llvm.fabs.f64(double %0)
 call double @llvm.fabs.f64(double %1)
 fcmp one double %12, 0x7FF0000000000000
 fcmp one double %13, 0x7FF0000000000000
 and i1 %14, %15
 br i1 %16, label %23, label %17
17:
 fcmp oeq double %12, 0x7FF0000000000000
 fcmp oeq double %13, 0x7FF0000000000000
 or i1 %18, %19
 fadd double %12, %13
 select i1 %20, double 0x7FF0000000000000, double %21
 br label %40
23:
 fcmp ogt double %12, %13
 select i1 %24, double %12, double %13
 call double @frexp(double %25, ptr %7)
 load i32, ptr %7
 sub i32 0, %27
 call double @scaled(double %12, i32 %28)
 load i32, ptr %7
 sub i32 0, %30
 call double @scaled(double %13, i32 %31)
 store double %29, ptr %6
 getelementptr i8, ptr %6, i64 8
 store double 0.000000e+00, ptr %33
 store double %29, ptr %5
 getelementptr i8, ptr %5, i64 8
 store double 0.000000e+00, ptr %34
 call void @wide_multiply(ptr sret({ double, double }) %10, ptr byval({ double, double }) %6, ptr byval({ double, double }) %5)
 store double %32, ptr %4
 getelementptr i8, ptr %4, i64 8
 store double 0.000000e+00, ptr %35
 store double %32, ptr %3
 getelementptr i8, ptr %3, i64 8
 store double 0.000000e+00, ptr %36
 call void @wide_multiply(ptr sret({ double, double }) %11, ptr byval({ double, double }) %4, ptr byval({ double, double }) %3)
 call void @wide_add(ptr sret({ double, double }) %9, ptr byval({ double, double }) %10, ptr byval({ double, double }) %11)
 call void @wide_sqrt(ptr sret({ double, double }) %8, ptr byval({ double, double }) %9)
 load double, ptr %8
 load i32, ptr %7
 call double @scaled(double %37, i32 %38)
 br label %40
40:
 phi double [ %39, %23 ], [ %22, %17 ]
 ret double %41
}
define double @hypot(double %0, double %1) {
 call double @quiet_hypot(double %0, double %1)
 call double @reported(double %3, double %0, double %1, i1 zeroext false)
 ret double %4
}
define float @hypotf(float %0, float %1) {
 fpext float %0 to double
 fpext float %1 to double
 call double @quiet_hypot(double %3, double %4)
 fptrunc double %5 to float
 fpext float %6 to double
 call double @reported(double %7, double %3, double %4, i1 zeroext false)
 fptrunc double %8 to float
 ret float %9
}
define float @__coroscope.sinh.f32(float %0) {
 fpext float %0 to double
 call double @quiet_sinh(double %2)
 fptrunc double %3 to float
 ret float %4
}
define internal double @quiet_sinh(double %0) {
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 call double @llvm.fabs.f64(double %0)
 fcmp olt double %7, 0x3C30000000000000
 br i1 %8, label %19, label %9
9:
 fcmp uge double %7, 4.000000e+01
 br i1 %10, label %11, label %14
11:
 call double @half_exp(double %7)
 call double @llvm.copysign.f64(double %12, double %0)
 br label %19
14:
 call void @wide_expm1(ptr sret({ double, double }) %3, double %7)
 store double 1.000000e+00, ptr %2
 getelementptr i8, ptr %2, i64 8
 store double 0.000000e+00, ptr %15
 call void @wide_add(ptr sret({ double, double }) %6, ptr byval({ double, double }) %3, ptr byval({ double, double }) %2)
 call void @wide_divide(ptr sret({ double, double }) %5, ptr byval({ double, double }) %3, ptr byval({ double, double }) %6)
 call void @wide_add(ptr sret({ double, double }) %4, ptr byval({ double, double }) %3, ptr byval({ double, double }) %5)
 load double, ptr %4
 fmul double %16, 5.000000e-01
 call double @llvm.copysign.f64(double %17, double %0)
 br label %19
19:
 phi double [ %18, %14 ], [ %13, %11 ], [ %0, %1 ]
 ret double %20
}
define internal double @half_exp(double %0) {
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 fcmp olt double %0, 8.000000e+02
 br i1 %5, label %6, label %10
6:
 store double %0, ptr %3
 getelementptr i8, ptr %3, i64 8
 store double 0.000000e+00, ptr %7
 store double 0xBFE62E42FEFA39EF, ptr %2
 getelementptr i8, ptr %2, i64 8
 store double 0xBC7ABC9E3B39803F, ptr %8
 call void @wide_add(ptr sret({ double, double }) %4, ptr byval({ double, double }) %3, ptr byval({ double, double }) %2)
 call double @exp_of_product(ptr byval({ double, double }) %4, double 1.000000e+00)
 br label %12
10:
 fmul double %0, 0x7FF0000000000000
 br label %12
12:
 phi double [ %9, %6 ], [ %11, %10 ]
 ret double %13
}
define double @sinh(double %0) {
 call double @quiet_sinh(double %0)
 call double @reported(double %2, double %0, double 0.000000e+00, i1 zeroext false)
 ret double %3
}
define float @sinhf(float %0) {
 fpext float %0 to double
 call double @quiet_sinh(double %2)
 fptrunc double %3 to float
 fpext float %4 to double
 call double @reported(double %5, double %2, double 0.000000e+00, i1 zeroext false)
 fptrunc double %6 to float
 ret float %7
}
define float @__coroscope.cosh.f32(float %0) {
 fpext float %0 to double
 call double @quiet_cosh(double %2)
 fptrunc double %3 to float
 ret float %4
}
define internal double @quiet_cosh(double %0) {
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 call double @llvm.fabs.f64(double %0)
 fcmp uge double %8, 4.000000e+01
 br i1 %9, label %10, label %12
10:
 call double @half_exp(double %8)
 br label %17
12:
 call void @wide_expm1(ptr sret({ double, double }) %4, double %8)
 store double 1.000000e+00, ptr %2
 getelementptr i8, ptr %2, i64 8
 store double 0.000000e+00, ptr %13
 call void @wide_add(ptr sret({ double, double }) %3, ptr byval({ double, double }) %4, ptr byval({ double, double }) %2)
 store double 1.000000e+00, ptr %7
 getelementptr i8, ptr %7, i64 8
 store double 0.000000e+00, ptr %14
 call void @wide_divide(ptr sret({ double, double }) %6, ptr byval({ double, double }) %7, ptr byval({ double, double }) %3)
 call void @wide_add(ptr sret({ double, double }) %5, ptr byval({ double, double }) %3, ptr byval({ double, double }) %6)
 load double, ptr %5
 fmul double %15, 5.000000e-01
 br label %17
17:
 phi double [ %11, %10 ], [ %16, %12 ]
 ret double %18
}
define double @cosh(double %0) {
 call double @quiet_cosh(double %0)
 call double @reported(double %2, double %0, double 0.000000e+00, i1 zeroext false)
 ret double %3
}
define float @coshf(float %0) {
 fpext float %0 to double
 call double @quiet_cosh(double %2)
 fptrunc double %3 to float
 fpext float %4 to double
 call double @reported(double %5, double %2, double 0.000000e+00, i1 zeroext false)
 fptrunc double %6 to float
 ret float %7
}
define float @__coroscope.tanh.f32(float %0) {
 fpext float %0 to double
 call double @quiet_tanh(double %2)
 fptrunc double %3 to float
 ret float %4
}
define internal double @quiet_tanh(double %0) {
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 call double @llvm.fabs.f64(double %0)
 fcmp olt double %6, 0x3C30000000000000
 fcmp uno double %0, 0.000000e+00
 or i1 %8, %7
 br i1 %9, label %19, label %10
10:
 fcmp uge double %6, 4.000000e+01
 br i1 %11, label %12, label %14
12:
 call double @llvm.copysign.f64(double 1.000000e+00, double %0)
 br label %19
14:
 fmul double %6, 2.000000e+00
 call void @wide_expm1(ptr sret({ double, double }) %3, double %15)
 store double 2.000000e+00, ptr %2
 getelementptr i8, ptr %2, i64 8
 store double 0.000000e+00, ptr %16
 call void @wide_add(ptr sret({ double, double }) %5, ptr byval({ double, double }) %3, ptr byval({ double, double }) %2)
 call void @wide_divide(ptr sret({ double, double }) %4, ptr byval({ double, double }) %3, ptr byval({ double, double }) %5)
 load double, ptr %4
 call double @llvm.copysign.f64(double %17, double %0)
 br label %19
19:
 phi double [ %18, %14 ], [ %13, %12 ], [ %0, %1 ]
 ret double %20
}
define double @tanh(double %0) {
 call double @quiet_tanh(double %0)
 call double @reported(double %2, double %0, double 0.000000e+00, i1 zeroext false)
 ret double %3
}
define float @tanhf(float %0) {
 fpext float %0 to double
 call double @quiet_tanh(double %2)
 fptrunc double %3 to float
 fpext float %4 to double
 call double @reported(double %5, double %2, double 0.000000e+00, i1 zeroext false)
 fptrunc double %6 to float
 ret float %7
}
define float @__coroscope.asinh.f32(float %0) {
 fpext float %0 to double
 call double @llvm.fabs.f64(double %2)
 fcmp olt double %3, 0x3E30000000000000
 br i1 %4, label %9, label %5
5:
 call double @area(double %3, double 1.000000e+00)
 call double @llvm.copysign.f64(double %6, double %2)
 fptrunc double %7 to float
 br label %9
9:
 phi float [ %8, %5 ], [ %0, %1 ]
 ret float %10
}
define internal double @area(double %0, double %1) {
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 call double @llvm.fabs.f64(double %0)
 fcmp ueq double %15, 0x7FF0000000000000
 br i1 %16, label %28, label %17
17:
 fcmp ogt double %0, 0x43B0000000000000
 br i1 %18, label %19, label %22
19:
 store double %0, ptr %9
 getelementptr i8, ptr %9, i64 8
 store double 0.000000e+00, ptr %20
 call void @wide_log(ptr sret({ double, double }) %8, ptr byval({ double, double }) %9)
 call void @wide_add(ptr sret({ double, double }) %7, ptr byval({ double, double }) %8, ptr byval({ double, double }) @LN_2)
 load double, ptr %7
 br label %28
22:
 store double %0, ptr %6
 getelementptr i8, ptr %6, i64 8
 store double 0.000000e+00, ptr %23
 store double %0, ptr %5
 getelementptr i8, ptr %5, i64 8
 store double 0.000000e+00, ptr %24
 call void @wide_multiply(ptr sret({ double, double }) %14, ptr byval({ double, double }) %6, ptr byval({ double, double }) %5)
 store double %1, ptr %4
 getelementptr i8, ptr %4, i64 8
 store double 0.000000e+00, ptr %25
 call void @wide_add(ptr sret({ double, double }) %13, ptr byval({ double, double }) %14, ptr byval({ double, double }) %4)
 call void @wide_sqrt(ptr sret({ double, double }) %12, ptr byval({ double, double }) %13)
 store double %0, ptr %3
 getelementptr i8, ptr %3, i64 8
 store double 0.000000e+00, ptr %26
 call void @wide_add(ptr sret({ double, double }) %11, ptr byval({ double, double }) %12, ptr byval({ double, double }) %3)
 call void @wide_log(ptr sret({ double, double }) %10, ptr byval({ double, double }) %11)
 load double, ptr %10
 br label %28
28:
 phi double [ %21, %19 ], [ %27, %22 ], [ %0, %2 ]
 ret double %29
}
define double @asinh(double %0) {
 call double @llvm.fabs.f64(double %0)
 fcmp olt double %2, 0x3E30000000000000
 br i1 %3, label %7, label %4
4:
 call double @area(double %2, double 1.000000e+00)
 call double @llvm.copysign.f64(double %5, double %0)
 br label %7
7:
 phi double [ %6, %4 ], [ %0, %1 ]
 call double @reported(double %8, double %0, double 0.000000e+00, i1 zeroext false)
 ret double %9
}
define float @asinhf(float %0) {
 fpext float %0 to double
 call double @llvm.fabs.f64(double %2)
 fcmp olt double %3, 0x3E30000000000000
 br i1 %4, label %10, label %5
5:
 call double @area(double %3, double 1.000000e+00)
 call double @llvm.copysign.f64(double %6, double %2)
 fptrunc double %7 to float
 fpext float %8 to double
 br label %10
10:
 phi double [ %2, %1 ], [ %9, %5 ]
 call double @reported(double %11, double %2, double 0.000000e+00, i1 zeroext false)
 fptrunc double %12 to float
 ret float %13
}
define float @__coroscope.acosh.f32(float %0) {
 fpext float %0 to double
 fcmp olt float %0, 1.000000e+00
 br i1 %3, label %4, label %7
4:
 fadd double %2, -1.000000e+00
 call double @llvm.sqrt.f64(double %5)
 br label %9
7:
 call double @area(double %2, double -1.000000e+00)
 br label %9
9:
 phi double [ %6, %4 ], [ %8, %7 ]
 fptrunc double %10 to float
 ret float %11
}
define double @acosh(double %0) {
 fcmp olt double %0, 1.000000e+00
 br i1 %2, label %3, label %6
3:
 fadd double %0, -1.000000e+00
 call double @llvm.sqrt.f64(double %4)
 br label %8
6:
 call double @area(double %0, double -1.000000e+00)
 br label %8
8:
 phi double [ %5, %3 ], [ %7, %6 ]
 call double @reported(double %9, double %0, double 0.000000e+00, i1 zeroext false)
 ret double %10
}
define float @acoshf(float %0) {
 fpext float %0 to double
 fcmp olt float %0, 1.000000e+00
 br i1 %3, label %4, label %7
4:
 fadd double %2, -1.000000e+00
 call double @llvm.sqrt.f64(double %5)
 br label %9
7:
 call double @area(double %2, double -1.000000e+00)
 br label %9
9:
 phi double [ %6, %4 ], [ %8, %7 ]
 fptrunc double %10 to float
 fpext float %11 to double
 call double @reported(double %12, double %2, double 0.000000e+00, i1 zeroext false)
 fptrunc double %13 to float
 ret float %14
}
define float @__coroscope.atanh.f32(float %0) {
 fpext float %0 to double
 call double @quiet_atanh(double %2)
 fptrunc double %3 to float
 ret float %4
}
define internal double @quiet_atanh(double %0) {
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 call double @llvm.fabs.f64(double %0)
 fcmp olt double %10, 0x3E30000000000000
 br i1 %11, label %22, label %12
12:
 fcmp oeq double %0, 1.000000e+00
 br i1 %13, label %22, label %14
14:
 store double %0, ptr %5
 getelementptr i8, ptr %5, i64 8
 store double 0.000000e+00, ptr %15
 store double 1.000000e+00, ptr %4
 getelementptr i8, ptr %4, i64 8
 store double 0.000000e+00, ptr %16
 call void @wide_add(ptr sret({ double, double }) %7, ptr byval({ double, double }) %5, ptr byval({ double, double }) %4)
 fneg double %0
 store double %17, ptr %3
 getelementptr i8, ptr %3, i64 8
 store double 0.000000e+00, ptr %18
 store double 1.000000e+00, ptr %2
 getelementptr i8, ptr %2, i64 8
 store double 0.000000e+00, ptr %19
 call void @wide_add(ptr sret({ double, double }) %8, ptr byval({ double, double }) %3, ptr byval({ double, double }) %2)
 call void @wide_divide(ptr sret({ double, double }) %6, ptr byval({ double, double }) %7, ptr byval({ double, double }) %8)
 store double 2.000000e+00, ptr %9
 getelementptr i8, ptr %9, i64 8
 store double 0.000000e+00, ptr %20
 call double @log_to_base(ptr byval({ double, double }) %6, ptr byval({ double, double }) %9)
 br label %22
22:
 phi double [ %21, %14 ], [ %0, %1 ], [ 0x7FF0000000000000, %12 ]
 ret double %23
}
define double @atanh(double %0) {
 call double @quiet_atanh(double %0)
 call double @reported(double %2, double %0, double 0.000000e+00, i1 zeroext false)
 ret double %3
}
define float @atanhf(float %0) {
 fpext float %0 to double
 call double @quiet_atanh(double %2)
 fptrunc double %3 to float
 fpext float %4 to double
 call double @reported(double %5, double %2, double 0.000000e+00, i1 zeroext false)
 fptrunc double %6 to float
 ret float %7
}
define internal double @quiet_exp(double %0) {
 alloca { double, double }, align 8
 store double 1.000000e+00, ptr %2
 getelementptr i8, ptr %2, i64 8
 store double 0.000000e+00, ptr %3
 call double @exp_of_product(ptr byval({ double, double }) %2, double %0)
 ret double %4
}
define internal double @quiet_exp2(double %0) {
 call double @exp_of_product(ptr byval({ double, double }) @LN_2, double %0)
 ret double %2
}
define internal double @quiet_exp10(double %0) {
 call double @exp_of_product(ptr byval({ double, double }) @LN_10, double %0)
 ret double %2
}
define internal double @quiet_log(double %0) {
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 store double %0, ptr %2
 getelementptr i8, ptr %2, i64 8
 store double 0.000000e+00, ptr %4
 store double 1.000000e+00, ptr %3
 getelementptr i8, ptr %3, i64 8
 store double 0.000000e+00, ptr %5
 call double @log_to_base(ptr byval({ double, double }) %2, ptr byval({ double, double }) %3)
 ret double %6
}
define internal double @quiet_log2(double %0) {
 alloca { double, double }, align 8
 store double %0, ptr %2
 getelementptr i8, ptr %2, i64 8
 store double 0.000000e+00, ptr %3
 call double @log_to_base(ptr byval({ double, double }) %2, ptr byval({ double, double }) @LN_2)
 ret double %4
}
define internal double @quiet_log10(double %0) {
 alloca { double, double }, align 8
 fcmp olt double %0, 0.000000e+00
 br i1 %3, label %7, label %4
4:
 store double %0, ptr %2
 getelementptr i8, ptr %2, i64 8
 store double 0.000000e+00, ptr %5
 call double @log_to_base(ptr byval({ double, double }) %2, ptr byval({ double, double }) @LN_10)
 br label %7
7:
 phi double [ %6, %4 ], [ 0x7FF8000000000000, %1 ]
 ret double %8
}
define internal double @quiet_asinh(double %0) {
 call double @llvm.fabs.f64(double %0)
 fcmp olt double %2, 0x3E30000000000000
 br i1 %3, label %7, label %4
4:
 call double @area(double %2, double 1.000000e+00)
 call double @llvm.copysign.f64(double %5, double %0)
 br label %7
7:
 phi double [ %6, %4 ], [ %0, %1 ]
 ret double %8
}
define internal double @quiet_acosh(double %0) {
 fcmp olt double %0, 1.000000e+00
 br i1 %2, label %3, label %6
3:
 fadd double %0, -1.000000e+00
 call double @llvm.sqrt.f64(double %4)
 br label %8
6:
 call double @area(double %0, double -1.000000e+00)
 br label %8
8:
 phi double [ %5, %3 ], [ %7, %6 ]
 ret double %9
}
define internal void @drain_to_file(ptr %0, ptr %1, i64 %2) {
 load i32, ptr %0
 call void @__coroscope_write(i32 %4, ptr %1, i64 %2)
 ret void
}
declare void @__coroscope_write(i32, ptr, i64)
define internal void @flush(ptr %0) {
 getelementptr i8, ptr %0, i64 16
 load i64, ptr %2
 icmp eq i64 %3, 0
 br i1 %4, label %13, label %5
5:
 getelementptr i8, ptr %0, i64 32
 load ptr, ptr %6
 icmp eq ptr %7, null
 br i1 %8, label %13, label %9
9:
 getelementptr i8, ptr %0, i64 40
 load ptr, ptr %10
 load ptr, ptr %0
 call void %7(ptr %11, ptr %12, i64 %3)
 br label %13
13:
 store i64 0, ptr %2
 ret void
}
define internal void @put_bytes(ptr %0, ptr %1, i64 %2) {
 getelementptr i8, ptr %0, i64 24
 load i64, ptr %4
 add i64 %5, %2
 store i64 %6, ptr %4
 getelementptr i8, ptr %0, i64 32
 icmp eq i64 %2, 0
 br i1 %8, label %36, label %9
9:
 getelementptr i8, ptr %0, i64 16
 getelementptr i8, ptr %0, i64 8
 getelementptr i8, ptr %0, i64 40
 br label %13
13:
 phi i64 [ 0, %9 ], [ %34, %27 ]
 load i64, ptr %10
 load i64, ptr %11
 icmp eq i64 %15, %16
 br i1 %17, label %18, label %27
18:
 load ptr, ptr %7
 icmp eq ptr %19, null
 br i1 %20, label %36, label %21
21:
 icmp eq i64 %15, 0
 br i1 %22, label %26, label %23
23:
 load ptr, ptr %12
 load ptr, ptr %0
 call void %19(ptr %24, ptr %25, i64 %15)
 br label %26
26:
 store i64 0, ptr %10
 br label %27
27:
 phi i64 [ 0, %26 ], [ %15, %13 ]
 getelementptr i8, ptr %1, i64 %14
 load i8, ptr %29
 load ptr, ptr %0
 add i64 %28, 1
 store i64 %32, ptr %10
 getelementptr i8, ptr %31, i64 %28
 store i8 %30, ptr %33
 add i64 %14, 1
 icmp eq i64 %34, %2
 br i1 %35, label %36, label %13
36:
 ret void
}
define internal void @put_repeated(ptr %0, i8 signext %1, i64 %2) {
 alloca i8, align 1
 store i8 %1, ptr %4
 icmp sgt i64 %2, 0
 br i1 %5, label %6, label %10
6:
 phi i64 [ %8, %6 ], [ %2, %3 ]
 add i64 %7, -1
 call void @put_bytes(ptr %0, ptr %4, i64 1)
 icmp ugt i64 %7, 1
 br i1 %9, label %6, label %10
10:
 ret void
}
define internal i64 @begin_field(ptr %0, ptr %1, ptr %2, i64 %3) {
 call i64 @strlen(ptr %2)
 load i32, ptr %1
 sext i32 %6 to i64
 add i64 %5, %3
 sub i64 %7, %8
 getelementptr i8, ptr %1, i64 11
 load i8, ptr %10
 trunc i8 %11 to i1
 br i1 %12, label %13, label %14
13:
 call void @put_bytes(ptr %0, ptr %2, i64 %5)
 br label %40
14:
 getelementptr i8, ptr %1, i64 13
 load i8, ptr %15
 trunc i8 %16 to i1
 select i1 %17, i64 %5, i64 0
 icmp eq i64 %18, 3
 br i1 %19, label %20, label %25
20:
 getelementptr i8, ptr %1, i64 14
 load i8, ptr %21, align 2
 trunc i8 %22 to i1
 select i1 %23, i64 3, i64 1
 br label %25
25:
 phi i64 [ %24, %20 ], [ %18, %14 ]
 call void @put_bytes(ptr %0, ptr %2, i64 %26)
 load i8, ptr %15
 trunc i8 %27 to i1
 br i1 %28, label %29, label %33
29:
 getelementptr i8, ptr %1, i64 14
 load i8, ptr %30, align 2
 trunc i8 %31 to i1
 br i1 %32, label %36, label %33
33:
 getelementptr i8, ptr %1, i64 10
 load i8, ptr %34, align 2
 br label %36
36:
 phi i8 [ %35, %33 ], [ 48, %29 ]
 call void @put_repeated(ptr %0, i8 signext %37, i64 %9)
 getelementptr i8, ptr %2, i64 %26
 sub i64 %5, %26
 call void @put_bytes(ptr %0, ptr %38, i64 %39)
 br label %40
40:
 phi i64 [ %9, %13 ], [ 0, %36 ]
 ret i64 %41
}
define internal void @put_text(ptr %0, ptr %1, ptr %2, i64 %3) {
 call i64 @begin_field(ptr %0, ptr %1, ptr @.str.17, i64 %3)
 call void @put_bytes(ptr %0, ptr %2, i64 %3)
 getelementptr i8, ptr %1, i64 10
 load i8, ptr %6, align 2
 call void @put_repeated(ptr %0, i8 signext %7, i64 %5)
 ret void
}
define internal void @put_integer(ptr %0, ptr %1, i64 %2, i1 zeroext %3) {
 alloca [64 x i8], align 16
 alloca [4 x i8], align 4
 getelementptr i8, ptr %5, i64 64
 store i32 0, ptr %6
 getelementptr i8, ptr %1, i64 8
 load i8, ptr %8, align 4
 switch i8 %9, label %11 [
 i8 120, label %13
 i8 111, label %12
 i8 98, label %10
 ]
10:
 br label %13
11:
 br label %13
12:
 br label %13
13:
 phi i64 [ 0, %4 ], [ 0, %11 ], [ 1, %12 ], [ 0, %10 ]
 phi i32 [ 16, %4 ], [ 10, %11 ], [ 8, %12 ], [ 2, %10 ]
 icmp eq i64 %2, 0
 br i1 %16, label %20, label %17
17:
 zext i32 %15 to i64
 getelementptr i8, ptr %1, i64 15
 br label %32
20:
 phi ptr [ %7, %13 ], [ %51, %49 ]
 getelementptr i8, ptr %1, i64 4
 load i32, ptr %22
 icmp slt i32 %23, 0
 select i1 %24, i32 1, i32 %23
 zext i32 %25 to i64
 ptrtoint ptr %7 to i64
 ptrtoint ptr %21 to i64
 sub i64 %27, %28
 sub i64 %26, %29
 icmp slt i64 %30, 1
 br i1 %31, label %53, label %58
32:
 phi ptr [ %7, %17 ], [ %51, %49 ]
 phi i64 [ %2, %17 ], [ %36, %49 ]
 freeze i64 %34
 udiv i64 %35, %18
 mul i64 %36, %18
 sub i64 %35, %37
 trunc i64 %38 to i8
 icmp ult i64 %38, 10
 br i1 %40, label %41, label %43
41:
 or i8 %39, 48
 br label %49
43:
 load i8, ptr %19
 trunc i8 %44 to i1
 select i1 %45, i8 65, i8 97
 add i8 %39, -10
 add i8 %47, %46
 br label %49
49:
 phi i8 [ %42, %41 ], [ %48, %43 ]
 getelementptr i8, ptr %33, i64 -1
 store i8 %50, ptr %51
 icmp ult i64 %34, %18
 br i1 %52, label %20, label %32
53:
 getelementptr i8, ptr %1, i64 12
 load i8, ptr %54, align 4
 zext i8 %55 to i64
 and i64 %14, %56
 br label %58
58:
 phi i64 [ %57, %53 ], [ %30, %20 ]
 br i1 %3, label %63, label %60
60:
 getelementptr i8, ptr %1, i64 9
 load i8, ptr %61
 br label %63
63:
 phi i8 [ %62, %60 ], [ 45, %58 ]
 store i8 %64, ptr %6, align 4
 getelementptr i8, ptr %1, i64 12
 load i8, ptr %65, align 4
 trunc i8 %66 to i1
 icmp ne i64 %2, 0
 and i1 %68, %67
 br i1 %69, label %70, label %82
70:
 switch i32 %15, label %82 [
 i32 16, label %71
 i32 2, label %71
 ]
71:
 icmp eq i8 %64, 0
 getelementptr i8, ptr %6, i64 1
 select i1 %72, ptr %6, ptr %73
 store i8 48, ptr %74
 getelementptr i8, ptr %1, i64 15
 load i8, ptr %75
 trunc i8 %76 to i1
 add i8 %9, -32
 select i1 %77, i8 %78, i8 %9
 getelementptr i8, ptr %6, i64 2
 select i1 %72, ptr %73, ptr %80
 store i8 %79, ptr %81
 br label %82
82:
 add i64 %59, %29
 call i64 @begin_field(ptr %0, ptr %1, ptr %6, i64 %83)
 call void @put_repeated(ptr %0, i8 signext 48, i64 %59)
 call void @put_bytes(ptr %0, ptr %21, i64 %29)
 getelementptr i8, ptr %1, i64 10
 load i8, ptr %85, align 2
 call void @put_repeated(ptr %0, i8 signext %86, i64 %84)
 ret void
}
define internal void @put_float(ptr %0, ptr %1, double %2) {
 alloca [88 x i32], align 16
 alloca { ptr, i64, i64, i64, ptr, ptr }, align 8
 alloca { i32, i32, i8, i8, i8, i8, i8, i8, i8, i8 }, align 4
 alloca [4 x i8], align 1
 alloca { i32, i32, [792 x i8] }, align 4
 bitcast double %2 to i64
 and i64 %9, 4503599627370495
 lshr i64 %9, 52
 trunc i64 %11 to i32
 and i32 %12, 2047
 call i32 @llvm.umax.i32(i32 %13, i32 1)
 add i32 %14, -1023
 icmp sgt i64 %9, -1
 br i1 %16, label %17, label %20
17:
 getelementptr i8, ptr %1, i64 9
 load i8, ptr %18
 br label %20
20:
 phi i8 [ %19, %17 ], [ 45, %3 ]
 store i8 %21, ptr %7
 br label %22
22:
 phi i64 [ 1, %20 ], [ %25, %22 ]
 getelementptr i8, ptr %7, i64 %23
 store i8 0, ptr %24
 add i64 %23, 1
 icmp eq i64 %25, 4
 br i1 %26, label %27, label %22
27:
 switch i32 %13, label %40 [
 i32 2047, label %28
 i32 0, label %42
 ]
28:
 call i64 @begin_field(ptr %0, ptr %1, ptr %7, i64 3)
 icmp eq i64 %10, 0
 select i1 %30, i64 0, i64 6
 getelementptr i8, ptr %1, i64 15
 load i8, ptr %32
 mul i8 %33, 3
 zext i8 %34 to i64
 getelementptr i8, ptr @.str.18, i64 %31
 getelementptr i8, ptr %36, i64 %35
 call void @put_bytes(ptr %0, ptr %37, i64 3)
 getelementptr i8, ptr %1, i64 10
 load i8, ptr %38, align 2
 call void @put_repeated(ptr %0, i8 signext %39, i64 %29)
 br label %278
40:
 or i64 %10, 4503599627370496
 br label %42
42:
 phi i64 [ %41, %40 ], [ %10, %27 ]
 getelementptr i8, ptr %1, i64 8
 load i8, ptr %44, align 4
 icmp eq i8 %45, 97
 br i1 %46, label %47, label %117
47:
 icmp ne i8 %21, 0
 zext i1 %48 to i64
 getelementptr i8, ptr %7, i64 %49
 getelementptr i8, ptr %1, i64 15
 load i8, ptr %51
 trunc i8 %52 to i1
 select i1 %53, i16 22576, i16 30768
 store i16 %54, ptr %50, align 1
 getelementptr i8, ptr %1, i64 4
 load i32, ptr %55
 icmp ult i32 %56, 13
 br i1 %57, label %58, label %71
58:
 shl i32 %56, 2
 sub i32 52, %59
 zext i32 %60 to i64
 shl i64 1, %61
 lshr i64 %62, 1
 add i64 %63, %43
 xor i64 %43, -1
 lshr i64 %65, %61
 and i64 %66, 1
 sub i64 %64, %67
 sub i64 0, %62
 and i64 %68, %69
 br label %71
71:
 phi i64 [ %70, %58 ], [ %43, %47 ]
 getelementptr i8, ptr %8, i64 8
 store ptr %73, ptr %5
 getelementptr i8, ptr %5, i64 8
 store i32 14, ptr %8
 store i64 14, ptr %74
 getelementptr i8, ptr %5, i64 16
 store i64 0, ptr %75
 getelementptr i8, ptr %5, i64 24
 store i64 0, ptr %76
 getelementptr i8, ptr %5, i64 32
 store ptr null, ptr %77
 getelementptr i8, ptr %5, i64 40
 store ptr null, ptr %78
 store i32 0, ptr %6
 getelementptr i8, ptr %6, i64 4
 store i32 14, ptr %79
 getelementptr i8, ptr %6, i64 8
 store i8 120, ptr %80, align 4
 getelementptr i8, ptr %6, i64 9
 store i8 0, ptr %81
 getelementptr i8, ptr %6, i64 10
 store i8 0, ptr %82, align 2
 getelementptr i8, ptr %6, i64 11
 store i8 0, ptr %83
 getelementptr i8, ptr %6, i64 12
 store i8 0, ptr %84, align 4
 getelementptr i8, ptr %6, i64 13
 store i8 0, ptr %85
 getelementptr i8, ptr %6, i64 14
 store i8 0, ptr %86, align 2
 getelementptr i8, ptr %6, i64 15
 store i8 %52, ptr %87
 call void @put_integer(ptr %5, ptr %6, i64 %72, i1 zeroext false)
 load i32, ptr %8
 icmp eq i32 %88, 0
 br i1 %89, label %107, label %90
90:
 sext i32 %88 to i64
 getelementptr i8, ptr %8, i64 %91
 getelementptr i8, ptr %92, i64 7
 load i8, ptr %93
 icmp eq i8 %94, 48
 br i1 %95, label %101, label %107
96:
 getelementptr i8, ptr %8, i64 %103
 getelementptr i8, ptr %97, i64 7
 load i8, ptr %98
 icmp eq i8 %99, 48
 br i1 %100, label %101, label %107
101:
 phi i64 [ %103, %96 ], [ %91, %90 ]
 add i64 %102, -1
 trunc i64 %103 to i32
 store i32 %104, ptr %8
 icmp eq i64 %103, 0
 br i1 %105, label %106, label %96
106:
 br label %107
107:
 phi i32 [ 0, %71 ], [ 0, %106 ], [ %88, %90 ], [ %104, %96 ]
 load i32, ptr %55
 icmp sgt i32 %108, 0
 sext i1 %110 to i32
 add i32 %108, %111
 icmp slt i32 %109, 0
 select i1 %113, i32 %112, i32 %109
 icmp eq i64 %43, 0
 select i1 %115, i32 0, i32 %15
 call void @put_number(ptr %0, ptr %1, ptr %7, ptr %8, i32 %114, i8 signext 112, i32 %116)
 br label %277
117:
 store i32 0, ptr %8
 getelementptr i8, ptr %8, i64 4
 store i32 1, ptr %118
 icmp eq i64 %43, 0
 br i1 %119, label %243, label %120
120:
 add i32 %14, -1075
 and i64 %43, 1
 icmp eq i64 %122, 0
 br i1 %123, label %124, label %131
124:
 phi i64 [ %128, %124 ], [ %43, %120 ]
 phi i32 [ %127, %124 ], [ %121, %120 ]
 add i32 %126, 1
 lshr i64 %125, 1
 and i64 %125, 2
 icmp eq i64 %129, 0
 br i1 %130, label %124, label %131
131:
 phi i64 [ %43, %120 ], [ %128, %124 ]
 phi i32 [ %121, %120 ], [ %127, %124 ]
 br label %134
134:
 phi i64 [ 0, %131 ], [ %142, %134 ]
 phi i64 [ %132, %131 ], [ %138, %134 ]
 freeze i64 %136
 udiv i64 %137, 1000000000
 mul i64 %138, 1000000000
 sub i64 %137, %139
 trunc i64 %140 to i32
 add i64 %135, 1
 getelementptr i32, ptr %4, i64 %135
 store i32 %141, ptr %143
 icmp ult i64 %136, 1000000000
 br i1 %144, label %145, label %134
145:
 trunc i64 %142 to i32
 icmp eq i32 %133, 0
 br i1 %147, label %159, label %148
148:
 call i32 @llvm.abs.i32(i32 %133, i1 true)
 icmp slt i32 %133, 0
 select i1 %150, i64 5, i64 2
 br label %152
152:
 phi i32 [ %149, %148 ], [ %171, %196 ]
 phi i32 [ %146, %148 ], [ %197, %196 ]
 br label %167
155:
 icmp eq i32 %197, 0
 br i1 %156, label %157, label %159
157:
 call i32 @llvm.smin.i32(i32 %133, i32 0)
 store i32 %158, ptr %118
 br label %240
159:
 phi i32 [ %197, %155 ], [ %146, %145 ]
 getelementptr i8, ptr %8, i64 8
 sext i32 %160 to i64
 br label %201
163:
 icmp sgt i32 %154, 0
 br i1 %164, label %165, label %196
165:
 zext i32 %154 to i64
 br label %177
167:
 phi i64 [ 1, %152 ], [ %170, %167 ]
 phi i32 [ %153, %152 ], [ %171, %167 ]
 mul i64 %168, %151
 add i32 %169, -1
 icmp ne i32 %171, 0
 icmp ult i64 %170, 200000000
 select i1 %172, i1 %173, i1 false
 br i1 %174, label %167, label %163
175:
 icmp ult i64 %184, 1000000000
 br i1 %176, label %196, label %192
177:
 phi i64 [ 0, %165 ], [ %190, %177 ]
 phi i64 [ 0, %165 ], [ %186, %177 ]
 getelementptr i32, ptr %4, i64 %178
 load i32, ptr %180
 zext i32 %181 to i64
 mul i64 %170, %182
 add i64 %183, %179
 freeze i64 %184
 udiv i64 %185, 1000000000
 mul i64 %186, 1000000000
 sub i64 %185, %187
 trunc i64 %188 to i32
 store i32 %189, ptr %180
 add i64 %178, 1
 icmp eq i64 %190, %166
 br i1 %191, label %175, label %177
192:
 trunc i64 %186 to i32
 add i32 %154, 1
 getelementptr i32, ptr %4, i64 %166
 store i32 %193, ptr %195
 br label %196
196:
 phi i32 [ %194, %192 ], [ %154, %175 ], [ %154, %163 ]
 icmp eq i32 %171, 0
 br i1 %198, label %155, label %152
199:
 icmp eq i64 %203, 0
 br i1 %200, label %223, label %201
201:
 phi i64 [ %162, %159 ], [ %203, %199 ]
 add i64 %202, -1
 getelementptr i32, ptr %4, i64 %203
 load i32, ptr %204
 br label %206
206:
 phi i32 [ 100000000, %201 ], [ %221, %220 ]
 udiv i32 %205, %207
 urem i32 %208, 10
 icmp eq i32 %209, 0
 load i32, ptr %8
 icmp eq i32 %211, 0
 select i1 %210, i1 %212, i1 false
 br i1 %213, label %220, label %214
214:
 trunc i32 %209 to i8
 or i8 %215, 48
 add i32 %211, 1
 store i32 %217, ptr %8
 sext i32 %211 to i64
 getelementptr i8, ptr %161, i64 %218
 store i8 %216, ptr %219
 br label %220
220:
 udiv i32 %207, 10
 icmp ult i32 %207, 10
 br i1 %222, label %199, label %206
223:
 load i32, ptr %8
 call i32 @llvm.smin.i32(i32 %133, i32 0)
 add i32 %224, %225
 store i32 %226, ptr %118
 icmp eq i32 %224, 0
 br i1 %227, label %240, label %228
228:
 sext i32 %224 to i64
 br label %230
230:
 phi i64 [ %229, %228 ], [ %237, %236 ]
 getelementptr i8, ptr %8, i64 %231
 getelementptr i8, ptr %232, i64 7
 load i8, ptr %233
 icmp eq i8 %234, 48
 br i1 %235, label %236, label %240
236:
 add i64 %231, -1
 trunc i64 %237 to i32
 store i32 %238, ptr %8
 icmp eq i64 %237, 0
 br i1 %239, label %240, label %230
240:
 phi i32 [ %158, %157 ], [ %226, %223 ], [ %226, %230 ], [ %226, %236 ]
 sext i32 %241 to i64
 br label %243
243:
 phi i64 [ 1, %117 ], [ %242, %240 ]
 getelementptr i8, ptr %1, i64 4
 load i32, ptr %245
 icmp slt i32 %246, 0
 select i1 %247, i32 6, i32 %246
 icmp eq i8 %45, 103
 br i1 %249, label %250, label %265
250:
 call i32 @llvm.umax.i32(i32 %248, i32 1)
 zext i32 %251 to i64
 call void @round_to(ptr %8, i64 %252)
 load i32, ptr %118
 icmp slt i32 %253, -3
 icmp sgt i32 %253, %251
 or i1 %254, %255
 getelementptr i8, ptr %1, i64 12
 load i8, ptr %257, align 4
 trunc i8 %258 to i1
 load i32, ptr %8
 select i1 %259, i32 %251, i32 %260
 select i1 %256, i32 1, i32 %253
 sub i32 %261, %262
 call i32 @llvm.smax.i32(i32 %263, i32 0)
 br label %271
265:
 icmp eq i8 %45, 101
 zext i32 %248 to i64
 select i1 %266, i64 1, i64 %244
 add i64 %268, %267
 call void @round_to(ptr %8, i64 %269)
 load i32, ptr %118
 br label %271
271:
 phi i32 [ %253, %250 ], [ %270, %265 ]
 phi i32 [ %264, %250 ], [ %248, %265 ]
 phi i1 [ %256, %250 ], [ %266, %265 ]
 select i1 %274, i8 101, i8 0
 add i32 %272, -1
 call void @put_number(ptr %0, ptr %1, ptr %7, ptr %8, i32 %273, i8 signext %275, i32 %276)
 br label %277
277:
 br label %278
278:
 ret void
}
define internal void @put_number(ptr %0, ptr %1, ptr %2, ptr %3, i32 %4, i8 signext %5, i32 %6) {
 alloca [8 x i8], align 1
 alloca { ptr, i64, i64, i64, ptr, ptr }, align 8
 alloca { i32, i32, i8, i8, i8, i8, i8, i8, i8, i8 }, align 4
 store ptr %8, ptr %9
 getelementptr i8, ptr %9, i64 8
 store i64 8, ptr %11
 getelementptr i8, ptr %9, i64 16
 store i64 0, ptr %12
 getelementptr i8, ptr %9, i64 24
 store i64 0, ptr %13
 getelementptr i8, ptr %9, i64 32
 store ptr null, ptr %14
 getelementptr i8, ptr %9, i64 40
 store ptr null, ptr %15
 icmp eq i8 %5, 0
 br i1 %16, label %37, label %17
17:
 getelementptr i8, ptr %1, i64 15
 load i8, ptr %18
 trunc i8 %19 to i1
 add i8 %5, -32
 select i1 %20, i8 %21, i8 %5
 call void @put_repeated(ptr %9, i8 signext %22, i64 1)
 store i32 0, ptr %10
 getelementptr i8, ptr %10, i64 4
 icmp eq i8 %5, 101
 select i1 %24, i32 2, i32 1
 store i32 %25, ptr %23
 getelementptr i8, ptr %10, i64 8
 store i8 100, ptr %26, align 4
 getelementptr i8, ptr %10, i64 9
 store i8 43, ptr %27
 getelementptr i8, ptr %10, i64 10
 store i8 0, ptr %28, align 2
 getelementptr i8, ptr %10, i64 11
 store i8 0, ptr %29
 getelementptr i8, ptr %10, i64 12
 store i8 0, ptr %30, align 4
 getelementptr i8, ptr %10, i64 13
 store i8 0, ptr %31
 getelementptr i8, ptr %10, i64 14
 store i8 0, ptr %32, align 2
 getelementptr i8, ptr %10, i64 15
 store i8 0, ptr %33
 icmp slt i32 %6, 0
 call i32 @llvm.abs.i32(i32 %6, i1 true)
 zext i32 %35 to i64
 call void @put_integer(ptr %9, ptr %10, i64 %36, i1 zeroext %34)
 br label %40
37:
 getelementptr i8, ptr %3, i64 4
 load i32, ptr %38
 br label %40
40:
 phi i32 [ %39, %37 ], [ 1, %17 ]
 call i32 @llvm.smax.i32(i32 %41, i32 1)
 icmp eq i32 %4, 0
 br i1 %43, label %44, label %48
44:
 getelementptr i8, ptr %1, i64 12
 load i8, ptr %45, align 4
 zext i8 %46 to i64
 br label %48
48:
 phi i64 [ 1, %40 ], [ %47, %44 ]
 zext i32 %42 to i64
 sext i32 %4 to i64
 load i64, ptr %12
 add i64 %50, %51
 add i64 %53, %49
 add i64 %54, %52
 call i64 @begin_field(ptr %0, ptr %1, ptr %2, i64 %55)
 sub i32 0, %42
 icmp sgt i32 %4, %57
 br i1 %58, label %59, label %63
59:
 sext i32 %41 to i64
 getelementptr i8, ptr %3, i64 8
 sext i32 %57 to i64
 br label %67
63:
 load i64, ptr %12
 call void @put_bytes(ptr %0, ptr %8, i64 %64)
 getelementptr i8, ptr %1, i64 10
 load i8, ptr %65, align 2
 call void @put_repeated(ptr %0, i8 signext %66, i64 %56)
 ret void
67:
 phi i64 [ %62, %59 ], [ %78, %77 ]
 add i64 %68, %60
 load i32, ptr %3
 sext i32 %70 to i64
 icmp ult i64 %69, %71
 getelementptr i8, ptr %61, i64 %69
 select i1 %72, ptr %73, ptr @.str.3.19
 call void @put_bytes(ptr %0, ptr %74, i64 1)
 icmp eq i64 %68, -1
 br i1 %75, label %76, label %77
76:
 call void @put_bytes(ptr %0, ptr @.str.4.20, i64 %49)
 br label %77
77:
 add i64 %68, 1
 trunc i64 %78 to i32
 icmp eq i32 %4, %79
 br i1 %80, label %63, label %67
}
define internal void @round_to(ptr %0, i64 %1) {
 load i32, ptr %0
 sext i32 %3 to i64
 icmp slt i64 %1, %4
 br i1 %5, label %6, label %64
6:
 getelementptr i8, ptr %0, i64 8
 icmp sgt i64 %1, -1
 br i1 %8, label %9, label %24
9:
 getelementptr i8, ptr %7, i64 %1
 load i8, ptr %10
 icmp eq i8 %11, 53
 add i64 %1, 1
 icmp eq i64 %13, %4
 select i1 %12, i1 %14, i1 false
 br i1 %15, label %16, label %25
16:
 icmp eq i64 %1, 0
 br i1 %17, label %24, label %18
18:
 getelementptr i8, ptr %10, i64 -1
 load i8, ptr %19
 and i8 %20, 1
 icmp eq i8 %21, 0
 trunc i64 %1 to i32
 store i32 %23, ptr %0
 br i1 %22, label %32, label %30
24:
 store i32 0, ptr %0
 br label %64
25:
 icmp slt i8 %11, 53
 trunc i64 %1 to i32
 store i32 %27, ptr %0
 icmp eq i64 %1, 0
 br i1 %26, label %31, label %29
29:
 br i1 %28, label %60, label %30
30:
 br label %43
31:
 br i1 %28, label %64, label %32
32:
 br label %33
33:
 phi i64 [ %40, %39 ], [ %1, %32 ]
 getelementptr i8, ptr %0, i64 %34
 getelementptr i8, ptr %35, i64 7
 load i8, ptr %36
 icmp eq i8 %37, 48
 br i1 %38, label %39, label %64
39:
 add i64 %34, -1
 trunc i64 %40 to i32
 store i32 %41, ptr %0
 icmp eq i64 %40, 0
 br i1 %42, label %64, label %33
43:
 phi i64 [ %50, %49 ], [ %1, %30 ]
 getelementptr i8, ptr %7, i64 %44
 getelementptr i8, ptr %45, i64 -1
 load i8, ptr %46
 icmp eq i8 %47, 57
 br i1 %48, label %49, label %53
49:
 add i64 %44, -1
 trunc i64 %50 to i32
 store i32 %51, ptr %0
 icmp eq i64 %50, 0
 br i1 %52, label %60, label %43
53:
 shl i64 %44, 32
 ashr i64 %54, 32
 getelementptr i8, ptr %7, i64 %55
 getelementptr i8, ptr %56, i64 -1
 load i8, ptr %57
 add i8 %58, 1
 store i8 %59, ptr %57
 br label %64
60:
 store i32 1, ptr %0
 store i8 49, ptr %7, align 4
 getelementptr i8, ptr %0, i64 4
 load i32, ptr %61
 add i32 %62, 1
 store i32 %63, ptr %61
 br label %64
64:
 ret void
}
define i64 @_ZNKSt8__detail20_Prime_rehash_policy11_M_next_bktEm(ptr %0, i64 %1) {
 icmp eq i64 %1, 0
 br i1 %3, label %30, label %4
4:
 or i64 %1, 1
 icmp ugt i64 %1, 101473717
 br i1 %6, label %20, label %7
7:
 br label %8
8:
 phi i64 [ 101473717, %7 ], [ %16, %12 ]
 phi i64 [ 207, %7 ], [ %13, %12 ]
 icmp eq i64 %10, 0
 br i1 %11, label %18, label %12
12:
 add i64 %10, -1
 getelementptr i32, ptr @BUCKET_COUNTS, i64 %13
 load i32, ptr %14
 zext i32 %15 to i64
 icmp ugt i64 %1, %16
 br i1 %17, label %19, label %8
18:
 br label %20
19:
 br label %20
20:
 phi i64 [ %9, %18 ], [ %9, %19 ], [ %5, %4 ]
 uitofp i64 %21 to double
 load float, ptr %0, align 8
 fpext float %23 to double
 fmul double %22, %24
 fcmp olt double %25, 0x43F0000000000000
 fptoui double %25 to i64
 select i1 %26, i64 %27, i64 -1
 getelementptr i8, ptr %0, i64 8
 store i64 %28, ptr %29
 br label %30
30:
 phi i64 [ %21, %20 ], [ 1, %2 ]
 ret i64 %31
}
define void @_ZNKSt8__detail20_Prime_rehash_policy14_M_need_rehashEmmm(ptr sret({ i64, i64 }) %0, ptr %1, i64 %2, i64 %3, i64 %4) {
 add i64 %4, %3
 getelementptr i8, ptr %1, i64 8
 load i64, ptr %7
 icmp ugt i64 %6, %8
 br i1 %9, label %12, label %10
10:
 store i64 0, ptr %0
 getelementptr i8, ptr %0, i64 8
 store i64 0, ptr %11
 br label %37
12:
 icmp eq i64 %8, 0
 call i64 @llvm.umax.i64(i64 %6, i64 11)
 select i1 %13, i64 %14, i64 %6
 uitofp i64 %15 to double
 load float, ptr %1, align 8
 fpext float %17 to double
 fdiv double %16, %18
 uitofp i64 %2 to double
 fcmp olt double %19, %20
 br i1 %21, label %22, label %28
22:
 fmul double %20, %18
 fcmp olt double %23, 0x43F0000000000000
 fptoui double %23 to i64
 select i1 %24, i64 %25, i64 -1
 store i64 %26, ptr %7
 store i64 0, ptr %0
 getelementptr i8, ptr %0, i64 8
 store i64 0, ptr %27
 br label %37
28:
 fadd double %19, 1.000000e+00
 fcmp olt double %29, 0x43F0000000000000
 fptoui double %29 to i64
 store i64 1, ptr %0
 getelementptr i8, ptr %0, i64 8
 shl i64 %2, 1
 call i64 @llvm.umax.i64(i64 %31, i64 %33)
 select i1 %30, i64 %34, i64 -1
 call i64 @_ZNKSt8__detail20_Prime_rehash_policy11_M_next_bktEm(ptr %1, i64 %35)
 store i64 %36, ptr %32
 br label %37
37:
 ret void
}
define i64 @_ZSt11_Hash_bytesPKvmm(ptr %0, i64 %1, i64 %2) {
 mul i64 %1, -4132994306676758123
 xor i64 %2, %4
 icmp ugt i64 %1, 7
 br i1 %6, label %7, label %31
7:
 phi i64 [ %27, %21 ], [ %5, %3 ]
 phi ptr [ %28, %21 ], [ %0, %3 ]
 phi i64 [ %29, %21 ], [ %1, %3 ]
 br label %11
11:
 phi i64 [ %19, %11 ], [ 0, %7 ]
 phi i64 [ %14, %11 ], [ 8, %7 ]
 add i64 %13, -1
 shl i64 %12, 8
 getelementptr i8, ptr %9, i64 %14
 load i8, ptr %16
 zext i8 %17 to i64
 or i64 %15, %18
 icmp eq i64 %14, 0
 br i1 %20, label %21, label %11
21:
 mul i64 %19, -4132994306676758123
 lshr i64 %22, 47
 xor i64 %23, %22
 mul i64 %24, -4132994306676758123
 xor i64 %25, %8
 mul i64 %26, -4132994306676758123
 getelementptr i8, ptr %9, i64 8
 add i64 %10, -8
 icmp ugt i64 %29, 7
 br i1 %30, label %7, label %31
31:
 phi i64 [ %1, %3 ], [ %29, %21 ]
 phi ptr [ %0, %3 ], [ %28, %21 ]
 phi i64 [ %5, %3 ], [ %27, %21 ]
 icmp eq i64 %32, 0
 br i1 %35, label %49, label %36
36:
 phi i64 [ %44, %36 ], [ 0, %31 ]
 phi i64 [ %39, %36 ], [ %32, %31 ]
 add i64 %38, -1
 shl i64 %37, 8
 getelementptr i8, ptr %33, i64 %39
 load i8, ptr %41
 zext i8 %42 to i64
 or i64 %40, %43
 icmp eq i64 %39, 0
 br i1 %45, label %46, label %36
46:
 xor i64 %44, %34
 mul i64 %47, -4132994306676758123
 br label %49
49:
 phi i64 [ %48, %46 ], [ %34, %31 ]
 lshr i64 %50, 47
 xor i64 %51, %50
 mul i64 %52, -4132994306676758123
 lshr i64 %53, 47
 xor i64 %54, %53
 ret i64 %55
}
define weak ptr @malloc(i64 %0) {
 call ptr @__coroscope_allocate(i64 %0, i64 16)
 icmp eq ptr %2, null
 br i1 %3, label %4, label %6
4:
 load i32, ptr getelementptr (i8, ptr @__coroscope_platform, i64 4)
 store i32 %5, ptr @errno
 br label %6
6:
 ret ptr %2
}
define weak void @free(ptr %0) {
 call void @__coroscope_free(ptr %0)
 ret void
}
define weak ptr @aligned_alloc(i64 %0, i64 %1) {
 call i64 @llvm.ctpop.i64(i64 %0)
 icmp eq i64 %3, 1
 br i1 %4, label %5, label %8
5:
 call ptr @__coroscope_allocate(i64 %1, i64 %0)
 icmp eq ptr %6, null
 br i1 %7, label %8, label %11
8:
 phi ptr [ getelementptr (i8, ptr @__coroscope_platform, i64 12), %2 ], [ getelementptr (i8, ptr @__coroscope_platform, i64 4), %5 ]
 load i32, ptr %9
 store i32 %10, ptr @errno
 br label %11
11:
 phi ptr [ %6, %5 ], [ null, %8 ]
 ret ptr %12
}
define i32 @posix_memalign(ptr %0, i64 %1, i64 %2) {
 icmp ugt i64 %1, 7
 call i64 @llvm.ctpop.i64(i64 %1)
 icmp ult i64 %5, 2
 select i1 %4, i1 %6, i1 false
 br i1 %7, label %10, label %8
8:
 load i32, ptr getelementptr (i8, ptr @__coroscope_platform, i64 12)
 br label %16
10:
 call ptr @aligned_alloc(i64 %1, i64 %2)
 icmp eq ptr %11, null
 br i1 %12, label %13, label %15
13:
 load i32, ptr getelementptr (i8, ptr @__coroscope_platform, i64 4)
 br label %16
15:
 store ptr %11, ptr %0
 br label %16
16:
 phi i32 [ %9, %8 ], [ 0, %15 ], [ %14, %13 ]
 ret i32 %17
}
define ptr @calloc(i64 %0, i64 %1) {
 call { i64, i1 } @llvm.umul.with.overflow.i64(i64 %0, i64 %1)
 extractvalue { i64, i1 } %3, 1
 extractvalue { i64, i1 } %3, 0
 br i1 %4, label %6, label %8
6:
 load i32, ptr getelementptr (i8, ptr @__coroscope_platform, i64 4)
 store i32 %7, ptr @errno
 br label %12
8:
 call ptr @malloc(i64 %5)
 icmp eq ptr %9, null
 br i1 %10, label %12, label %11
11:
 call void @llvm.memset.p0.i64(ptr %9, i8 0, i64 %5, i1 false)
 br label %12
12:
 phi ptr [ null, %6 ], [ %9, %11 ], [ null, %8 ]
 ret ptr %13
}
define ptr @realloc(ptr %0, i64 %1) {
 icmp eq ptr %0, null
 br i1 %3, label %4, label %6
4:
 call ptr @malloc(i64 %1)
 br label %24
6:
 call i64 @__coroscope_size(ptr %0)
 freeze i64 %7
 add i64 %1, -1
 icmp ult i64 %9, %8
 br i1 %10, label %11, label %15
11:
 lshr i64 %8, 2
 sub i64 %8, %12
 icmp ult i64 %1, %13
 br i1 %14, label %17, label %24
15:
 icmp eq i64 %1, 0
 br i1 %16, label %22, label %17
17:
 call ptr @malloc(i64 %1)
 icmp eq ptr %18, null
 br i1 %19, label %24, label %20
20:
 call i64 @llvm.umin.i64(i64 %1, i64 %8)
 call void @llvm.memcpy.p0.p0.i64(ptr %18, ptr %0, i64 %21, i1 false)
 br label %22
22:
 phi ptr [ null, %15 ], [ %18, %20 ]
 call void @free(ptr %0)
 br label %24
24:
 phi ptr [ %5, %4 ], [ %0, %11 ], [ %23, %22 ], [ null, %17 ]
 ret ptr %25
}
define ptr @_ZSt15get_new_handlerv() {
 load ptr, ptr @new_handler
 ret ptr %1
}
define ptr @_ZSt15set_new_handlerPFvvE(ptr %0) {
 load ptr, ptr @new_handler
 store ptr %0, ptr @new_handler
 ret ptr %2
}
define weak ptr @_Znwm(i64 %0) {
 call ptr @malloc(i64 %0)
 icmp eq ptr %2, null
 br i1 %3, label %4, label %7
4:
 call void @make_room()
 call ptr @malloc(i64 %0)
 icmp eq ptr %5, null
 br i1 %6, label %4, label %7
7:
 phi ptr [ %2, %1 ], [ %5, %4 ]
 ret ptr %8
}
define internal void @make_room() {
 load ptr, ptr @new_handler
 icmp eq ptr %1, null
 br i1 %2, label %4, label %3
3:
 call void %1()
 ret void
4:
 call void @_ZSt17__throw_bad_allocv()
 unreachable
}
define weak ptr @_ZnwmSt11align_val_t(i64 %0, i64 %1) {
 call ptr @aligned_alloc(i64 %1, i64 %0)
 icmp eq ptr %3, null
 br i1 %4, label %5, label %8
5:
 call void @make_room()
 call ptr @aligned_alloc(i64 %1, i64 %0)
 icmp eq ptr %6, null
 br i1 %7, label %5, label %8
8:
 phi ptr [ %3, %2 ], [ %6, %5 ]
 ret ptr %9
}
define weak ptr @_Znam(i64 %0) {
 call ptr @_Znwm(i64 %0)
 ret ptr %2
}
define weak ptr @_ZnamSt11align_val_t(i64 %0, i64 %1) {
 call ptr @_ZnwmSt11align_val_t(i64 %0, i64 %1)
 ret ptr %3
}
define weak void @_ZdlPv(ptr %0) {
 call void @free(ptr %0)
 ret void
}
define weak void @_ZdlPvSt11align_val_t(ptr %0, i64 %1) {
 call void @free(ptr %0)
 ret void
}
define weak void @_ZdaPv(ptr %0) {
 call void @_ZdlPv(ptr %0)
 ret void
}
define weak void @_ZdaPvSt11align_val_t(ptr %0, i64 %1) {
 call void @_ZdlPvSt11align_val_t(ptr %0, i64 %1)
 ret void
}
define weak void @_ZdlPvRKSt9nothrow_t(ptr %0, ptr %1) {
 call void @_ZdlPv(ptr %0)
 ret void
}
define weak void @_ZdaPvRKSt9nothrow_t(ptr %0, ptr %1) {
 call void @_ZdaPv(ptr %0)
 ret void
}
define weak void @_ZdlPvSt11align_val_tRKSt9nothrow_t(ptr %0, i64 %1, ptr %2) {
 call void @_ZdlPvSt11align_val_t(ptr %0, i64 %1)
 ret void
}
define weak void @_ZdaPvSt11align_val_tRKSt9nothrow_t(ptr %0, i64 %1, ptr %2) {
 call void @_ZdaPvSt11align_val_t(ptr %0, i64 %1)
 ret void
}
define weak void @_ZdlPvm(ptr %0, i64 %1) {
 call void @_ZdlPv(ptr %0)
 ret void
}
define weak void @_ZdaPvm(ptr %0, i64 %1) {
 call void @_ZdaPv(ptr %0)
 ret void
}
define weak void @_ZdlPvmSt11align_val_t(ptr %0, i64 %1, i64 %2) {
 call void @_ZdlPvSt11align_val_t(ptr %0, i64 %2)
 ret void
}
define weak void @_ZdaPvmSt11align_val_t(ptr %0, i64 %1, i64 %2) {
 call void @_ZdaPvSt11align_val_t(ptr %0, i64 %2)
 ret void
}
define double @__coroscope.maximum.f64(double %0, double %1) {
 fcmp uno double %0, %1
 br i1 %3, label %4, label %6
4:
 fadd double %0, %1
 br label %8
6:
 call double @fmax(double %0, double %1)
 br label %8
8:
 phi double [ %5, %4 ], [ %7, %6 ]
 ret double %9
}
define double @__coroscope.minimum.f64(double %0, double %1) {
 fcmp uno double %0, %1
 br i1 %3, label %4, label %6
4:
 fadd double %0, %1
 br label %8
6:
 call double @fmin(double %0, double %1)
 br label %8
8:
 phi double [ %5, %4 ], [ %7, %6 ]
 ret double %9
}
define float @__coroscope.maximum.f32(float %0, float %1) {
 fpext float %0 to double
 fpext float %1 to double
 fcmp uno float %0, %1
 br i1 %5, label %6, label %8
6:
 fadd double %3, %4
 br label %10
8:
 call double @fmax(double %3, double %4)
 br label %10
10:
 phi double [ %7, %6 ], [ %9, %8 ]
 fptrunc double %11 to float
 ret float %12
}
define float @__coroscope.minimum.f32(float %0, float %1) {
 fpext float %0 to double
 fpext float %1 to double
 fcmp uno float %0, %1
 br i1 %5, label %6, label %8
6:
 fadd double %3, %4
 br label %10
8:
 call double @fmin(double %3, double %4)
 br label %10
10:
 phi double [ %7, %6 ], [ %9, %8 ]
 fptrunc double %11 to float
 ret float %12
}
define double @__coroscope.roundeven.f64(double %0) {
 call double @llvm.rint.f64(double %0)
 ret double %2
}
define float @__coroscope.roundeven.f32(float %0) {
 call float @llvm.rint.f32(float %0)
 ret float %2
}
define double @__coroscope.powi.f64.i32(double %0, i32 %1) {
 icmp eq i32 %1, 0
 br i1 %3, label %4, label %9
4:
 phi double [ 1.000000e+00, %2 ], [ %16, %9 ]
 icmp slt i32 %1, 0
 fdiv double 1.000000e+00, %5
 select i1 %6, double %7, double %5
 ret double %8
9:
 phi i32 [ %17, %9 ], [ %1, %2 ]
 phi double [ %16, %9 ], [ 1.000000e+00, %2 ]
 phi double [ %18, %9 ], [ %0, %2 ]
 and i32 %10, 1
 icmp eq i32 %13, 0
 fmul double %12, %11
 select i1 %14, double %11, double %15
 sdiv i32 %10, 2
 fmul double %12, %12
 add i32 %10, 1
 icmp ult i32 %19, 3
 br i1 %20, label %4, label %9
}
define float @__coroscope.powi.f32.i32(float %0, i32 %1) {
 icmp eq i32 %1, 0
 br i1 %3, label %4, label %9
4:
 phi float [ 1.000000e+00, %2 ], [ %16, %9 ]
 icmp slt i32 %1, 0
 fdiv float 1.000000e+00, %5
 select i1 %6, float %7, float %5
 ret float %8
9:
 phi i32 [ %17, %9 ], [ %1, %2 ]
 phi float [ %16, %9 ], [ 1.000000e+00, %2 ]
 phi float [ %18, %9 ], [ %0, %2 ]
 and i32 %10, 1
 icmp eq i32 %13, 0
 fmul float %12, %11
 select i1 %14, float %11, float %15
 sdiv i32 %10, 2
 fmul float %12, %12
 add i32 %10, 1
 icmp ult i32 %19, 3
 br i1 %20, label %4, label %9
}
define signext i8 @__coroscope.sadd.sat.i8(i8 signext %0, i8 signext %1) {
 call { i8, i1 } @llvm.sadd.with.overflow.i8(i8 %0, i8 %1)
 extractvalue { i8, i1 } %3, 1
 extractvalue { i8, i1 } %3, 0
 sext i8 %5 to i64
 icmp sgt i8 %1, 0
 call i64 @saturated(i64 %6, i1 zeroext %4, i1 zeroext %7, i1 zeroext true, i32 8)
 trunc i64 %8 to i8
 ret i8 %9
}
define internal i64 @saturated(i64 %0, i1 zeroext %1, i1 zeroext %2, i1 zeroext %3, i32 %4) {
 zext i1 %3 to i32
 sub i32 %6, %4
 add i32 %7, 64
 zext i32 %8 to i64
 lshr i64 -1, %9
 xor i64 %10, -1
 select i1 %3, i64 %11, i64 0
 select i1 %2, i64 %10, i64 %12
 select i1 %1, i64 %13, i64 %0
 ret i64 %14
}
define zeroext i8 @__coroscope.uadd.sat.i8(i8 zeroext %0, i8 zeroext %1) {
 call { i8, i1 } @llvm.uadd.with.overflow.i8(i8 %0, i8 %1)
 extractvalue { i8, i1 } %3, 1
 extractvalue { i8, i1 } %3, 0
 zext i8 %5 to i64
 call i64 @saturated(i64 %6, i1 zeroext %4, i1 zeroext true, i1 zeroext false, i32 8)
 trunc i64 %7 to i8
 ret i8 %8
}
define signext i8 @__coroscope.ssub.sat.i8(i8 signext %0, i8 signext %1) {
 call { i8, i1 } @llvm.ssub.with.overflow.i8(i8 %0, i8 %1)
 extractvalue { i8, i1 } %3, 1
 extractvalue { i8, i1 } %3, 0
 sext i8 %5 to i64
 icmp slt i8 %1, 0
 call i64 @saturated(i64 %6, i1 zeroext %4, i1 zeroext %7, i1 zeroext true, i32 8)
 trunc i64 %8 to i8
 ret i8 %9
}
define zeroext i8 @__coroscope.usub.sat.i8(i8 zeroext %0, i8 zeroext %1) {
 call { i8, i1 } @llvm.usub.with.overflow.i8(i8 %0, i8 %1)
 extractvalue { i8, i1 } %3, 1
 extractvalue { i8, i1 } %3, 0
 zext i8 %5 to i64
 call i64 @saturated(i64 %6, i1 zeroext %4, i1 zeroext false, i1 zeroext false, i32 8)
 trunc i64 %7 to i8
 ret i8 %8
}
define zeroext i8 @__coroscope.bitreverse.i8(i8 zeroext %0) {
 zext i8 %0 to i64
 call i64 @reversed(i64 %2, i32 8)
 trunc i64 %3 to i8
 ret i8 %4
}
define internal i64 @reversed(i64 %0, i32 %1) {
 br label %3
3:
 phi i64 [ 0, %2 ], [ %9, %3 ]
 phi i32 [ %1, %2 ], [ %10, %3 ]
 phi i64 [ %0, %2 ], [ %11, %3 ]
 shl i64 %4, 1
 and i64 %6, 1
 or i64 %7, %8
 add i32 %5, -1
 lshr i64 %6, 1
 icmp eq i32 %10, 0
 br i1 %12, label %13, label %3
13:
 ret i64 %9
}
define signext i16 @__coroscope.sadd.sat.i16(i16 signext %0, i16 signext %1) {
 call { i16, i1 } @llvm.sadd.with.overflow.i16(i16 %0, i16 %1)
 extractvalue { i16, i1 } %3, 1
 extractvalue { i16, i1 } %3, 0
 sext i16 %5 to i64
 icmp sgt i16 %1, 0
 call i64 @saturated(i64 %6, i1 zeroext %4, i1 zeroext %7, i1 zeroext true, i32 16)
 trunc i64 %8 to i16
 ret i16 %9
}
define zeroext i16 @__coroscope.uadd.sat.i16(i16 zeroext %0, i16 zeroext %1) {
 call { i16, i1 } @llvm.uadd.with.overflow.i16(i16 %0, i16 %1)
 extractvalue { i16, i1 } %3, 1
 extractvalue { i16, i1 } %3, 0
 zext i16 %5 to i64
 call i64 @saturated(i64 %6, i1 zeroext %4, i1 zeroext true, i1 zeroext false, i32 16)
 trunc i64 %7 to i16
 ret i16 %8
}
define signext i16 @__coroscope.ssub.sat.i16(i16 signext %0, i16 signext %1) {
 call { i16, i1 } @llvm.ssub.with.overflow.i16(i16 %0, i16 %1)
 extractvalue { i16, i1 } %3, 1
 extractvalue { i16, i1 } %3, 0
 sext i16 %5 to i64
 icmp slt i16 %1, 0
 call i64 @saturated(i64 %6, i1 zeroext %4, i1 zeroext %7, i1 zeroext true, i32 16)
 trunc i64 %8 to i16
 ret i16 %9
}
define zeroext i16 @__coroscope.usub.sat.i16(i16 zeroext %0, i16 zeroext %1) {
 call { i16, i1 } @llvm.usub.with.overflow.i16(i16 %0, i16 %1)
 extractvalue { i16, i1 } %3, 1
 extractvalue { i16, i1 } %3, 0
 zext i16 %5 to i64
 call i64 @saturated(i64 %6, i1 zeroext %4, i1 zeroext false, i1 zeroext false, i32 16)
 trunc i64 %7 to i16
 ret i16 %8
}
define zeroext i16 @__coroscope.bitreverse.i16(i16 zeroext %0) {
 zext i16 %0 to i64
 call i64 @reversed(i64 %2, i32 16)
 trunc i64 %3 to i16
 ret i16 %4
}
define i32 @__coroscope.sadd.sat.i32(i32 %0, i32 %1) {
 call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %0, i32 %1)
 extractvalue { i32, i1 } %3, 1
 extractvalue { i32, i1 } %3, 0
 sext i32 %5 to i64
 icmp sgt i32 %1, 0
 call i64 @saturated(i64 %6, i1 zeroext %4, i1 zeroext %7, i1 zeroext true, i32 32)
 trunc i64 %8 to i32
 ret i32 %9
}
define i32 @__coroscope.uadd.sat.i32(i32 %0, i32 %1) {
 call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %0, i32 %1)
 extractvalue { i32, i1 } %3, 1
 extractvalue { i32, i1 } %3, 0
 zext i32 %5 to i64
 call i64 @saturated(i64 %6, i1 zeroext %4, i1 zeroext true, i1 zeroext false, i32 32)
 trunc i64 %7 to i32
 ret i32 %8
}
define i32 @__coroscope.ssub.sat.i32(i32 %0, i32 %1) {
 call { i32, i1 } @llvm.ssub.with.overflow.i32(i32 %0, i32 %1)
 extractvalue { i32, i1 } %3, 1
 extractvalue { i32, i1 } %3, 0
 sext i32 %5 to i64
 icmp slt i32 %1, 0
 call i64 @saturated(i64 %6, i1 zeroext %4, i1 zeroext %7, i1 zeroext true, i32 32)
 trunc i64 %8 to i32
 ret i32 %9
}
define i32 @__coroscope.usub.sat.i32(i32 %0, i32 %1) {
 call { i32, i1 } @llvm.usub.with.overflow.i32(i32 %0, i32 %1)
 extractvalue { i32, i1 } %3, 1
 extractvalue { i32, i1 } %3, 0
 zext i32 %5 to i64
 call i64 @saturated(i64 %6, i1 zeroext %4, i1 zeroext false, i1 zeroext false, i32 32)
 trunc i64 %7 to i32
 ret i32 %8
}
define i32 @__coroscope.bitreverse.i32(i32 %0) {
 zext i32 %0 to i64
 call i64 @reversed(i64 %2, i32 32)
 trunc i64 %3 to i32
 ret i32 %4
}
define i64 @__coroscope.sadd.sat.i64(i64 %0, i64 %1) {
 call { i64, i1 } @llvm.sadd.with.overflow.i64(i64 %0, i64 %1)
 extractvalue { i64, i1 } %3, 1
 extractvalue { i64, i1 } %3, 0
 icmp sgt i64 %1, 0
 call i64 @saturated(i64 %5, i1 zeroext %4, i1 zeroext %6, i1 zeroext true, i32 64)
 ret i64 %7
}
define i64 @__coroscope.uadd.sat.i64(i64 %0, i64 %1) {
 call { i64, i1 } @llvm.uadd.with.overflow.i64(i64 %0, i64 %1)
 extractvalue { i64, i1 } %3, 1
 extractvalue { i64, i1 } %3, 0
 call i64 @saturated(i64 %5, i1 zeroext %4, i1 zeroext true, i1 zeroext false, i32 64)
 ret i64 %6
}
define i64 @__coroscope.ssub.sat.i64(i64 %0, i64 %1) {
 call { i64, i1 } @llvm.ssub.with.overflow.i64(i64 %0, i64 %1)
 extractvalue { i64, i1 } %3, 1
 extractvalue { i64, i1 } %3, 0
 icmp slt i64 %1, 0
 call i64 @saturated(i64 %5, i1 zeroext %4, i1 zeroext %6, i1 zeroext true, i32 64)
 ret i64 %7
}
define i64 @__coroscope.usub.sat.i64(i64 %0, i64 %1) {
 call { i64, i1 } @llvm.usub.with.overflow.i64(i64 %0, i64 %1)
 extractvalue { i64, i1 } %3, 1
 extractvalue { i64, i1 } %3, 0
 call i64 @saturated(i64 %5, i1 zeroext %4, i1 zeroext false, i1 zeroext false, i32 64)
 ret i64 %6
}
define i64 @__coroscope.bitreverse.i64(i64 %0) {
 call i64 @reversed(i64 %0, i32 64)
 ret i64 %2
}
define void @_ZNSt8__detail15_List_node_base7_M_hookEPS0_(ptr %0, ptr %1) {
 getelementptr i8, ptr %1, i64 8
 load ptr, ptr %3
 store ptr %0, ptr %4
 getelementptr i8, ptr %0, i64 8
 store ptr %4, ptr %5
 store ptr %1, ptr %0
 store ptr %0, ptr %3
 ret void
}
define void @_ZNSt8__detail15_List_node_base9_M_unhookEv(ptr %0) {
 getelementptr i8, ptr %0, i64 8
 load ptr, ptr %2
 load ptr, ptr %0
 store ptr %4, ptr %3
 getelementptr i8, ptr %4, i64 8
 store ptr %3, ptr %5
 ret void
}
define void @_ZNSt8__detail15_List_node_base11_M_transferEPS0_S1_(ptr %0, ptr %1, ptr %2) {
 icmp eq ptr %0, %2
 icmp eq ptr %1, %2
 or i1 %4, %5
 br i1 %6, label %14, label %7
7:
 getelementptr i8, ptr %2, i64 8
 load ptr, ptr %8
 getelementptr i8, ptr %1, i64 8
 load ptr, ptr %10
 store ptr %2, ptr %11
 store ptr %11, ptr %8
 getelementptr i8, ptr %0, i64 8
 load ptr, ptr %12
 store ptr %1, ptr %13
 store ptr %13, ptr %10
 store ptr %0, ptr %9
 store ptr %9, ptr %12
 br label %14
14:
 ret void
}
define void @_ZNSt8__detail15_List_node_base10_M_reverseEv(ptr %0) {
 br label %2
2:
 phi ptr [ %0, %1 ], [ %4, %2 ]
 load ptr, ptr %3
 getelementptr i8, ptr %3, i64 8
 load ptr, ptr %5
 store ptr %6, ptr %3
 store ptr %4, ptr %5
 icmp eq ptr %4, %0
 br i1 %7, label %8, label %2
8:
 ret void
}
define void @_ZNSt8__detail15_List_node_base4swapERS0_S1_(ptr %0, ptr %1) {
 icmp eq ptr %0, %1
 br i1 %3, label %26, label %4
4:
 load ptr, ptr %0
 load ptr, ptr %1
 icmp eq ptr %5, %1
 icmp eq ptr %6, %1
 or i1 %7, %8
 br i1 %9, label %17, label %10
10:
 getelementptr i8, ptr %1, i64 8
 load ptr, ptr %11
 getelementptr i8, ptr %6, i64 8
 load ptr, ptr %13
 store ptr %1, ptr %14
 store ptr %14, ptr %11
 getelementptr i8, ptr %5, i64 8
 load ptr, ptr %15
 store ptr %6, ptr %16
 store ptr %16, ptr %13
 store ptr %5, ptr %12
 store ptr %12, ptr %15
 br label %17
17:
 icmp eq ptr %5, %0
 br i1 %18, label %26, label %19
19:
 getelementptr i8, ptr %0, i64 8
 load ptr, ptr %20
 getelementptr i8, ptr %5, i64 8
 load ptr, ptr %22
 store ptr %0, ptr %23
 store ptr %23, ptr %20
 getelementptr i8, ptr %1, i64 8
 load ptr, ptr %24
 store ptr %5, ptr %25
 store ptr %25, ptr %22
 store ptr %1, ptr %21
 store ptr %21, ptr %24
 br label %26
26:
 ret void
}
define void @printString(ptr %0) {
 call i64 @strlen(ptr %0)
 call void @__coroscope_write(i32 1, ptr %0, i64 %2)
 ret void
}
define void @printI64(i64 %0) {
 call i32 (i32, ptr, ...) @print_to(i32 1, ptr @.str.21, i64 %0)
 ret void
}
define void @printU64(i64 %0) {
 call i32 (i32, ptr, ...) @print_to(i32 1, ptr @.str.1.22, i64 %0)
 ret void
}
define void @printF64(double %0) {
 call i32 (i32, ptr, ...) @print_to(i32 1, ptr @.str.2.23, double %0)
 ret void
}
define void @printF32(float %0) {
 fpext float %0 to double
 call i32 (i32, ptr, ...) @print_to(i32 1, ptr @.str.2.23, double %2)
 ret void
}
define void @printOpen() {
 call void @printString(ptr @.str.3.24)
 ret void
}
define void @printClose() {
 call void @printString(ptr @.str.4.25)
 ret void
}
define void @printComma() {
 call void @printString(ptr @.str.5.26)
 ret void
}
define void @printNewline() {
 call void @printString(ptr @.str.6.27)
 ret void
}
define void @printMemrefI8(i64 %0, ptr %1) {
 trunc i64 %0 to i32
 call void @print_memref(i32 0, i32 %3, ptr %1)
 ret void
}
define internal void @print_memref(i32 %0, i32 %1, ptr %2) {
 getelementptr i8, ptr %2, i64 8
 load ptr, ptr %4
 getelementptr i8, ptr %2, i64 16
 load i64, ptr %6
 call i32 (i32, ptr, ...) @print_to(i32 1, ptr @.str.8.28, ptr @.str.7.29, ptr %5, i32 %1, i64 %7)
 getelementptr i8, ptr %2, i64 24
 call void @print_list(ptr @.str.9.30, ptr %9, i32 %1)
 sext i32 %1 to i64
 getelementptr i64, ptr %9, i64 %10
 call void @print_list(ptr @.str.10.31, ptr %11, i32 %1)
 icmp eq i32 %1, 0
 select i1 %12, ptr @.str.12, ptr @.str.11
 call void @printString(ptr %13)
 load i64, ptr %6
 call void @print_rows(i32 %0, ptr %2, i32 %1, i32 0, i64 %14)
 select i1 %12, ptr @.str.13, ptr @.str.6.27
 call void @printString(ptr %15)
 ret void
}
define internal void @print_list(ptr %0, ptr %1, i32 %2) {
 call i32 (i32, ptr, ...) @print_to(i32 1, ptr @.str.14, ptr %0)
 icmp sgt i32 %2, 0
 br i1 %5, label %6, label %8
6:
 zext i32 %2 to i64
 br label %9
8:
 call void @printString(ptr @.str.16)
 ret void
9:
 phi i64 [ 0, %6 ], [ %16, %9 ]
 icmp eq i64 %10, 0
 select i1 %11, ptr @.str.21, ptr @.str.15
 getelementptr i64, ptr %1, i64 %10
 load i64, ptr %13
 call i32 (i32, ptr, ...) @print_to(i32 1, ptr %12, i64 %14)
 add i64 %10, 1
 icmp eq i64 %16, %7
 br i1 %17, label %8, label %9
}
define internal void @print_rows(i32 %0, ptr %1, i32 %2, i32 %3, i64 %4) {
 icmp eq i32 %3, %2
 br i1 %6, label %7, label %43
7:
 getelementptr i8, ptr %1, i64 8
 load ptr, ptr %8
 switch i32 %0, label %42 [
 i32 0, label %10
 i32 1, label %15
 i32 2, label %20
 i32 3, label %25
 i32 4, label %29
 i32 5, label %33
 i32 6, label %38
 ]
10:
 getelementptr i8, ptr %9, i64 %4
 load i8, ptr %11
 sext i8 %12 to i32
 call i32 (i32, ptr, ...) @print_to(i32 1, ptr @.str.21.32, i32 %13)
 br label %69
15:
 getelementptr i16, ptr %9, i64 %4
 load i16, ptr %16, align 2
 sext i16 %17 to i64
 call i32 (i32, ptr, ...) @print_to(i32 1, ptr @.str.21, i64 %18)
 br label %69
20:
 getelementptr i32, ptr %9, i64 %4
 load i32, ptr %21
 sext i32 %22 to i64
 call i32 (i32, ptr, ...) @print_to(i32 1, ptr @.str.21, i64 %23)
 br label %69
25:
 getelementptr i64, ptr %9, i64 %4
 load i64, ptr %26
 call i32 (i32, ptr, ...) @print_to(i32 1, ptr @.str.21, i64 %27)
 br label %69
29:
 getelementptr i64, ptr %9, i64 %4
 load i64, ptr %30
 call i32 (i32, ptr, ...) @print_to(i32 1, ptr @.str.1.22, i64 %31)
 br label %69
33:
 getelementptr float, ptr %9, i64 %4
 load float, ptr %34, align 4
 fpext float %35 to double
 call i32 (i32, ptr, ...) @print_to(i32 1, ptr @.str.2.23, double %36)
 br label %69
38:
 getelementptr double, ptr %9, i64 %4
 load double, ptr %39
 call i32 (i32, ptr, ...) @print_to(i32 1, ptr @.str.2.23, double %40)
 br label %69
42:
 unreachable
43:
 call void @printString(ptr @.str.17.33)
 getelementptr i8, ptr %1, i64 24
 sext i32 %3 to i64
 getelementptr i64, ptr %44, i64 %45
 load i64, ptr %46
 icmp sgt i64 %47, 0
 br i1 %48, label %49, label %56
49:
 add i32 %3, 1
 icmp slt i32 %50, %2
 select i1 %51, ptr @.str.18.34, ptr @.str.19
 add i32 %3, %2
 sext i32 %53 to i64
 getelementptr i64, ptr %44, i64 %54
 br label %57
56:
 call void @printString(ptr @.str.16)
 br label %69
57:
 phi i64 [ 0, %49 ], [ %66, %62 ]
 icmp eq i64 %58, 0
 br i1 %59, label %62, label %60
60:
 call i32 (i32, ptr, ...) @print_to(i32 1, ptr %52, i32 %50, ptr @.str.20)
 br label %62
62:
 load i64, ptr %55
 mul i64 %63, %58
 add i64 %64, %4
 call void @print_rows(i32 %0, ptr %1, i32 %2, i32 %50, i64 %65)
 add i64 %58, 1
 load i64, ptr %46
 icmp slt i64 %66, %67
 br i1 %68, label %57, label %56
69:
 ret void
}
define void @_mlir_ciface_printMemrefI8(ptr %0) {
 load i64, ptr %0
 getelementptr i8, ptr %0, i64 8
 load ptr, ptr %3
 trunc i64 %2 to i32
 call void @print_memref(i32 0, i32 %5, ptr %4)
 ret void
}
define void @printMemrefI16(i64 %0, ptr %1) {
 trunc i64 %0 to i32
 call void @print_memref(i32 1, i32 %3, ptr %1)
 ret void
}
define void @_mlir_ciface_printMemrefI16(ptr %0) {
 load i64, ptr %0
 getelementptr i8, ptr %0, i64 8
 load ptr, ptr %3
 trunc i64 %2 to i32
 call void @print_memref(i32 1, i32 %5, ptr %4)
 ret void
}
define void @printMemrefI32(i64 %0, ptr %1) {
 trunc i64 %0 to i32
 call void @print_memref(i32 2, i32 %3, ptr %1)
 ret void
}
define void @_mlir_ciface_printMemrefI32(ptr %0) {
 load i64, ptr %0
 getelementptr i8, ptr %0, i64 8
 load ptr, ptr %3
 trunc i64 %2 to i32
 call void @print_memref(i32 2, i32 %5, ptr %4)
 ret void
}
define void @printMemrefI64(i64 %0, ptr %1) {
 trunc i64 %0 to i32
 call void @print_memref(i32 3, i32 %3, ptr %1)
 ret void
}
define void @_mlir_ciface_printMemrefI64(ptr %0) {
 load i64, ptr %0
 getelementptr i8, ptr %0, i64 8
 load ptr, ptr %3
 trunc i64 %2 to i32
 call void @print_memref(i32 3, i32 %5, ptr %4)
 ret void
}
define void @printMemrefInd(i64 %0, ptr %1) {
 trunc i64 %0 to i32
 call void @print_memref(i32 4, i32 %3, ptr %1)
 ret void
}
define void @_mlir_ciface_printMemrefInd(ptr %0) {
 load i64, ptr %0
 getelementptr i8, ptr %0, i64 8
 load ptr, ptr %3
 trunc i64 %2 to i32
 call void @print_memref(i32 4, i32 %5, ptr %4)
 ret void
}
define void @printMemrefF32(i64 %0, ptr %1) {
 trunc i64 %0 to i32
 call void @print_memref(i32 5, i32 %3, ptr %1)
 ret void
}
define void @_mlir_ciface_printMemrefF32(ptr %0) {
 load i64, ptr %0
 getelementptr i8, ptr %0, i64 8
 load ptr, ptr %3
 trunc i64 %2 to i32
 call void @print_memref(i32 5, i32 %5, ptr %4)
 ret void
}
define void @printMemrefF64(i64 %0, ptr %1) {
 trunc i64 %0 to i32
 call void @print_memref(i32 6, i32 %3, ptr %1)
 ret void
}
define void @_mlir_ciface_printMemrefF64(ptr %0) {
 load i64, ptr %0
 getelementptr i8, ptr %0, i64 8
 load ptr, ptr %3
 trunc i64 %2 to i32
 call void @print_memref(i32 6, i32 %5, ptr %4)
 ret void
}
define weak ptr @_ZnwmRKSt9nothrow_t(i64 %0, ptr %1) personality i32 0 {
 invoke ptr @_Znwm(i64 %0)
 to label %8 unwind label %4
4:
 landingpad { ptr, i32 }
 catch ptr null
 extractvalue { ptr, i32 } %5, 0
 call ptr @__cxa_begin_catch(ptr %6)
 call void @__cxa_end_catch()
 br label %8
8:
 phi ptr [ null, %4 ], [ %3, %2 ]
 ret ptr %9
}
define weak ptr @_ZnamRKSt9nothrow_t(i64 %0, ptr %1) personality i32 0 {
 invoke ptr @_Znam(i64 %0)
 to label %8 unwind label %4
4:
 landingpad { ptr, i32 }
 catch ptr null
 extractvalue { ptr, i32 } %5, 0
 call ptr @__cxa_begin_catch(ptr %6)
 call void @__cxa_end_catch()
 br label %8
8:
 phi ptr [ null, %4 ], [ %3, %2 ]
 ret ptr %9
}
define weak ptr @_ZnwmSt11align_val_tRKSt9nothrow_t(i64 %0, i64 %1, ptr %2) personality i32 0 {
 invoke ptr @_ZnwmSt11align_val_t(i64 %0, i64 %1)
 to label %9 unwind label %5
5:
 landingpad { ptr, i32 }
 catch ptr null
 extractvalue { ptr, i32 } %6, 0
 call ptr @__cxa_begin_catch(ptr %7)
 call void @__cxa_end_catch()
 br label %9
9:
 phi ptr [ null, %5 ], [ %4, %3 ]
 ret ptr %10
}
define weak ptr @_ZnamSt11align_val_tRKSt9nothrow_t(i64 %0, i64 %1, ptr %2) personality i32 0 {
 invoke ptr @_ZnamSt11align_val_t(i64 %0, i64 %1)
 to label %9 unwind label %5
5:
 landingpad { ptr, i32 }
 catch ptr null
 extractvalue { ptr, i32 } %6, 0
 call ptr @__cxa_begin_catch(ptr %7)
 call void @__cxa_end_catch()
 br label %9
9:
 phi ptr [ null, %5 ], [ %4, %3 ]
 ret ptr %10
}
define internal ptr @refuse_room(ptr %0, ptr %1, i64 %2) {
 call void @refuse(ptr @.str.3.42)
 unreachable
}
define internal i128 @refuse_offset(ptr %0, i64 %1, i32 %2, i32 %3) {
 call void @refuse(ptr @.str.4.41)
 unreachable
}
define internal i128 @refuse_position(ptr %0, i64 %1, i64 %2, i32 %3) {
 call void @refuse(ptr @.str.5.38)
 unreachable
}
define internal i32 @sync_buffer(ptr %0) {
 ret i32 0
}
define internal i64 @refuse_count(ptr %0) {
 call void @die(ptr @.str.35, ptr @.str.1.36, ptr @.str.2.37)
 unreachable
}
define internal i64 @refuse_reading(ptr %0, ptr %1, i64 %2) {
 call void @die(ptr @.str.35, ptr @.str.1.36, ptr @.str.2.37)
 unreachable
}
define internal i32 @refuse_character(ptr %0) {
 call void @die(ptr @.str.35, ptr @.str.1.36, ptr @.str.2.37)
 unreachable
}
define internal i32 @refuse_putting_back(ptr %0, i32 %1) {
 call void @die(ptr @.str.35, ptr @.str.1.36, ptr @.str.2.37)
 unreachable
}
define internal i64 @write_to_buffer(ptr %0, ptr %1, i64 %2) {
 icmp sgt i64 %2, 0
 br i1 %4, label %5, label %13
5:
 icmp eq ptr %0, @output
 icmp eq ptr %0, @error
 or i1 %6, %7
 br i1 %8, label %9, label %11
9:
 getelementptr i8, ptr %0, i64 68
 call void @drain_to_file(ptr %10, ptr %1, i64 %2)
 br label %13
11:
 load ptr, ptr @drain_to_string
 call void %12(ptr %0, ptr %1, i64 %2)
 br label %13
13:
 ret i64 %2
}
define internal i32 @put_in_buffer(ptr %0, i32 %1) {
 alloca i8, align 1
 trunc i32 %1 to i8
 store i8 %4, ptr %3
 icmp eq ptr %0, @output
 icmp eq ptr %0, @error
 or i1 %5, %6
 br i1 %7, label %8, label %10
8:
 getelementptr i8, ptr %0, i64 68
 call void @drain_to_file(ptr %9, ptr %3, i64 1)
 br label %12
10:
 load ptr, ptr @drain_to_string
 call void %11(ptr %0, ptr %3, i64 1)
 br label %12
12:
 ret i32 %1
}
define internal void @refuse(ptr %0) {
 call void @die(ptr @.str.10.39, ptr %0, ptr @.str.11.40)
 unreachable
}
define void @_ZNSt9basic_iosIcSt11char_traitsIcEE5clearESt12_Ios_Iostate(ptr %0, i32 %1) {
 getelementptr i8, ptr %0, i64 232
 load ptr, ptr %3
 icmp eq ptr %4, null
 icmp ne ptr %0, getelementptr (i8, ptr @_ZSt3cin, i64 16)
 select i1 %5, i1 %6, i1 false
 zext i1 %7 to i32
 or i32 %1, %8
 getelementptr i8, ptr %0, i64 32
 store i32 %9, ptr %10, align 8
 getelementptr i8, ptr %0, i64 28
 load i32, ptr %11
 and i32 %9, %12
 icmp eq i32 %13, 0
 br i1 %14, label %16, label %15
15:
 call void @die(ptr @.str.35, ptr @.str.6.43, ptr @.str.2.37)
 unreachable
16:
 ret void
}
define void @_ZNSt9basic_iosIcSt11char_traitsIcEE8setstateESt12_Ios_Iostate(ptr %0, i32 %1) {
 getelementptr i8, ptr %0, i64 32
 load i32, ptr %3, align 8
 or i32 %4, %1
 call void @_ZNSt9basic_iosIcSt11char_traitsIcEE5clearESt12_Ios_Iostate(ptr %0, i32 %5)
 ret void
}
define i32 @_ZNKSt9basic_iosIcSt11char_traitsIcEE7rdstateEv(ptr %0) {
 getelementptr i8, ptr %0, i64 32
 load i32, ptr %2, align 8
 ret i32 %3
}
define zeroext i1 @_ZNKSt9basic_iosIcSt11char_traitsIcEE4goodEv(ptr %0) {
 getelementptr i8, ptr %0, i64 32
 load i32, ptr %2, align 8
 icmp eq i32 %3, 0
 ret i1 %4
}
define zeroext i1 @_ZNKSt9basic_iosIcSt11char_traitsIcEE3badEv(ptr %0) {
 getelementptr i8, ptr %0, i64 32
 load i32, ptr %2, align 8
 and i32 %3, 1
 icmp ne i32 %4, 0
 ret i1 %5
}
define zeroext i1 @_ZNKSt9basic_iosIcSt11char_traitsIcEE3eofEv(ptr %0) {
 getelementptr i8, ptr %0, i64 32
 load i32, ptr %2, align 8
 and i32 %3, 2
 icmp ne i32 %4, 0
 ret i1 %5
}
define zeroext i1 @_ZNKSt9basic_iosIcSt11char_traitsIcEE4failEv(ptr %0) {
 getelementptr i8, ptr %0, i64 32
 load i32, ptr %2, align 8
 and i32 %3, 5
 icmp ne i32 %4, 0
 ret i1 %5
}
define zeroext i1 @_ZNKSt9basic_iosIcSt11char_traitsIcEEcvbEv(ptr %0) {
 getelementptr i8, ptr %0, i64 32
 load i32, ptr %2, align 8
 and i32 %3, 5
 icmp eq i32 %4, 0
 ret i1 %5
}
define signext i8 @_ZNKSt9basic_iosIcSt11char_traitsIcEE5widenEc(ptr %0, i8 signext %1) {
 ret i8 %1
}
define signext i8 @_ZNKSt9basic_iosIcSt11char_traitsIcEE4fillEv(ptr %0) {
 getelementptr i8, ptr %0, i64 225
 load i8, ptr %2
 icmp eq i8 %3, 0
 br i1 %4, label %8, label %5
5:
 getelementptr i8, ptr %0, i64 224
 load i8, ptr %6, align 8
 br label %8
8:
 phi i8 [ %7, %5 ], [ 32, %1 ]
 ret i8 %9
}
define ptr @_ZNKSt9basic_iosIcSt11char_traitsIcEE5rdbufEv(ptr %0) {
 getelementptr i8, ptr %0, i64 232
 load ptr, ptr %2
 ret ptr %3
}
define zeroext i1 @_ZNSt8ios_base15sync_with_stdioEb(i1 zeroext %0) {
 load i8, ptr @_ZNSt8ios_base15sync_with_stdioEb.is_synchronized
 trunc i8 %2 to i1
 icmp ne i8 %2, 0
 and i1 %0, %4
 zext i1 %5 to i8
 store i8 %6, ptr @_ZNSt8ios_base15sync_with_stdioEb.is_synchronized
 ret i1 %3
}
define ptr @_ZSt9use_facetISt5ctypeIcEERKT_RKSt6locale(ptr %0) {
 ret ptr @plain_ctype
}
define ptr @_ZNSt9basic_iosIcSt11char_traitsIcEE3tieEPSo(ptr %0, ptr %1) {
 getelementptr i8, ptr %0, i64 216
 load ptr, ptr %3
 store ptr %1, ptr %3
 ret ptr %4
}
define signext i8 @_ZNSt9basic_iosIcSt11char_traitsIcEE4fillEc(ptr %0, i8 signext %1) {
 getelementptr i8, ptr %0, i64 225
 load i8, ptr %3
 icmp eq i8 %4, 0
 br i1 %5, label %9, label %6
6:
 getelementptr i8, ptr %0, i64 224
 load i8, ptr %7, align 8
 br label %9
9:
 phi i8 [ %8, %6 ], [ 32, %2 ]
 getelementptr i8, ptr %0, i64 224
 store i8 %1, ptr %11, align 8
 store i8 1, ptr %3
 ret i8 %10
}
define ptr @_ZNSt9basic_iosIcSt11char_traitsIcEE5rdbufEPSt15basic_streambufIcS1_E(ptr %0, ptr %1) {
 getelementptr i8, ptr %0, i64 232
 load ptr, ptr %3
 store ptr %1, ptr %3
 call void @_ZNSt9basic_iosIcSt11char_traitsIcEE5clearESt12_Ios_Iostate(ptr %0, i32 0)
 ret ptr %4
}
define ptr @_ZSt16__ostream_insertIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_PKS3_l(ptr %0, ptr %1, i64 %2) {
 alloca { { i32, i32, i8, i8, i8, i8, i8, i8, i8, i8 }, { ptr, i64, i64, i64, ptr, ptr }, [256 x i8] }, align 8
 load ptr, ptr %0
 getelementptr i8, ptr %5, i64 -24
 load i64, ptr %6
 getelementptr i8, ptr %0, i64 %7
 call void @begin(ptr %4, ptr %8)
 getelementptr i8, ptr %4, i64 16
 call void @put_text(ptr %9, ptr %4, ptr %1, i64 %2)
 load ptr, ptr %0
 getelementptr i8, ptr %10, i64 -24
 load i64, ptr %11
 getelementptr i8, ptr %0, i64 %12
 getelementptr i8, ptr %13, i64 32
 load i32, ptr %14, align 8
 icmp eq i32 %15, 0
 br i1 %16, label %17, label %19
17:
 getelementptr i8, ptr %13, i64 16
 store i64 0, ptr %18
 br label %19
19:
 call void @flush(ptr %9)
 ret ptr %0
}
define internal void @begin(ptr %0, ptr %1) {
 getelementptr i8, ptr %1, i64 232
 load ptr, ptr %3
 getelementptr i8, ptr %1, i64 24
 load i32, ptr %5, align 8
 getelementptr i8, ptr %1, i64 32
 load i32, ptr %7, align 8
 and i32 %8, 1
 icmp eq i32 %9, 0
 br i1 %10, label %14, label %11
11:
 or i32 %8, 4
 call void @_ZNSt9basic_iosIcSt11char_traitsIcEE5clearESt12_Ios_Iostate(ptr %1, i32 %12)
 load i32, ptr %7, align 8
 br label %14
14:
 phi i32 [ %13, %11 ], [ %8, %2 ]
 getelementptr i8, ptr %0, i64 16
 icmp eq i32 %15, 0
 getelementptr i8, ptr %0, i64 40
 br i1 %17, label %25, label %19
19:
 getelementptr i8, ptr %0, i64 64
 store ptr %20, ptr %16
 getelementptr i8, ptr %0, i64 24
 store i64 256, ptr %21
 getelementptr i8, ptr %0, i64 32
 store i64 0, ptr %22
 store i64 0, ptr %18
 getelementptr i8, ptr %0, i64 48
 store ptr @discard, ptr %23
 getelementptr i8, ptr %0, i64 56
 store ptr null, ptr %24
 br label %38
25:
 icmp eq ptr %4, @output
 icmp eq ptr %4, @error
 or i1 %26, %27
 getelementptr i8, ptr %0, i64 64
 getelementptr i8, ptr %0, i64 24
 getelementptr i8, ptr %0, i64 32
 getelementptr i8, ptr %0, i64 48
 getelementptr i8, ptr %0, i64 56
 br i1 %28, label %34, label %36
34:
 getelementptr i8, ptr %4, i64 68
 store ptr %29, ptr %16
 store i64 256, ptr %30
 store i64 0, ptr %31
 store i64 0, ptr %18
 store ptr @drain_to_file, ptr %32
 store ptr %35, ptr %33
 br label %38
36:
 load ptr, ptr @drain_to_string
 store ptr %29, ptr %16
 store i64 256, ptr %30
 store i64 0, ptr %31
 store i64 0, ptr %18
 store ptr %37, ptr %32
 store ptr %4, ptr %33
 br label %38
38:
 getelementptr i8, ptr %1, i64 16
 load i64, ptr %39
 getelementptr i8, ptr %1, i64 225
 load i8, ptr %41
 icmp eq i8 %42, 0
 br i1 %43, label %47, label %44
44:
 getelementptr i8, ptr %1, i64 224
 load i8, ptr %45, align 8
 br label %47
47:
 phi i8 [ %46, %44 ], [ 32, %38 ]
 and i32 %6, 2048
 icmp eq i32 %49, 0
 select i1 %50, i8 0, i8 43
 trunc i64 %40 to i32
 and i32 %6, 176
 icmp eq i32 %53, 32
 zext i1 %54 to i8
 icmp eq i32 %53, 16
 zext i1 %56 to i8
 lshr i32 %6, 14
 trunc i32 %58 to i8
 and i8 %59, 1
 store i32 %52, ptr %0, align 8
 getelementptr i8, ptr %0, i64 4
 store i32 -1, ptr %61
 getelementptr i8, ptr %0, i64 8
 store i8 0, ptr %62, align 8
 getelementptr i8, ptr %0, i64 9
 store i8 %51, ptr %63
 getelementptr i8, ptr %0, i64 10
 store i8 %48, ptr %64, align 2
 getelementptr i8, ptr %0, i64 11
 store i8 %55, ptr %65
 getelementptr i8, ptr %0, i64 12
 store i8 0, ptr %66, align 4
 getelementptr i8, ptr %0, i64 13
 store i8 %57, ptr %67
 getelementptr i8, ptr %0, i64 14
 store i8 0, ptr %68, align 2
 getelementptr i8, ptr %0, i64 15
 store i8 %60, ptr %69
 ret void
}
define internal void @discard(ptr %0, ptr %1, i64 %2) {
 ret void
}
define ptr @_ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_PKc(ptr %0, ptr %1) {
 icmp eq ptr %1, null
 br i1 %3, label %7, label %4
4:
 call i64 @strlen(ptr %1)
 call ptr @_ZSt16__ostream_insertIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_PKS3_l(ptr %0, ptr %1, i64 %5)
 br label %15
7:
 load ptr, ptr %0
 getelementptr i8, ptr %8, i64 -24
 load i64, ptr %9
 getelementptr i8, ptr %0, i64 %10
 getelementptr i8, ptr %11, i64 32
 load i32, ptr %12, align 8
 or i32 %13, 1
 call void @_ZNSt9basic_iosIcSt11char_traitsIcEE5clearESt12_Ios_Iostate(ptr %11, i32 %14)
 br label %15
15:
 ret ptr %0
}
define ptr @_ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_c(ptr %0, i8 signext %1) {
 alloca i8, align 1
 store i8 %1, ptr %3
 call ptr @_ZSt16__ostream_insertIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_PKS3_l(ptr %0, ptr %3, i64 1)
 ret ptr %0
}
define ptr @_ZStlsIcSt11char_traitsIcESaIcEERSt13basic_ostreamIT_T0_ES7_RKNSt7__cxx1112basic_stringIS4_S5_T1_EE(ptr %0, ptr %1) {
 load ptr, ptr %1
 getelementptr i8, ptr %1, i64 8
 load i64, ptr %4
 call ptr @_ZSt16__ostream_insertIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_PKS3_l(ptr %0, ptr %3, i64 %5)
 ret ptr %0
}
define ptr @_ZNSo5writeEPKcl(ptr %0, ptr %1, i64 %2) {
 alloca { { i32, i32, i8, i8, i8, i8, i8, i8, i8, i8 }, { ptr, i64, i64, i64, ptr, ptr }, [256 x i8] }, align 8
 load ptr, ptr %0
 getelementptr i8, ptr %5, i64 -24
 load i64, ptr %6
 getelementptr i8, ptr %0, i64 %7
 call void @begin(ptr %4, ptr %8)
 icmp eq i64 %2, 0
 br i1 %9, label %15, label %10
10:
 getelementptr i8, ptr %4, i64 48
 load ptr, ptr %11
 getelementptr i8, ptr %4, i64 56
 load ptr, ptr %13
 call void %12(ptr %14, ptr %1, i64 %2)
 br label %15
15:
 ret ptr %0
}
define ptr @_ZNSo3putEc(ptr %0, i8 signext %1) {
 alloca { { i32, i32, i8, i8, i8, i8, i8, i8, i8, i8 }, { ptr, i64, i64, i64, ptr, ptr }, [256 x i8] }, align 8
 alloca i8, align 1
 store i8 %1, ptr %4
 load ptr, ptr %0
 getelementptr i8, ptr %5, i64 -24
 load i64, ptr %6
 getelementptr i8, ptr %0, i64 %7
 call void @begin(ptr %3, ptr %8)
 getelementptr i8, ptr %3, i64 48
 load ptr, ptr %9
 getelementptr i8, ptr %3, i64 56
 load ptr, ptr %11
 call void %10(ptr %12, ptr %4, i64 1)
 ret ptr %0
}
define ptr @_ZNSolsEs(ptr %0, i16 signext %1) {
 sext i16 %1 to i64
 and i64 %3, 65535
 call ptr @insert_integer(ptr %0, i64 %3, i64 %4, i1 zeroext true)
 ret ptr %0
}
define internal ptr @insert_integer(ptr %0, i64 %1, i64 %2, i1 zeroext %3) {
 alloca { { i32, i32, i8, i8, i8, i8, i8, i8, i8, i8 }, { ptr, i64, i64, i64, ptr, ptr }, [256 x i8] }, align 8
 load ptr, ptr %0
 getelementptr i8, ptr %6, i64 -24
 load i64, ptr %7
 getelementptr i8, ptr %0, i64 %8
 call void @begin(ptr %5, ptr %9)
 getelementptr i8, ptr %9, i64 24
 load i32, ptr %10, align 8
 and i32 %11, 74
 switch i32 %12, label %13 [
 i32 8, label %21
 i32 64, label %14
 ]
13:
 br i1 %3, label %15, label %21
14:
 br label %21
15:
 getelementptr i8, ptr %5, i64 8
 store i8 100, ptr %16, align 8
 getelementptr i8, ptr %5, i64 12
 lshr i32 %11, 9
 trunc i32 %18 to i8
 and i8 %19, 1
 store i8 %20, ptr %17, align 4
 br label %29
21:
 phi i8 [ 111, %14 ], [ 117, %13 ], [ 120, %4 ]
 getelementptr i8, ptr %5, i64 8
 store i8 %22, ptr %23, align 8
 getelementptr i8, ptr %5, i64 12
 lshr i32 %11, 9
 trunc i32 %25 to i8
 and i8 %26, 1
 store i8 %27, ptr %24, align 4
 getelementptr i8, ptr %5, i64 9
 store i8 0, ptr %28
 br label %29
29:
 phi i1 [ false, %21 ], [ true, %15 ]
 icmp slt i64 %1, 0
 and i1 %31, %30
 getelementptr i8, ptr %5, i64 16
 sub i64 0, %1
 select i1 %32, i64 %34, i64 %2
 call void @put_integer(ptr %33, ptr %5, i64 %35, i1 zeroext %32)
 load ptr, ptr %0
 getelementptr i8, ptr %36, i64 -24
 load i64, ptr %37
 getelementptr i8, ptr %0, i64 %38
 getelementptr i8, ptr %39, i64 32
 load i32, ptr %40, align 8
 icmp eq i32 %41, 0
 br i1 %42, label %43, label %45
43:
 getelementptr i8, ptr %39, i64 16
 store i64 0, ptr %44
 br label %45
45:
 call void @flush(ptr %33)
 ret ptr %0
}
define ptr @_ZNSolsEt(ptr %0, i16 zeroext %1) {
 zext i16 %1 to i64
 call ptr @insert_integer(ptr %0, i64 %3, i64 %3, i1 zeroext false)
 ret ptr %0
}
define ptr @_ZNSolsEi(ptr %0, i32 %1) {
 sext i32 %1 to i64
 and i64 %3, 4294967295
 call ptr @insert_integer(ptr %0, i64 %3, i64 %4, i1 zeroext true)
 ret ptr %0
}
define ptr @_ZNSolsEj(ptr %0, i32 %1) {
 zext i32 %1 to i64
 call ptr @insert_integer(ptr %0, i64 %3, i64 %3, i1 zeroext false)
 ret ptr %0
}
define ptr @_ZNSolsEl(ptr %0, i64 %1) {
 call ptr @insert_integer(ptr %0, i64 %1, i64 %1, i1 zeroext true)
 ret ptr %0
}
define ptr @_ZNSolsEm(ptr %0, i64 %1) {
 call ptr @insert_integer(ptr %0, i64 %1, i64 %1, i1 zeroext false)
 ret ptr %0
}
define ptr @_ZNSolsEx(ptr %0, i64 %1) {
 call ptr @insert_integer(ptr %0, i64 %1, i64 %1, i1 zeroext true)
 ret ptr %0
}
define ptr @_ZNSolsEy(ptr %0, i64 %1) {
 call ptr @insert_integer(ptr %0, i64 %1, i64 %1, i1 zeroext false)
 ret ptr %0
}
define ptr @_ZNSolsEb(ptr %0, i1 zeroext %1) {
 load ptr, ptr %0
 getelementptr i8, ptr %3, i64 -24
 load i64, ptr %4
 getelementptr i8, ptr %0, i64 %5
 getelementptr i8, ptr %6, i64 24
 load i32, ptr %7, align 8
 and i32 %8, 1
 icmp eq i32 %9, 0
 br i1 %10, label %15, label %11
11:
 select i1 %1, ptr @.str.7.44, ptr @.str.8.45
 call i64 @strlen(ptr %12)
 call ptr @_ZSt16__ostream_insertIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_PKS3_l(ptr %0, ptr %12, i64 %13)
 br label %18
15:
 zext i1 %1 to i64
 call ptr @insert_integer(ptr %0, i64 %16, i64 %16, i1 zeroext true)
 br label %18
18:
 ret ptr %0
}
define ptr @_ZNSolsEPKv(ptr %0, ptr %1) {
 load ptr, ptr %0
 getelementptr i8, ptr %3, i64 -24
 load i64, ptr %4
 getelementptr i8, ptr %0, i64 %5
 getelementptr i8, ptr %6, i64 24
 load i32, ptr %7, align 8
 and i32 %8, -16971
 or i32 %9, 520
 store i32 %10, ptr %7, align 8
 ptrtoint ptr %1 to i64
 call ptr @insert_integer(ptr %0, i64 %11, i64 %11, i1 zeroext false)
 store i32 %8, ptr %7, align 8
 ret ptr %0
}
define ptr @_ZNSolsEDn(ptr %0) {
 call i64 @strlen(ptr @.str.9.46)
 call ptr @_ZSt16__ostream_insertIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_PKS3_l(ptr %0, ptr @.str.9.46, i64 %2)
 ret ptr %0
}
define ptr @_ZNSolsEd(ptr %0, double %1) {
 alloca { { i32, i32, i8, i8, i8, i8, i8, i8, i8, i8 }, { ptr, i64, i64, i64, ptr, ptr }, [256 x i8] }, align 8
 load ptr, ptr %0
 getelementptr i8, ptr %4, i64 -24
 load i64, ptr %5
 getelementptr i8, ptr %0, i64 %6
 call void @begin(ptr %3, ptr %7)
 getelementptr i8, ptr %7, i64 24
 load i32, ptr %8, align 8
 and i32 %9, 4
 icmp eq i32 %10, 0
 and i32 %9, 256
 icmp eq i32 %12, 0
 br i1 %11, label %15, label %14
14:
 br i1 %13, label %23, label %17
15:
 select i1 %13, i8 103, i8 101
 br label %23
17:
 getelementptr i8, ptr %3, i64 8
 store i8 97, ptr %18, align 8
 getelementptr i8, ptr %3, i64 12
 lshr i32 %9, 10
 trunc i32 %20 to i8
 and i8 %21, 1
 store i8 %22, ptr %19, align 4
 br label %37
23:
 phi i8 [ %16, %15 ], [ 102, %14 ]
 getelementptr i8, ptr %3, i64 8
 store i8 %24, ptr %25, align 8
 getelementptr i8, ptr %3, i64 12
 lshr i32 %9, 10
 trunc i32 %27 to i8
 and i8 %28, 1
 store i8 %29, ptr %26, align 4
 getelementptr i8, ptr %7, i64 8
 load i64, ptr %30
 trunc i64 %31 to i32
 getelementptr i8, ptr %3, i64 4
 store i32 %32, ptr %33
 icmp eq i8 %24, 102
 br i1 %34, label %35, label %37
35:
 getelementptr i8, ptr %3, i64 15
 store i8 0, ptr %36
 br label %37
37:
 getelementptr i8, ptr %3, i64 16
 call void @put_float(ptr %38, ptr %3, double %1)
 load ptr, ptr %0
 getelementptr i8, ptr %39, i64 -24
 load i64, ptr %40
 getelementptr i8, ptr %0, i64 %41
 getelementptr i8, ptr %42, i64 32
 load i32, ptr %43, align 8
 icmp eq i32 %44, 0
 br i1 %45, label %46, label %48
46:
 getelementptr i8, ptr %42, i64 16
 store i64 0, ptr %47
 br label %48
48:
 call void @flush(ptr %38)
 ret ptr %0
}
define ptr @_ZNSolsEf(ptr %0, float %1) {
 fpext float %1 to double
 call ptr @_ZNSolsEd(ptr %0, double %3)
 ret ptr %0
}
define ptr @_ZSt4endlIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_(ptr %0) {
 alloca { { i32, i32, i8, i8, i8, i8, i8, i8, i8, i8 }, { ptr, i64, i64, i64, ptr, ptr }, [256 x i8] }, align 8
 alloca i8, align 1
 store i8 10, ptr %3
 load ptr, ptr %0
 getelementptr i8, ptr %4, i64 -24
 load i64, ptr %5
 getelementptr i8, ptr %0, i64 %6
 call void @begin(ptr %2, ptr %7)
 getelementptr i8, ptr %2, i64 48
 load ptr, ptr %8
 getelementptr i8, ptr %2, i64 56
 load ptr, ptr %10
 call void %9(ptr %11, ptr %3, i64 1)
 ret ptr %0
}
define ptr @_ZSt4endsIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_(ptr %0) {
 alloca { { i32, i32, i8, i8, i8, i8, i8, i8, i8, i8 }, { ptr, i64, i64, i64, ptr, ptr }, [256 x i8] }, align 8
 alloca i8, align 1
 store i8 0, ptr %3
 load ptr, ptr %0
 getelementptr i8, ptr %4, i64 -24
 load i64, ptr %5
 getelementptr i8, ptr %0, i64 %6
 call void @begin(ptr %2, ptr %7)
 getelementptr i8, ptr %2, i64 48
 load ptr, ptr %8
 getelementptr i8, ptr %2, i64 56
 load ptr, ptr %10
 call void %9(ptr %11, ptr %3, i64 1)
 ret ptr %0
}
define ptr @_ZNSo5flushEv(ptr %0) {
 ret ptr %0
}
define ptr @_ZNSolsEPFRSoS_E(ptr %0, ptr %1) {
 call ptr %1(ptr %0)
 ret ptr %3
}
define ptr @_ZNSolsEPFRSt8ios_baseS0_E(ptr %0, ptr %1) {
 load ptr, ptr %0
 getelementptr i8, ptr %3, i64 -24
 load i64, ptr %4
 getelementptr i8, ptr %0, i64 %5
 call ptr %1(ptr %6)
 ret ptr %0
}
define ptr @_ZStlsIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_St5_Setw(ptr %0, i32 %1) {
 load ptr, ptr %0
 getelementptr i8, ptr %3, i64 -24
 load i64, ptr %4
 getelementptr i8, ptr %0, i64 %5
 sext i32 %1 to i64
 getelementptr i8, ptr %6, i64 16
 store i64 %7, ptr %8
 ret ptr %0
}
define ptr @_ZStlsIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_St13_Setprecision(ptr %0, i32 %1) {
 load ptr, ptr %0
 getelementptr i8, ptr %3, i64 -24
 load i64, ptr %4
 getelementptr i8, ptr %0, i64 %5
 sext i32 %1 to i64
 getelementptr i8, ptr %6, i64 8
 store i64 %7, ptr %8
 ret ptr %0
}
define ptr @_ZStlsIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_St8_SetfillIS3_E(ptr %0, i8 signext %1) {
 load ptr, ptr %0
 getelementptr i8, ptr %3, i64 -24
 load i64, ptr %4
 getelementptr i8, ptr %0, i64 %5
 getelementptr i8, ptr %6, i64 225
 getelementptr i8, ptr %6, i64 224
 store i8 %1, ptr %8, align 8
 store i8 1, ptr %7
 ret ptr %0
}
define ptr @_ZStlsIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_St12_Setiosflags(ptr %0, i32 %1) {
 load ptr, ptr %0
 getelementptr i8, ptr %3, i64 -24
 load i64, ptr %4
 getelementptr i8, ptr %0, i64 %5
 getelementptr i8, ptr %6, i64 24
 load i32, ptr %7, align 8
 or i32 %8, %1
 store i32 %9, ptr %7, align 8
 ret ptr %0
}
define ptr @_ZStlsIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_St14_Resetiosflags(ptr %0, i32 %1) {
 load ptr, ptr %0
 getelementptr i8, ptr %3, i64 -24
 load i64, ptr %4
 getelementptr i8, ptr %0, i64 %5
 xor i32 %1, -1
 getelementptr i8, ptr %6, i64 24
 load i32, ptr %8, align 8
 and i32 %9, %7
 store i32 %10, ptr %8, align 8
 ret ptr %0
}
define ptr @_ZStlsIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_St8_Setbase(ptr %0, i32 %1) {
 load ptr, ptr %0
 getelementptr i8, ptr %3, i64 -24
 load i64, ptr %4
 getelementptr i8, ptr %0, i64 %5
 getelementptr i8, ptr %6, i64 24
 load i32, ptr %7, align 8
 switch i32 %1, label %10 [
 i32 8, label %12
 i32 10, label %11
 i32 16, label %9
 ]
9:
 br label %12
10:
 br label %12
11:
 br label %12
12:
 phi i32 [ 64, %2 ], [ 0, %10 ], [ 2, %11 ], [ 8, %9 ]
 and i32 %8, -75
 or i32 %13, %14
 store i32 %15, ptr %7, align 8
 ret ptr %0
}
define void @_ZNSt8ios_base4InitC1Ev(ptr %0) {
 ret void
}
define internal i32 @format_to(i32 %0, ptr %1, ptr %2) {
 alloca i32, align 4
 alloca [256 x i8], align 16
 alloca { ptr, i64, i64, i64, ptr, ptr }, align 8
 store i32 %0, ptr %4
 store ptr %5, ptr %6
 getelementptr i8, ptr %6, i64 8
 store i64 256, ptr %7
 getelementptr i8, ptr %6, i64 16
 store i64 0, ptr %8
 getelementptr i8, ptr %6, i64 24
 store i64 0, ptr %9
 getelementptr i8, ptr %6, i64 32
 store ptr @drain_to_file, ptr %10
 getelementptr i8, ptr %6, i64 40
 store ptr %4, ptr %11
 call i32 @format(ptr %6, ptr %1, ptr %2)
 call void @flush(ptr %6)
 ret i32 %12
}
define internal i32 @format(ptr %0, ptr %1, ptr %2) {
 alloca i64, align 8
 alloca [2 x i8], align 1
 alloca ptr, align 8
 alloca { ptr, ptr, ptr }, align 8
 alloca { { i32, i32, i8, i8, i8, i8, i8, i8, i8, i8 }, i32, i32, i32, i32, i8, i8, i8, i8 }, align 4
 store ptr %1, ptr %7
 getelementptr i8, ptr %7, i64 8
 store ptr %2, ptr %9
 getelementptr i8, ptr %7, i64 16
 store ptr %2, ptr %10
 load i8, ptr %1
 icmp eq i8 %11, 0
 br i1 %12, label %183, label %13
13:
 getelementptr i8, ptr %8, i64 34
 getelementptr i8, ptr %8, i64 20
 getelementptr i8, ptr %8, i64 24
 getelementptr i8, ptr %8, i64 4
 getelementptr i8, ptr %8, i64 11
 getelementptr i8, ptr %8, i64 32
 getelementptr i8, ptr %8, i64 16
 getelementptr i8, ptr %0, i64 24
 getelementptr i8, ptr %8, i64 28
 getelementptr i8, ptr %8, i64 8
 getelementptr i8, ptr %8, i64 12
 getelementptr i8, ptr %8, i64 14
 getelementptr i8, ptr %8, i64 13
 getelementptr i8, ptr %8, i64 33
 getelementptr i8, ptr %8, i64 9
 br label %29
29:
 phi i8 [ %11, %13 ], [ %181, %179 ]
 phi ptr [ %1, %13 ], [ %180, %179 ]
 getelementptr i8, ptr %31, i64 1
 store ptr %32, ptr %6
 icmp eq i8 %30, 37
 br i1 %33, label %34, label %170
34:
 call void @read_conversion(ptr %8, ptr %6)
 load ptr, ptr %6
 ptrtoint ptr %35 to i64
 ptrtoint ptr %31 to i64
 sub i64 %36, %37
 load i8, ptr %14, align 2
 trunc i8 %39 to i1
 br i1 %40, label %164, label %41
41:
 load i32, ptr %15
 icmp eq i32 %42, -1
 br i1 %43, label %47, label %44
44:
 call ptr @slot_of(ptr %7, i32 %42)
 load i32, ptr %45
 store i32 %46, ptr %8
 br label %47
47:
 load i32, ptr %16
 icmp eq i32 %48, -1
 br i1 %49, label %53, label %50
50:
 call ptr @slot_of(ptr %7, i32 %48)
 load i32, ptr %51
 store i32 %52, ptr %17
 br label %53
53:
 load i32, ptr %8
 icmp slt i32 %54, 0
 br i1 %55, label %56, label %59
56:
 store i8 1, ptr %18
 sub i32 0, %54
 and i32 %57, 2147483647
 store i32 %58, ptr %8
 br label %59
59:
 load i8, ptr %19, align 4
 switch i8 %60, label %162 [
 i8 100, label %61
 i8 105, label %61
 i8 117, label %61
 i8 111, label %61
 i8 120, label %61
 i8 88, label %61
 i8 98, label %61
 i8 66, label %61
 i8 102, label %92
 i8 70, label %92
 i8 101, label %92
 i8 69, label %92
 i8 103, label %92
 i8 71, label %92
 i8 97, label %92
 i8 65, label %92
 i8 99, label %102
 i8 67, label %102
 i8 115, label %110
 i8 83, label %110
 i8 112, label %137
 i8 110, label %151
 i8 37, label %158
 i8 109, label %159
 i8 119, label %159
 i8 72, label %159
 i8 68, label %159
 i8 0, label %164
 ]
61:
 load i32, ptr %22
 icmp eq i32 %62, 8
 load i32, ptr %20
 call ptr @slot_of(ptr %7, i32 %64)
 br i1 %63, label %66, label %68
66:
 load i64, ptr %65
 br label %71
68:
 load i32, ptr %65
 zext i32 %69 to i64
 br label %71
71:
 phi i64 [ %67, %66 ], [ %70, %68 ]
 load i8, ptr %23, align 4
 icmp eq i8 %73, 100
 br i1 %74, label %76, label %75
75:
 store i8 0, ptr %28
 br label %76
76:
 load i8, ptr %25, align 2
 trunc i8 %77 to i1
 load i32, ptr %17
 icmp slt i32 %79, 0
 select i1 %78, i1 %80, i1 false
 shl i32 %62, 3
 sub i32 64, %82
 zext i32 %83 to i64
 shl i64 %72, %84
 icmp slt i64 %85, 0
 and i1 %74, %86
 zext i1 %81 to i8
 store i8 %88, ptr %26
 sub i64 0, %85
 select i1 %87, i64 %89, i64 %85
 lshr i64 %90, %84
 call void @put_integer(ptr %0, ptr %8, i64 %91, i1 zeroext %87)
 br label %163
92:
 load i32, ptr %20
 call ptr @slot_of(ptr %7, i32 %93)
 load double, ptr %94
 load i8, ptr %25, align 2
 trunc i8 %96 to i1
 fsub double %95, %95
 fcmp oeq double %98, 0.000000e+00
 and i1 %99, %97
 zext i1 %100 to i8
 store i8 %101, ptr %26
 call void @put_float(ptr %0, ptr %8, double %95)
 br label %163
102:
 load i32, ptr %20
 call ptr @slot_of(ptr %7, i32 %103)
 load i8, ptr %27
 trunc i8 %105 to i1
 br i1 %106, label %107, label %109
107:
 call zeroext i1 @put_wide(ptr %0, ptr %8, ptr %104, i64 1)
 br i1 %108, label %179, label %191
109:
 call void @put_text(ptr %0, ptr %8, ptr %104, i64 1)
 br label %163
110:
 load i32, ptr %20
 call ptr @slot_of(ptr %7, i32 %111)
 load ptr, ptr %112
 load i8, ptr %27
 trunc i8 %114 to i1
 load i32, ptr %17
 icmp slt i32 %116, 0
 zext i32 %116 to i64
 select i1 %117, i64 -1, i64 %118
 icmp ne ptr %113, null
 icmp ult i64 %119, 6
 select i1 %121, ptr @.str.3.49, ptr @.str.4.50
 select i1 %120, ptr %113, ptr %122
 and i1 %120, %115
 br i1 %124, label %125, label %127
125:
 icmp eq i64 %119, 0
 br i1 %126, label %167, label %129
127:
 call i64 @strnlen(ptr %123, i64 %119)
 call void @put_text(ptr %0, ptr %8, ptr %123, i64 %128)
 br label %163
129:
 phi i64 [ %135, %134 ], [ 0, %125 ]
 getelementptr i32, ptr %123, i64 %130
 load i32, ptr %131
 icmp eq i32 %132, 0
 br i1 %133, label %167, label %134
134:
 add i64 %130, 1
 icmp eq i64 %135, %119
 br i1 %136, label %167, label %129
137:
 load i32, ptr %20
 call ptr @slot_of(ptr %7, i32 %138)
 load ptr, ptr %139
 icmp eq ptr %140, null
 br i1 %141, label %142, label %143
142:
 call void @put_text(ptr %0, ptr %8, ptr @.str.5.51, i64 5)
 br label %163
143:
 store i8 120, ptr %23, align 4
 store i8 1, ptr %24, align 4
 load i8, ptr %25, align 2
 trunc i8 %144 to i1
 load i32, ptr %17
 icmp slt i32 %146, 0
 select i1 %145, i1 %147, i1 false
 zext i1 %148 to i8
 store i8 %149, ptr %26
 ptrtoint ptr %140 to i64
 call void @put_integer(ptr %0, ptr %8, i64 %150, i1 zeroext false)
 br label %163
151:
 load i32, ptr %20
 call ptr @slot_of(ptr %7, i32 %152)
 load ptr, ptr %153
 load i64, ptr %21
 store i64 %155, ptr %4
 load i32, ptr %22
 sext i32 %156 to i64
 call void @llvm.memcpy.p0.p0.i64(ptr %154, ptr %4, i64 %157, i1 false)
 br label %163
158:
 call void @put_bytes(ptr %0, ptr @.str.52, i64 1)
 br label %163
159:
 call void @flush(ptr %0)
 load i8, ptr %19, align 4
 store i8 %160, ptr %5
 getelementptr i8, ptr %5, i64 1
 store i8 0, ptr %161
 call void @die(ptr @.str.1.53, ptr %5, ptr @.str.2.54)
 unreachable
162:
 call void @put_bytes(ptr %0, ptr %31, i64 %38)
 br label %163
163:
 br label %179
164:
 phi ptr [ getelementptr (i8, ptr @__coroscope_platform, i64 24), %34 ], [ getelementptr (i8, ptr @__coroscope_platform, i64 12), %59 ]
 load i32, ptr %165
 store i32 %166, ptr @errno
 br label %191
167:
 phi i64 [ 0, %125 ], [ %119, %134 ], [ %130, %129 ]
 call zeroext i1 @put_wide(ptr %0, ptr %8, ptr %123, i64 %168)
 br i1 %169, label %179, label %191
170:
 phi ptr [ %174, %173 ], [ %32, %29 ]
 load i8, ptr %171
 switch i8 %172, label %173 [
 i8 0, label %175
 i8 37, label %175
 ]
173:
 getelementptr i8, ptr %171, i64 1
 br label %170
175:
 store ptr %171, ptr %6
 ptrtoint ptr %171 to i64
 ptrtoint ptr %31 to i64
 sub i64 %176, %177
 call void @put_bytes(ptr %0, ptr %31, i64 %178)
 br label %179
179:
 phi ptr [ %35, %107 ], [ %35, %163 ], [ %35, %167 ], [ %171, %175 ]
 load i8, ptr %180
 icmp eq i8 %181, 0
 br i1 %182, label %183, label %29
183:
 getelementptr i8, ptr %0, i64 24
 load i64, ptr %184
 icmp ugt i64 %185, 2147483647
 br i1 %186, label %187, label %189
187:
 load i32, ptr getelementptr (i8, ptr @__coroscope_platform, i64 24)
 store i32 %188, ptr @errno
 br label %191
189:
 trunc i64 %185 to i32
 br label %191
191:
 phi i32 [ -1, %164 ], [ -1, %187 ], [ %190, %189 ], [ -1, %167 ], [ -1, %107 ]
 ret i32 %192
}
define internal void @read_conversion(ptr %0, ptr %1) {
 store i32 0, ptr %0
 getelementptr i8, ptr %0, i64 4
 store i32 -1, ptr %3
 getelementptr i8, ptr %0, i64 8
 store i16 0, ptr %4, align 4
 getelementptr i8, ptr %0, i64 10
 store i8 32, ptr %5, align 2
 getelementptr i8, ptr %0, i64 11
 call void @llvm.memset.p0.i64(ptr %6, i8 0, i64 13, i1 false)
 getelementptr i8, ptr %0, i64 24
 store i32 -1, ptr %7
 getelementptr i8, ptr %0, i64 28
 store i64 0, ptr %8, align 4
 call i32 @read_position(ptr %0, ptr %1)
 getelementptr i8, ptr %0, i64 16
 store i32 %9, ptr %10
 getelementptr i8, ptr %0, i64 14
 getelementptr i8, ptr %0, i64 12
 getelementptr i8, ptr %0, i64 9
 load ptr, ptr %1
 br label %15
15:
 phi ptr [ %27, %25 ], [ %14, %2 ]
 load i8, ptr %16
 switch i8 %17, label %28 [
 i8 45, label %18
 i8 43, label %19
 i8 32, label %19
 i8 35, label %23
 i8 48, label %24
 i8 73, label %25
 i8 39, label %25
 ]
18:
 store i8 1, ptr %6
 br label %25
19:
 load i8, ptr %13
 icmp eq i8 %20, 43
 select i1 %21, i8 43, i8 %17
 store i8 %22, ptr %13
 br label %25
23:
 store i8 1, ptr %12, align 4
 br label %25
24:
 store i8 1, ptr %11, align 2
 br label %25
25:
 load ptr, ptr %1
 getelementptr i8, ptr %26, i64 1
 store ptr %27, ptr %1
 br label %15
28:
 call i32 @read_count(ptr %0, ptr %1, ptr %0)
 getelementptr i8, ptr %0, i64 20
 store i32 %29, ptr %30
 load ptr, ptr %1
 load i8, ptr %31
 icmp eq i8 %32, 46
 br i1 %33, label %34, label %38
34:
 getelementptr i8, ptr %31, i64 1
 store ptr %35, ptr %1
 call i32 @read_count(ptr %0, ptr %1, ptr %3)
 store i32 %36, ptr %7
 load ptr, ptr %1
 br label %38
38:
 phi ptr [ %37, %34 ], [ %31, %28 ]
 getelementptr i8, ptr %39, i64 1
 store ptr %40, ptr %1
 load i8, ptr %39
 switch i8 %41, label %54 [
 i8 104, label %42
 i8 108, label %47
 i8 122, label %57
 i8 90, label %57
 i8 116, label %57
 i8 106, label %57
 i8 113, label %57
 i8 76, label %57
 ]
42:
 load i8, ptr %40
 icmp eq i8 %43, 104
 br i1 %44, label %45, label %57
45:
 getelementptr i8, ptr %39, i64 2
 br label %54
47:
 getelementptr i8, ptr %0, i64 33
 store i8 1, ptr %48
 load ptr, ptr %1
 load i8, ptr %49
 icmp eq i8 %50, 108
 br i1 %51, label %52, label %57
52:
 getelementptr i8, ptr %49, i64 1
 br label %54
54:
 phi ptr [ %53, %52 ], [ %46, %45 ], [ %39, %38 ]
 phi i32 [ 8, %52 ], [ 1, %45 ], [ 4, %38 ]
 store ptr %55, ptr %1
 br label %57
57:
 phi i32 [ 8, %38 ], [ 8, %38 ], [ 2, %42 ], [ 8, %38 ], [ 8, %38 ], [ 8, %47 ], [ 8, %38 ], [ 8, %38 ], [ %56, %54 ]
 store i32 %58, ptr %8
 load ptr, ptr %1
 load i8, ptr %59
 getelementptr i8, ptr %0, i64 32
 store i8 %60, ptr %61, align 4
 icmp eq i8 %60, 0
 br i1 %62, label %66, label %63
63:
 load ptr, ptr %1
 getelementptr i8, ptr %64, i64 1
 store ptr %65, ptr %1
 br label %66
66:
 add i8 %60, -65
 icmp ult i8 %67, 26
 getelementptr i8, ptr %0, i64 15
 zext i1 %68 to i8
 store i8 %70, ptr %69
 icmp eq i8 %60, 105
 add i8 %60, 32
 select i1 %68, i8 %72, i8 %60
 select i1 %71, i8 100, i8 %73
 store i8 %74, ptr %4, align 4
 getelementptr i8, ptr %0, i64 33
 load i8, ptr %75
 or i8 %76, %70
 store i8 %77, ptr %75
 ret void
}
define internal ptr @slot_of(ptr %0, i32 %1) {
 icmp eq i32 %1, 0
 br i1 %3, label %4, label %8
4:
 getelementptr i8, ptr %0, i64 16
 load ptr, ptr %5
 getelementptr i8, ptr %6, i64 8
 store ptr %7, ptr %5
 br label %18
8:
 getelementptr i8, ptr %0, i64 8
 load ptr, ptr %9
 icmp sgt i32 %1, 1
 br i1 %11, label %12, label %18
12:
 add i32 %1, -2
 zext i32 %13 to i64
 shl i64 %14, 3
 getelementptr i8, ptr %10, i64 %15
 getelementptr i8, ptr %16, i64 8
 br label %18
18:
 phi ptr [ %6, %4 ], [ %10, %8 ], [ %17, %12 ]
 ret ptr %19
}
define internal zeroext i1 @put_wide(ptr %0, ptr %1, ptr %2, i64 %3) {
 icmp eq i64 %3, 0
 br i1 %5, label %6, label %11
6:
 call i64 @begin_field(ptr %0, ptr %1, ptr @.str.3.49, i64 %3)
 br label %20
8:
 add i64 %12, 1
 icmp eq i64 %9, %3
 br i1 %10, label %18, label %11
11:
 phi i64 [ %9, %8 ], [ 0, %4 ]
 getelementptr i32, ptr %2, i64 %12
 load i32, ptr %13
 icmp ugt i32 %14, 127
 br i1 %15, label %16, label %8
16:
 load i32, ptr getelementptr (i8, ptr @__coroscope_platform, i64 28)
 store i32 %17, ptr @errno
 br label %31
18:
 call i64 @begin_field(ptr %0, ptr %1, ptr @.str.3.49, i64 %3)
 br label %24
20:
 phi i64 [ %7, %6 ], [ %19, %24 ]
 getelementptr i8, ptr %1, i64 10
 load i8, ptr %22, align 2
 call void @put_repeated(ptr %0, i8 signext %23, i64 %21)
 br label %31
24:
 phi i64 [ %29, %24 ], [ 0, %18 ]
 getelementptr i32, ptr %2, i64 %25
 load i32, ptr %26
 trunc i32 %27 to i8
 call void @put_repeated(ptr %0, i8 signext %28, i64 1)
 add i64 %25, 1
 icmp eq i64 %29, %3
 br i1 %30, label %20, label %24
31:
 phi i1 [ false, %16 ], [ true, %20 ]
 ret i1 %32
}
define internal i32 @read_position(ptr %0, ptr %1) {
 alloca ptr, align 8
 load ptr, ptr %1
 store ptr %4, ptr %3
 load i8, ptr %4
 sext i8 %5 to i32
 add i32 %6, -48
 icmp ult i32 %7, 10
 br i1 %8, label %9, label %18
9:
 call i32 @read_number(ptr %0, ptr %3)
 icmp eq i32 %10, 0
 br i1 %11, label %18, label %12
12:
 load ptr, ptr %3
 load i8, ptr %13
 icmp eq i8 %14, 36
 br i1 %15, label %16, label %18
16:
 getelementptr i8, ptr %13, i64 1
 store ptr %17, ptr %1
 br label %18
18:
 phi i32 [ %10, %16 ], [ 0, %12 ], [ 0, %9 ], [ 0, %2 ]
 ret i32 %19
}
define internal i32 @read_count(ptr %0, ptr %1, ptr %2) {
 load ptr, ptr %1
 load i8, ptr %4
 icmp eq i8 %5, 42
 br i1 %6, label %7, label %10
7:
 getelementptr i8, ptr %4, i64 1
 store ptr %8, ptr %1
 call i32 @read_position(ptr %0, ptr %1)
 br label %12
10:
 call i32 @read_number(ptr %0, ptr %1)
 store i32 %11, ptr %2
 br label %12
12:
 phi i32 [ %9, %7 ], [ -1, %10 ]
 ret i32 %13
}
define internal i32 @read_number(ptr %0, ptr %1) {
 load ptr, ptr %1
 load i8, ptr %3
 sext i8 %4 to i32
 add i32 %5, -48
 icmp ult i32 %6, 10
 br i1 %7, label %8, label %32
8:
 getelementptr i8, ptr %0, i64 34
 br label %10
10:
 phi ptr [ %3, %8 ], [ %26, %25 ]
 phi i32 [ 0, %8 ], [ %27, %25 ]
 getelementptr i8, ptr %11, i64 1
 store ptr %13, ptr %1
 load i8, ptr %11
 sext i8 %14 to i32
 sub i32 -2147483601, %15
 udiv i32 %16, 10
 icmp sgt i32 %12, %17
 br i1 %18, label %19, label %21
19:
 store i8 1, ptr %9, align 2
 load ptr, ptr %1
 br label %25
21:
 mul i32 %12, 10
 add i32 %22, -48
 add i32 %23, %15
 br label %25
25:
 phi ptr [ %20, %19 ], [ %13, %21 ]
 phi i32 [ %12, %19 ], [ %24, %21 ]
 load i8, ptr %26
 sext i8 %28 to i32
 add i32 %29, -48
 icmp ult i32 %30, 10
 br i1 %31, label %10, label %32
32:
 phi i32 [ 0, %2 ], [ %27, %25 ]
 ret i32 %33
}
define internal i32 @format_into(ptr %0, i64 %1, ptr %2, ptr %3) {
 alloca { ptr, i64, i64, i64, ptr, ptr }, align 8
 store ptr %0, ptr %5
 getelementptr i8, ptr %5, i64 8
 store i64 %1, ptr %6
 getelementptr i8, ptr %5, i64 16
 store i64 0, ptr %7
 getelementptr i8, ptr %5, i64 24
 store i64 0, ptr %8
 getelementptr i8, ptr %5, i64 32
 store ptr null, ptr %9
 getelementptr i8, ptr %5, i64 40
 store ptr null, ptr %10
 call i32 @format(ptr %5, ptr %2, ptr %3)
 icmp eq i64 %1, 0
 br i1 %12, label %18, label %13
13:
 load i64, ptr %7
 add i64 %1, -1
 call i64 @llvm.umin.i64(i64 %14, i64 %15)
 getelementptr i8, ptr %0, i64 %16
 store i8 0, ptr %17
 br label %18
18:
 ret i32 %11
}
define internal i32 @print_to(i32 %0, ptr %1, ...) {
 alloca ptr, align 8
 call void @llvm.va_start.p0(ptr %3)
 load ptr, ptr %3
 call i32 @format_to(i32 %0, ptr %1, ptr %4)
 ret i32 %5
}
define ptr @__errno_location() {
 ret ptr @errno
}
define ptr @getenv(ptr %0) {
 ret ptr null
}
define i32 @__cxa_atexit(ptr %0, ptr %1, ptr %2) {
 store volatile ptr @run_handlers, ptr @before_exit, align 8
 call i32 @add_handler(ptr %0, ptr null, ptr %1)
 ret i32 %4
}
define internal void @run_handlers() {
 br label %1
1:
 load ptr, ptr @page
 getelementptr i8, ptr %2, i64 8
 load i64, ptr %3
 icmp eq i64 %4, 0
 br i1 %5, label %6, label %9
6:
 load ptr, ptr %2
 icmp eq ptr %7, null
 br i1 %8, label %23, label %22
9:
 getelementptr i8, ptr %2, i64 16
 add i64 %4, -1
 store i64 %11, ptr %3
 getelementptr { ptr, ptr, ptr }, ptr %10, i64 %11
 getelementptr i8, ptr %12, i64 8
 load ptr, ptr %13
 icmp eq ptr %14, null
 br i1 %15, label %18, label %16
16:
 call void %14()
 br label %17
17:
 br label %1
18:
 load ptr, ptr %12
 getelementptr i8, ptr %12, i64 16
 load ptr, ptr %20
 call void %19(ptr %21)
 br label %17
22:
 store ptr %7, ptr @page
 call void @__coroscope_free(ptr %2)
 br label %17
23:
 ret void
}
define internal i32 @add_handler(ptr %0, ptr %1, ptr %2) {
 load ptr, ptr @page
 getelementptr i8, ptr %4, i64 8
 load i64, ptr %5
 icmp eq i64 %6, 32
 br i1 %7, label %8, label %14
8:
 call ptr @__coroscope_allocate(i64 784, i64 16)
 icmp eq ptr %9, null
 br i1 %10, label %23, label %11
11:
 load ptr, ptr @page
 store ptr %12, ptr %9
 getelementptr i8, ptr %9, i64 8
 store i64 0, ptr %13
 store ptr %9, ptr @page
 br label %14
14:
 phi i64 [ 0, %11 ], [ %6, %3 ]
 phi ptr [ %9, %11 ], [ %4, %3 ]
 getelementptr i8, ptr %16, i64 16
 getelementptr i8, ptr %16, i64 8
 add i64 %15, 1
 store i64 %19, ptr %18
 getelementptr { ptr, ptr, ptr }, ptr %17, i64 %15
 store ptr %0, ptr %20
 getelementptr i8, ptr %20, i64 8
 store ptr %1, ptr %21
 getelementptr i8, ptr %20, i64 16
 store ptr %2, ptr %22
 br label %23
23:
 phi i32 [ 0, %14 ], [ -1, %8 ]
 ret i32 %24
}
define i32 @__cxa_thread_atexit(ptr %0, ptr %1, ptr %2) {
 call ptr @__coroscope_allocate(i64 24, i64 16)
 icmp eq ptr %4, null
 br i1 %5, label %10, label %6
6:
 load ptr, ptr @thread_objects
 store ptr %7, ptr %4
 getelementptr i8, ptr %4, i64 8
 store ptr %0, ptr %8
 getelementptr i8, ptr %4, i64 16
 store ptr %1, ptr %9
 store ptr %4, ptr @thread_objects
 store volatile ptr @destroy_thread_objects, ptr @end_thread, align 8
 br label %10
10:
 phi i32 [ 0, %6 ], [ -1, %3 ]
 ret i32 %11
}
define internal void @destroy_thread_objects() {
 load ptr, ptr @thread_objects
 icmp eq ptr %1, null
 br i1 %2, label %12, label %3
3:
 phi ptr [ %10, %3 ], [ %1, %0 ]
 load ptr, ptr %4
 getelementptr i8, ptr %4, i64 8
 load ptr, ptr %6
 getelementptr i8, ptr %4, i64 16
 load ptr, ptr %8
 call void @__coroscope_free(ptr %4)
 store ptr %5, ptr @thread_objects
 call void %7(ptr %9)
 load ptr, ptr @thread_objects
 icmp eq ptr %10, null
 br i1 %11, label %12, label %3
12:
 ret void
}
define i32 @atexit(ptr %0) {
 store volatile ptr @run_handlers, ptr @before_exit, align 8
 call i32 @add_handler(ptr null, ptr %0, ptr null)
 ret i32 %2
}
define void @exit(i32 %0) {
 load volatile ptr, ptr @end_thread, align 8
 icmp eq ptr %2, null
 br i1 %3, label %6, label %4
4:
 load volatile ptr, ptr @end_thread, align 8
 call void %5()
 br label %6
6:
 load volatile ptr, ptr @before_exit, align 8
 icmp eq ptr %7, null
 br i1 %8, label %11, label %9
9:
 load volatile ptr, ptr @before_exit, align 8
 call void %10()
 br label %11
11:
 call void @__coroscope_exit(i32 %0)
 unreachable
}
declare void @__coroscope_exit(i32)
define void @_Exit(i32 %0) {
 call void @__coroscope_exit(i32 %0)
 unreachable
}
define internal void @complain(ptr %0) {
 call i64 @strlen(ptr %0)
 call void @__coroscope_write(i32 2, ptr %0, i64 %2)
 ret void
}
define internal void @die(ptr %0, ptr %1, ptr %2) {
 call void @complain(ptr %0)
 call void @complain(ptr %1)
 call void @complain(ptr %2)
 call void @complain(ptr @.str.65)
 call void @__coroscope_exit(i32 134)
 unreachable
}
define void @abort() {
 call void @die(ptr @.str.1.66, ptr @.str.2.67, ptr @.str.3.68)
 unreachable
}
define void @__assert_fail(ptr %0, ptr %1, i32 %2, ptr %3) {
 call i32 (i32, ptr, ...) @print_to(i32 2, ptr @.str.4.69, ptr %1, i32 %2, ptr %3)
 call void @die(ptr @.str.5.70, ptr %0, ptr @.str.6.71)
 unreachable
}
define void @_ZSt21__glibcxx_assert_failPKciS0_S0_(ptr %0, i32 %1, ptr %2, ptr %3) {
 call void @__assert_fail(ptr %3, ptr %0, i32 %1, ptr %2)
 unreachable
}
define void @_ZNSt3__122__libcpp_verbose_abortEPKcz(ptr %0, ...) {
 alloca ptr, align 8
 call void @llvm.va_start.p0(ptr %2)
 load ptr, ptr %2
 call i32 @format_to(i32 2, ptr %0, ptr %3)
 call void @die(ptr @.str.3.68, ptr @.str.3.68, ptr @.str.3.68)
 unreachable
}
define void @__cxa_pure_virtual() {
 call void @die(ptr @.str.7.72, ptr @.str.8.73, ptr @.str.3.68)
 unreachable
}
define void @__cxa_deleted_virtual() {
 call void @die(ptr @.str.9.74, ptr @.str.8.73, ptr @.str.3.68)
 unreachable
}
define void @__stack_chk_fail() {
 call void @die(ptr @.str.10.75, ptr @.str.3.68, ptr @.str.3.68)
 unreachable
}
define i32 @__cxa_guard_acquire(ptr %0) {
 load i8, ptr %0
 icmp eq i8 %2, 0
 br i1 %3, label %4, label %10
4:
 getelementptr i8, ptr %0, i64 1
 load i8, ptr %5
 icmp eq i8 %6, 0
 br i1 %7, label %9, label %8
8:
 call void @die(ptr @.str.1.66, ptr @.str.11.76, ptr @.str.3.68)
 unreachable
9:
 store i8 1, ptr %5
 br label %10
10:
 phi i32 [ 1, %9 ], [ 0, %1 ]
 ret i32 %11
}
define void @__cxa_guard_release(ptr %0) {
 store i8 1, ptr %0
 getelementptr i8, ptr %0, i64 1
 store i8 0, ptr %2
 ret void
}
define void @__cxa_guard_abort(ptr %0) {
 getelementptr i8, ptr %0, i64 1
 store i8 0, ptr %2
 ret void
}
define double @strtod(ptr %0, ptr %1) {
 alloca { i32, i32 }, align 4
 store i32 53, ptr %3
 getelementptr i8, ptr %3, i64 4
 store i32 1023, ptr %4
 call double @read_float(ptr %0, ptr %1, ptr byval({ i32, i32 }) %3)
 ret double %5
}
define internal double @read_float(ptr %0, ptr %1, ptr byval({ i32, i32 }) %2) {
 alloca { [96 x i32], i32, i32 }, align 4
 alloca { i32, i32 }, align 8
 alloca ptr, align 8
 alloca { i32, i32 }, align 8
 alloca ptr, align 8
 alloca { double, i64 }, align 8
 br label %10
10:
 phi ptr [ %0, %3 ], [ %16, %10 ]
 load i8, ptr %11
 sext i8 %12 to i32
 call i32 @isspace(i32 %13)
 icmp eq i32 %14, 0
 getelementptr i8, ptr %11, i64 1
 br i1 %15, label %17, label %10
17:
 load i8, ptr %11
 icmp eq i8 %18, 45
 icmp eq i8 %18, 43
 or i1 %19, %20
 zext i1 %21 to i64
 getelementptr i8, ptr %11, i64 %22
 store ptr %23, ptr %8
 call i32 @strncasecmp(ptr %23, ptr @.str.77, i64 3)
 icmp eq i32 %24, 0
 br i1 %25, label %26, label %31
26:
 call i32 @strncasecmp(ptr %23, ptr @.str.1.78, i64 8)
 icmp eq i32 %27, 0
 select i1 %28, i64 8, i64 3
 getelementptr i8, ptr %23, i64 %29
 store ptr %30, ptr %8
 br label %122
31:
 call i32 @strncasecmp(ptr %23, ptr @.str.2.79, i64 3)
 icmp eq i32 %32, 0
 br i1 %33, label %34, label %50
34:
 load i64, ptr %2, align 4
 store i64 %35, ptr %7
 getelementptr i8, ptr %23, i64 3
 store ptr %36, ptr %8
 load i8, ptr %36
 icmp eq i8 %37, 40
 br i1 %38, label %39, label %48
39:
 getelementptr i8, ptr %23, i64 4
 store ptr %40, ptr %6
 call double @read_payload(ptr %6, i8 signext 41, ptr byval({ i32, i32 }) %7)
 load ptr, ptr %6
 load i8, ptr %42
 icmp eq i8 %43, 41
 br i1 %44, label %45, label %47
45:
 getelementptr i8, ptr %42, i64 1
 store ptr %46, ptr %8
 br label %47
47:
 br label %48
48:
 phi double [ %41, %47 ], [ 0x7FF8000000000000, %34 ]
 br label %122
50:
 load i64, ptr %2, align 4
 store i64 %51, ptr %5
 getelementptr i8, ptr %4, i64 388
 store i32 0, ptr %52
 getelementptr i8, ptr %4, i64 384
 store i32 0, ptr %53
 call i32 @strncasecmp(ptr %23, ptr @.str.3.80, i64 2)
 icmp eq i32 %54, 0
 br i1 %55, label %56, label %78
56:
 getelementptr i8, ptr %23, i64 2
 load i8, ptr %57
 icmp eq i8 %58, 46
 zext i1 %59 to i64
 getelementptr i8, ptr %57, i64 %60
 load i8, ptr %61
 sext i8 %62 to i32
 add i32 %63, -48
 icmp ult i32 %64, 10
 br i1 %65, label %70, label %66
66:
 or i8 %62, 32
 add i8 %67, -97
 icmp ult i8 %68, 6
 br i1 %69, label %70, label %78
70:
 store ptr %57, ptr %8
 call i64 @read_digits(ptr %8, i32 16, ptr %4)
 shl i64 %71, 2
 call i64 @read_exponent(ptr %8, i8 signext 112)
 add i64 %72, %73
 call i64 @llvm.smax.i64(i64 %74, i64 -5200)
 call i64 @llvm.smin.i64(i64 %75, i64 5200)
 trunc i64 %76 to i32
 call void @round_scaled(ptr sret({ double, i64 }) %9, ptr %4, i32 0, i32 %77, ptr byval({ i32, i32 }) %5)
 br label %115
78:
 load i8, ptr %23
 icmp eq i8 %79, 46
 zext i1 %80 to i64
 getelementptr i8, ptr %23, i64 %81
 load i8, ptr %82
 sext i8 %83 to i32
 add i32 %84, -48
 icmp ult i32 %85, 10
 br i1 %86, label %89, label %87
87:
 store double 0.000000e+00, ptr %9
 getelementptr i8, ptr %9, i64 8
 store i64 0, ptr %88
 br label %115
89:
 call i64 @read_digits(ptr %8, i32 10, ptr %4)
 load i32, ptr %53
 icmp eq i32 %91, 0
 br i1 %92, label %107, label %93
93:
 shl i32 %91, 5
 sext i32 %91 to i64
 getelementptr i32, ptr %4, i64 %95
 getelementptr i8, ptr %96, i64 -4
 load i32, ptr %97
 call i32 @llvm.ctlz.i32(i32 %98, i1 false)
 sub i32 %94, %99
 mul i32 %100, 3
 sdiv i32 %101, -10
 call i32 @llvm.smax.i32(i32 %102, i32 -1441)
 call i32 @llvm.smin.i32(i32 %103, i32 -1)
 add i32 %104, 311
 sext i32 %105 to i64
 br label %107
107:
 phi i64 [ %106, %93 ], [ 310, %89 ]
 call i64 @read_exponent(ptr %8, i8 signext 101)
 add i64 %109, %90
 icmp slt i64 %110, -1130
 call i64 @llvm.smin.i64(i64 %110, i64 %108)
 trunc i64 %112 to i32
 select i1 %111, i32 -1130, i32 %113
 call void @round_scaled(ptr sret({ double, i64 }) %9, ptr %4, i32 %114, i32 %114, ptr byval({ i32, i32 }) %5)
 br label %115
115:
 load double, ptr %9
 getelementptr i8, ptr %9, i64 8
 load i64, ptr %117
 icmp eq i64 %118, 0
 br i1 %119, label %122, label %120
120:
 load i32, ptr getelementptr (i8, ptr @__coroscope_platform, i64 20)
 store i32 %121, ptr @errno
 br label %122
122:
 phi double [ %116, %115 ], [ %116, %120 ], [ 0x7FF0000000000000, %26 ], [ %49, %48 ]
 icmp eq ptr %1, null
 load ptr, ptr %8
 br i1 %124, label %129, label %126
126:
 icmp eq ptr %125, %23
 select i1 %127, ptr %0, ptr %125
 store ptr %128, ptr %1
 br label %129
129:
 icmp ne ptr %125, %23
 select i1 %19, i1 %130, i1 false
 fneg double %123
 select i1 %131, double %132, double %123
 ret double %133
}
define internal double @read_payload(ptr %0, i8 signext %1, ptr byval({ i32, i32 }) %2) {
 alloca ptr, align 8
 load ptr, ptr %0
 br label %6
6:
 phi ptr [ %19, %18 ], [ %5, %3 ]
 load i8, ptr %7
 sext i8 %8 to i32
 add i32 %9, -48
 icmp ult i32 %10, 10
 br i1 %11, label %18, label %12
12:
 or i8 %8, 32
 add i8 %13, -97
 icmp ult i8 %14, 26
 icmp eq i8 %8, 95
 or i1 %16, %15
 br i1 %17, label %18, label %20
18:
 getelementptr i8, ptr %7, i64 1
 store ptr %19, ptr %0
 br label %6
20:
 load i32, ptr @errno
 call i64 @strtoull(ptr %5, ptr %4, i32 0)
 store i32 %21, ptr @errno
 load ptr, ptr %4
 load ptr, ptr %0
 icmp eq ptr %23, %24
 br i1 %25, label %26, label %37
26:
 load i8, ptr %24
 icmp eq i8 %27, %1
 br i1 %28, label %29, label %37
29:
 load i32, ptr %2
 sub i32 65, %30
 zext i32 %31 to i64
 shl i64 %22, %32
 lshr i64 %33, 12
 or i64 %34, 9221120237041090560
 bitcast i64 %35 to double
 br label %37
37:
 phi double [ %36, %29 ], [ 0x7FF8000000000000, %26 ], [ 0x7FF8000000000000, %20 ]
 ret double %38
}
define internal i64 @read_digits(ptr %0, i32 %1, ptr %2) {
 getelementptr i8, ptr %2, i64 384
 getelementptr i8, ptr %2, i64 388
 load ptr, ptr %0
 br label %7
7:
 phi ptr [ %6, %3 ], [ %65, %61 ]
 phi i64 [ 0, %3 ], [ %62, %61 ]
 phi i1 [ false, %3 ], [ %63, %61 ]
 load i8, ptr %8
 sext i8 %11 to i32
 add i32 %12, -48
 icmp ult i32 %13, 10
 br i1 %14, label %27, label %15
15:
 or i8 %11, 32
 zext i8 %16 to i32
 add i8 %16, -97
 icmp ult i8 %18, 26
 add i32 %17, -87
 icmp ult i32 %20, %1
 select i1 %19, i1 %21, i1 false
 br i1 %22, label %27, label %23
23:
 icmp ne i8 %11, 46
 select i1 %24, i1 true, i1 %10
 br i1 %25, label %26, label %61
26:
 ret i64 %9
27:
 icmp eq i8 %11, 46
 br i1 %28, label %61, label %29
29:
 load i32, ptr %4
 icmp eq i32 %30, 0
 br i1 %31, label %41, label %32
32:
 shl i32 %30, 5
 sext i32 %30 to i64
 getelementptr i32, ptr %2, i64 %34
 getelementptr i8, ptr %35, i64 -4
 load i32, ptr %36
 call i32 @llvm.ctlz.i32(i32 %37, i1 false)
 sub i32 %33, %38
 icmp slt i32 %39, 2600
 br i1 %40, label %41, label %53
41:
 br i1 %14, label %49, label %42
42:
 or i8 %11, 32
 zext i8 %43 to i32
 add i8 %43, -97
 icmp ult i8 %45, 26
 add i32 %44, -87
 select i1 %46, i32 %47, i32 36
 br label %49
49:
 phi i32 [ %48, %42 ], [ %13, %41 ]
 call void @multiply_add(ptr %2, i32 %1, i32 %50)
 sext i1 %10 to i64
 add i64 %9, %51
 br label %61
53:
 icmp ne i8 %11, 48
 zext i1 %54 to i32
 load i32, ptr %5
 or i32 %56, %55
 store i32 %57, ptr %5
 xor i1 %10, true
 zext i1 %58 to i64
 add i64 %9, %59
 br label %61
61:
 phi i64 [ %60, %53 ], [ %52, %49 ], [ %9, %27 ], [ %9, %23 ]
 phi i1 [ %10, %53 ], [ %10, %49 ], [ true, %27 ], [ true, %23 ]
 load ptr, ptr %0
 getelementptr i8, ptr %64, i64 1
 store ptr %65, ptr %0
 br label %7
}
define internal i64 @read_exponent(ptr %0, i8 signext %1) {
 load ptr, ptr %0
 load i8, ptr %3
 or i8 %4, 32
 icmp eq i8 %5, %1
 br i1 %6, label %7, label %43
7:
 getelementptr i8, ptr %3, i64 1
 load i8, ptr %8
 icmp eq i8 %9, 45
 icmp eq i8 %9, 43
 or i1 %10, %11
 zext i1 %12 to i64
 getelementptr i8, ptr %8, i64 %13
 load i8, ptr %14
 sext i8 %15 to i32
 add i32 %16, -48
 icmp ult i32 %17, 10
 br i1 %18, label %19, label %43
19:
 store ptr %14, ptr %0
 load i8, ptr %14
 sext i8 %20 to i32
 add i32 %21, -48
 icmp ult i32 %22, 10
 br i1 %23, label %24, label %39
24:
 phi i8 [ %35, %24 ], [ %20, %19 ]
 phi i64 [ %33, %24 ], [ 0, %19 ]
 phi ptr [ %34, %24 ], [ %14, %19 ]
 icmp slt i64 %26, 2147483647
 mul i64 %26, 10
 sext i8 %25 to i64
 add i64 %29, -48
 add i64 %31, %30
 select i1 %28, i64 %32, i64 %26
 getelementptr i8, ptr %27, i64 1
 store ptr %34, ptr %0
 load i8, ptr %34
 sext i8 %35 to i32
 add i32 %36, -48
 icmp ult i32 %37, 10
 br i1 %38, label %24, label %39
39:
 phi i64 [ 0, %19 ], [ %33, %24 ]
 sub i64 0, %40
 select i1 %10, i64 %41, i64 %40
 br label %43
43:
 phi i64 [ %42, %39 ], [ 0, %7 ], [ 0, %2 ]
 ret i64 %44
}
define internal void @round_scaled(ptr sret({ double, i64 }) %0, ptr %1, i32 %2, i32 %3, ptr byval({ i32, i32 }) %4) {
 getelementptr i8, ptr %1, i64 384
 load i32, ptr %6
 icmp eq i32 %7, 0
 br i1 %8, label %9, label %11
9:
 store double 0.000000e+00, ptr %0
 getelementptr i8, ptr %0, i64 8
 store i64 0, ptr %10
 br label %52
11:
 icmp slt i32 %2, 0
 br i1 %12, label %13, label %17
13:
 mul i32 %2, -7
 udiv i32 %14, 3
 add i32 %15, 65
 br label %17
17:
 phi i32 [ %16, %13 ], [ 65, %11 ]
 shl i32 %7, 5
 sext i32 %7 to i64
 getelementptr i32, ptr %1, i64 %20
 getelementptr i8, ptr %21, i64 -4
 load i32, ptr %22
 call i32 @llvm.ctlz.i32(i32 %23, i1 false)
 sub i32 %24, %19
 add i32 %25, %18
 icmp sgt i32 %26, 0
 br i1 %27, label %28, label %30
28:
 call void @scale(ptr %1, i32 2, i32 %26)
 sub i32 %3, %26
 br label %30
30:
 phi i32 [ %29, %28 ], [ %3, %17 ]
 call void @scale(ptr %1, i32 5, i32 %2)
 load i32, ptr %6
 icmp eq i32 %32, 0
 br i1 %33, label %42, label %34
34:
 shl i32 %32, 5
 sext i32 %32 to i64
 getelementptr i32, ptr %1, i64 %36
 getelementptr i8, ptr %37, i64 -4
 load i32, ptr %38
 call i32 @llvm.ctlz.i32(i32 %39, i1 false)
 sub i32 %35, %40
 br label %42
42:
 phi i32 [ %41, %34 ], [ 0, %30 ]
 sub i32 64, %43
 call void @scale(ptr %1, i32 2, i32 %44)
 load i64, ptr %1, align 4
 getelementptr i8, ptr %1, i64 388
 load i32, ptr %46
 sext i32 %47 to i64
 or i64 %45, %48
 add i32 %31, -64
 add i32 %50, %43
 call void @round_binary(ptr sret({ double, i64 }) %0, i64 %49, i32 %51, ptr byval({ i32, i32 }) %4)
 br label %52
52:
 ret void
}
define internal void @scale(ptr %0, i32 %1, i32 %2) {
 icmp slt i32 %2, 0
 icmp eq i32 %2, 0
 br i1 %5, label %8, label %6
6:
 call i32 @llvm.abs.i32(i32 %2, i1 true)
 br label %9
8:
 ret void
9:
 phi i32 [ 1, %6 ], [ %18, %17 ]
 phi i32 [ %7, %6 ], [ %13, %17 ]
 mul i32 %10, %1
 add i32 %11, -1
 icmp ne i32 %13, 0
 icmp ult i32 %12, 858993460
 select i1 %14, i1 %15, i1 false
 br i1 %16, label %17, label %19
17:
 phi i32 [ %12, %9 ], [ 1, %22 ]
 br label %9
19:
 br i1 %4, label %20, label %21
20:
 call void @divide(ptr %0, i32 %12)
 br label %22
21:
 call void @multiply_add(ptr %0, i32 %12, i32 0)
 br label %22
22:
 icmp eq i32 %13, 0
 br i1 %23, label %8, label %17
}
define internal void @divide(ptr %0, i32 %1) {
 getelementptr i8, ptr %0, i64 384
 load i32, ptr %3
 icmp eq i32 %4, 0
 br i1 %5, label %36, label %6
6:
 zext i32 %1 to i64
 sext i32 %4 to i64
 br label %13
9:
 load i32, ptr %3
 icmp ne i64 %26, 0
 icmp eq i32 %10, 0
 br i1 %12, label %36, label %28
13:
 phi i64 [ %8, %6 ], [ %16, %13 ]
 phi i64 [ 0, %6 ], [ %26, %13 ]
 add i64 %14, -1
 shl i64 %15, 32
 getelementptr i32, ptr %0, i64 %16
 load i32, ptr %18
 zext i32 %19 to i64
 or i64 %17, %20
 freeze i64 %21
 udiv i64 %22, %7
 trunc i64 %23 to i32
 store i32 %24, ptr %18
 mul i64 %23, %7
 sub i64 %22, %25
 icmp eq i64 %16, 0
 br i1 %27, label %9, label %13
28:
 sext i32 %10 to i64
 getelementptr i32, ptr %0, i64 %29
 getelementptr i8, ptr %30, i64 -4
 load i32, ptr %31
 icmp eq i32 %32, 0
 br i1 %33, label %34, label %36
34:
 add i32 %10, -1
 store i32 %35, ptr %3
 br label %36
36:
 phi i1 [ %11, %9 ], [ %11, %34 ], [ %11, %28 ], [ false, %2 ]
 zext i1 %37 to i32
 getelementptr i8, ptr %0, i64 388
 load i32, ptr %39
 or i32 %40, %38
 store i32 %41, ptr %39
 ret void
}
define internal void @multiply_add(ptr %0, i32 %1, i32 %2) {
 zext i32 %2 to i64
 getelementptr i8, ptr %0, i64 384
 load i32, ptr %5
 icmp sgt i32 %6, 0
 br i1 %7, label %8, label %10
8:
 zext i32 %1 to i64
 br label %14
10:
 phi i64 [ %4, %3 ], [ %24, %14 ]
 phi i32 [ %6, %3 ], [ %25, %14 ]
 icmp eq i64 %11, 0
 br i1 %13, label %33, label %28
14:
 phi i64 [ 0, %8 ], [ %23, %14 ]
 phi i64 [ %4, %8 ], [ %24, %14 ]
 getelementptr i32, ptr %0, i64 %15
 load i32, ptr %17
 zext i32 %18 to i64
 mul i64 %19, %9
 add i64 %20, %16
 trunc i64 %21 to i32
 store i32 %22, ptr %17
 add i64 %15, 1
 lshr i64 %21, 32
 load i32, ptr %5
 sext i32 %25 to i64
 icmp slt i64 %23, %26
 br i1 %27, label %14, label %10
28:
 trunc i64 %11 to i32
 add i32 %12, 1
 store i32 %30, ptr %5
 sext i32 %12 to i64
 getelementptr i32, ptr %0, i64 %31
 store i32 %29, ptr %32
 br label %33
33:
 ret void
}
define float @strtof(ptr %0, ptr %1) {
 alloca { i32, i32 }, align 4
 store i32 24, ptr %3
 getelementptr i8, ptr %3, i64 4
 store i32 127, ptr %4
 call double @read_float(ptr %0, ptr %1, ptr byval({ i32, i32 }) %3)
 fptrunc double %5 to float
 ret float %6
}
define double @atof(ptr %0) {
 alloca { i32, i32 }, align 4
 store i32 53, ptr %2
 getelementptr i8, ptr %2, i64 4
 store i32 1023, ptr %3
 call double @read_float(ptr %0, ptr null, ptr byval({ i32, i32 }) %2)
 ret double %4
}
define double @nan(ptr %0) {
 alloca ptr, align 8
 alloca { i32, i32 }, align 4
 store ptr %0, ptr %2
 store i32 53, ptr %3
 getelementptr i8, ptr %3, i64 4
 store i32 1023, ptr %4
 call double @read_payload(ptr %2, i8 signext 0, ptr byval({ i32, i32 }) %3)
 ret double %5
}
define float @nanf(ptr %0) {
 alloca ptr, align 8
 alloca { i32, i32 }, align 4
 store ptr %0, ptr %2
 store i32 24, ptr %3
 getelementptr i8, ptr %3, i64 4
 store i32 127, ptr %4
 call double @read_payload(ptr %2, i8 signext 0, ptr byval({ i32, i32 }) %3)
 fptrunc double %5 to float
 ret float %6
}
define i64 @strtol(ptr %0, ptr %1, i32 %2) {
 call i64 @read_integer(ptr %0, ptr %1, i32 %2, i64 9223372036854775807, i1 zeroext true, i1 zeroext false)
 ret i64 %4
}
define internal i64 @read_integer(ptr %0, ptr %1, i32 %2, i64 %3, i1 zeroext %4, i1 zeroext %5) {
 icmp eq ptr %1, null
 br i1 %7, label %9, label %8
8:
 store ptr %0, ptr %1
 br label %9
9:
 icmp eq i32 %2, 1
 icmp ugt i32 %2, 36
 or i1 %10, %11
 br i1 %12, label %13, label %15
13:
 load i32, ptr getelementptr (i8, ptr @__coroscope_platform, i64 12)
 store i32 %14, ptr @errno
 br label %126
15:
 phi ptr [ %21, %15 ], [ %0, %9 ]
 load i8, ptr %16
 sext i8 %17 to i32
 call i32 @isspace(i32 %18)
 icmp eq i32 %19, 0
 getelementptr i8, ptr %16, i64 1
 br i1 %20, label %22, label %15
22:
 load i8, ptr %16
 icmp eq i8 %23, 45
 icmp eq i8 %23, 43
 or i1 %24, %25
 zext i1 %26 to i64
 getelementptr i8, ptr %16, i64 %27
 and i32 %2, 47
 icmp eq i32 %29, 0
 br i1 %30, label %31, label %50
31:
 load i8, ptr %28
 icmp eq i8 %32, 48
 br i1 %33, label %34, label %50
34:
 getelementptr i8, ptr %28, i64 1
 load i8, ptr %35
 and i8 %36, -33
 icmp eq i8 %37, 88
 br i1 %38, label %39, label %50
39:
 getelementptr i8, ptr %28, i64 2
 load i8, ptr %40
 freeze i8 %41
 sext i8 %42 to i32
 add i32 %43, -48
 icmp ult i32 %44, 10
 br i1 %45, label %84, label %46
46:
 or i8 %42, 32
 add i8 %47, -97
 icmp ult i8 %48, 6
 br i1 %49, label %84, label %50
50:
 and i32 %2, 61
 icmp eq i32 %51, 0
 and i1 %52, %5
 br i1 %53, label %54, label %78
54:
 load i8, ptr %28
 icmp eq i8 %55, 48
 br i1 %56, label %57, label %78
57:
 getelementptr i8, ptr %28, i64 1
 load i8, ptr %58
 and i8 %59, -33
 icmp eq i8 %60, 66
 br i1 %61, label %62, label %78
62:
 getelementptr i8, ptr %28, i64 2
 load i8, ptr %63
 sext i8 %64 to i32
 add i32 %65, -48
 icmp ult i32 %66, 10
 br i1 %67, label %74, label %68
68:
 or i8 %64, 32
 zext i8 %69 to i32
 add i8 %69, -97
 icmp ult i8 %71, 26
 add i32 %70, -87
 br i1 %72, label %74, label %78
74:
 phi i32 [ %66, %62 ], [ %73, %68 ]
 freeze i32 %75
 icmp ult i32 %76, 2
 br i1 %77, label %84, label %78
78:
 icmp eq i32 %2, 0
 br i1 %79, label %80, label %84
80:
 load i8, ptr %28
 icmp eq i8 %81, 48
 select i1 %82, i32 8, i32 10
 br label %84
84:
 phi ptr [ %28, %80 ], [ %28, %78 ], [ %63, %74 ], [ %40, %46 ], [ %40, %39 ]
 phi i32 [ %83, %80 ], [ %2, %78 ], [ 2, %74 ], [ 16, %46 ], [ 16, %39 ]
 select i1 %4, i1 %24, i1 false
 zext i1 %87 to i64
 add i64 %3, %88
 zext i32 %86 to i64
 br label %91
91:
 phi i1 [ false, %84 ], [ %115, %118 ]
 phi i64 [ 0, %84 ], [ %120, %118 ]
 phi ptr [ %85, %84 ], [ %116, %118 ]
 load i8, ptr %94
 sext i8 %95 to i32
 add i32 %96, -48
 icmp ult i32 %97, 10
 br i1 %98, label %106, label %99
99:
 or i8 %95, 32
 zext i8 %100 to i32
 add i8 %100, -97
 icmp ult i8 %102, 26
 add i32 %101, -87
 select i1 %103, i32 %104, i32 36
 br label %106
106:
 phi i32 [ %105, %99 ], [ %97, %91 ]
 icmp ult i32 %107, %86
 br i1 %108, label %110, label %109
109:
 br i1 %92, label %121, label %123
110:
 zext i32 %107 to i64
 sub i64 %89, %111
 udiv i64 %112, %90
 icmp ugt i64 %93, %113
 or i1 %92, %114
 getelementptr i8, ptr %94, i64 1
 br i1 %7, label %118, label %117
117:
 store ptr %116, ptr %1
 br label %118
118:
 mul i64 %93, %90
 add i64 %119, %111
 br label %91
121:
 load i32, ptr getelementptr (i8, ptr @__coroscope_platform, i64 20)
 store i32 %122, ptr @errno
 br label %126
123:
 sub i64 0, %93
 select i1 %24, i64 %124, i64 %93
 br label %126
126:
 phi i64 [ 0, %13 ], [ %89, %121 ], [ %125, %123 ]
 ret i64 %127
}
define i64 @__isoc23_strtol(ptr %0, ptr %1, i32 %2) {
 call i64 @read_integer(ptr %0, ptr %1, i32 %2, i64 9223372036854775807, i1 zeroext true, i1 zeroext true)
 ret i64 %4
}
define i64 @strtoll(ptr %0, ptr %1, i32 %2) {
 call i64 @read_integer(ptr %0, ptr %1, i32 %2, i64 9223372036854775807, i1 zeroext true, i1 zeroext false)
 ret i64 %4
}
define i64 @__isoc23_strtoll(ptr %0, ptr %1, i32 %2) {
 call i64 @read_integer(ptr %0, ptr %1, i32 %2, i64 9223372036854775807, i1 zeroext true, i1 zeroext true)
 ret i64 %4
}
define i64 @strtoul(ptr %0, ptr %1, i32 %2) {
 call i64 @read_integer(ptr %0, ptr %1, i32 %2, i64 -1, i1 zeroext false, i1 zeroext false)
 ret i64 %4
}
define i64 @__isoc23_strtoul(ptr %0, ptr %1, i32 %2) {
 call i64 @read_integer(ptr %0, ptr %1, i32 %2, i64 -1, i1 zeroext false, i1 zeroext true)
 ret i64 %4
}
define i64 @strtoull(ptr %0, ptr %1, i32 %2) {
 call i64 @read_integer(ptr %0, ptr %1, i32 %2, i64 -1, i1 zeroext false, i1 zeroext false)
 ret i64 %4
}
define i64 @__isoc23_strtoull(ptr %0, ptr %1, i32 %2) {
 call i64 @read_integer(ptr %0, ptr %1, i32 %2, i64 -1, i1 zeroext false, i1 zeroext true)
 ret i64 %4
}
define i32 @atoi(ptr %0) {
 call i64 @read_integer(ptr %0, ptr null, i32 10, i64 9223372036854775807, i1 zeroext true, i1 zeroext false)
 trunc i64 %2 to i32
 ret i32 %3
}
define i64 @atol(ptr %0) {
 call i64 @read_integer(ptr %0, ptr null, i32 10, i64 9223372036854775807, i1 zeroext true, i1 zeroext false)
 ret i64 %2
}
define i64 @atoll(ptr %0) {
 call i64 @read_integer(ptr %0, ptr null, i32 10, i64 9223372036854775807, i1 zeroext true, i1 zeroext false)
 ret i64 %2
}
define double @fabs(double %0) {
 call double @llvm.fabs.f64(double %0)
 ret double %2
}
define float @fabsf(float %0) {
 call float @llvm.fabs.f32(float %0)
 ret float %2
}
define double @floor(double %0) {
 call double @llvm.floor.f64(double %0)
 ret double %2
}
define float @floorf(float %0) {
 call float @llvm.floor.f32(float %0)
 ret float %2
}
define double @ceil(double %0) {
 call double @llvm.ceil.f64(double %0)
 ret double %2
}
define float @ceilf(float %0) {
 call float @llvm.ceil.f32(float %0)
 ret float %2
}
define double @trunc(double %0) {
 call double @llvm.trunc.f64(double %0)
 ret double %2
}
define float @truncf(float %0) {
 call float @llvm.trunc.f32(float %0)
 ret float %2
}
define double @rint(double %0) {
 call double @llvm.rint.f64(double %0)
 ret double %2
}
define float @rintf(float %0) {
 call float @llvm.rint.f32(float %0)
 ret float %2
}
define internal double @reported(double %0, double %1, double %2, i1 zeroext %3) {
 fcmp uno double %0, 0.000000e+00
 br i1 %5, label %6, label %8
6:
 fcmp ord double %1, %2
 br i1 %7, label %20, label %23
8:
 call double @llvm.fabs.f64(double %1)
 fcmp one double %9, 0x7FF0000000000000
 call double @llvm.fabs.f64(double %2)
 fcmp one double %11, 0x7FF0000000000000
 and i1 %10, %12
 br i1 %13, label %14, label %23
14:
 call double @llvm.fabs.f64(double %0)
 fcmp ueq double %15, 0x7FF0000000000000
 fcmp oeq double %0, 0.000000e+00
 and i1 %17, %3
 or i1 %16, %18
 br i1 %19, label %20, label %23
20:
 phi ptr [ getelementptr (i8, ptr @__coroscope_platform, i64 16), %6 ], [ getelementptr (i8, ptr @__coroscope_platform, i64 20), %14 ]
 load i32, ptr %21
 store i32 %22, ptr @errno
 br label %23
23:
 ret double %0
}
define double @sqrt(double %0) {
 call double @llvm.sqrt.f64(double %0)
 call double @reported(double %2, double %0, double 0.000000e+00, i1 zeroext false)
 ret double %2
}
define double @nearbyint(double %0) {
 call double @llvm.rint.f64(double %0)
 ret double %2
}
define double @copysign(double %0, double %1) {
 call double @llvm.copysign.f64(double %0, double %1)
 ret double %3
}
define float @copysignf(float %0, float %1) {
 call float @llvm.copysign.f32(float %0, float %1)
 ret float %3
}
define double @fdim(double %0, double %1) {
 fcmp ole double %0, %1
 fsub double %0, %1
 select i1 %3, double 0.000000e+00, double %4
 call double @reported(double %5, double %0, double %1, i1 zeroext false)
 ret double %5
}
define float @fdimf(float %0, float %1) {
 fcmp ole float %0, %1
 fsub float %0, %1
 select i1 %3, float 0.000000e+00, float %4
 fpext float %5 to double
 fpext float %0 to double
 fpext float %1 to double
 call double @reported(double %6, double %7, double %8, i1 zeroext false)
 ret float %5
}
define double @fmin(double %0, double %1) {
 fcmp olt double %0, %1
 fcmp uno double %1, 0.000000e+00
 or i1 %3, %4
 br i1 %5, label %12, label %6
6:
 fcmp oeq double %0, %1
 bitcast double %0 to i64
 icmp slt i64 %8, 0
 and i1 %7, %9
 select i1 %10, double %0, double %1
 br label %12
12:
 phi double [ %0, %2 ], [ %11, %6 ]
 ret double %13
}
define double @fmax(double %0, double %1) {
 fcmp ogt double %0, %1
 fcmp uno double %1, 0.000000e+00
 or i1 %3, %4
 br i1 %5, label %12, label %6
6:
 fcmp oeq double %0, %1
 bitcast double %1 to i64
 icmp slt i64 %8, 0
 and i1 %7, %9
 select i1 %10, double %0, double %1
 br label %12
12:
 phi double [ %0, %2 ], [ %11, %6 ]
 ret double %13
}
define double @round(double %0) {
 call double @llvm.trunc.f64(double %0)
 fsub double %0, %2
 call double @llvm.fabs.f64(double %3)
 fcmp ult double %4, 5.000000e-01
 call double @llvm.copysign.f64(double 1.000000e+00, double %0)
 fadd double %2, %6
 select i1 %5, double %2, double %7
 ret double %8
}
define i64 @lround(double %0) {
 call double @llvm.trunc.f64(double %0)
 fsub double %0, %2
 call double @llvm.fabs.f64(double %3)
 fcmp ult double %4, 5.000000e-01
 call double @llvm.copysign.f64(double 1.000000e+00, double %0)
 fadd double %2, %6
 select i1 %5, double %2, double %7
 call double @llvm.fabs.f64(double %8)
 fcmp olt double %9, 0x43E0000000000000
 fptosi double %8 to i64
 select i1 %10, i64 %11, i64 -9223372036854775808
 ret i64 %12
}
define i64 @lroundf(float %0) {
 fpext float %0 to double
 call double @llvm.trunc.f64(double %2)
 fsub double %2, %3
 call double @llvm.fabs.f64(double %4)
 fcmp ult double %5, 5.000000e-01
 call double @llvm.copysign.f64(double 1.000000e+00, double %2)
 fadd double %3, %7
 select i1 %6, double %3, double %8
 call double @llvm.fabs.f64(double %9)
 fcmp olt double %10, 0x43E0000000000000
 fptosi double %9 to i64
 select i1 %11, i64 %12, i64 -9223372036854775808
 ret i64 %13
}
define i64 @lrint(double %0) {
 call double @llvm.rint.f64(double %0)
 call double @llvm.fabs.f64(double %2)
 fcmp olt double %3, 0x43E0000000000000
 fptosi double %2 to i64
 select i1 %4, i64 %5, i64 -9223372036854775808
 ret i64 %6
}
define i64 @lrintf(float %0) {
 call float @llvm.rint.f32(float %0)
 call float @llvm.fabs.f32(float %2)
 fcmp olt float %3, 0x43E0000000000000
 fptosi float %2 to i64
 select i1 %4, i64 %5, i64 -9223372036854775808
 ret i64 %6
}
define i64 @llround(double %0) {
 call double @llvm.trunc.f64(double %0)
 fsub double %0, %2
 call double @llvm.fabs.f64(double %3)
 fcmp ult double %4, 5.000000e-01
 call double @llvm.copysign.f64(double 1.000000e+00, double %0)
 fadd double %2, %6
 select i1 %5, double %2, double %7
 call double @llvm.fabs.f64(double %8)
 fcmp olt double %9, 0x43E0000000000000
 fptosi double %8 to i64
 select i1 %10, i64 %11, i64 -9223372036854775808
 ret i64 %12
}
define i64 @llroundf(float %0) {
 fpext float %0 to double
 call double @llvm.trunc.f64(double %2)
 fsub double %2, %3
 call double @llvm.fabs.f64(double %4)
 fcmp ult double %5, 5.000000e-01
 call double @llvm.copysign.f64(double 1.000000e+00, double %2)
 fadd double %3, %7
 select i1 %6, double %3, double %8
 call double @llvm.fabs.f64(double %9)
 fcmp olt double %10, 0x43E0000000000000
 fptosi double %9 to i64
 select i1 %11, i64 %12, i64 -9223372036854775808
 ret i64 %13
}
define i64 @llrint(double %0) {
 call double @llvm.rint.f64(double %0)
 call double @llvm.fabs.f64(double %2)
 fcmp olt double %3, 0x43E0000000000000
 fptosi double %2 to i64
 select i1 %4, i64 %5, i64 -9223372036854775808
 ret i64 %6
}
define i64 @llrintf(float %0) {
 call float @llvm.rint.f32(float %0)
 call float @llvm.fabs.f32(float %2)
 fcmp olt float %3, 0x43E0000000000000
 fptosi float %2 to i64
 select i1 %4, i64 %5, i64 -9223372036854775808
 ret i64 %6
}
define double @modf(double %0, ptr %1) {
 call double @llvm.trunc.f64(double %0)
 store double %3, ptr %1
 fcmp oeq double %0, %3
 fsub double %0, %3
 select i1 %4, double 0.000000e+00, double %5
 call double @llvm.copysign.f64(double %6, double %0)
 ret double %7
}
define float @modff(float %0, ptr %1) {
 call float @llvm.trunc.f32(float %0)
 store float %3, ptr %1, align 4
 fpext float %0 to double
 call double @llvm.trunc.f64(double %4)
 fcmp oeq double %5, %4
 fsub double %4, %5
 select i1 %6, double 0.000000e+00, double %7
 call double @llvm.copysign.f64(double %8, double %4)
 fptrunc double %9 to float
 ret float %10
}
define double @frexp(double %0, ptr %1) {
 store i32 0, ptr %1
 fcmp oeq double %0, 0.000000e+00
 br i1 %3, label %20, label %4
4:
 call double @llvm.fabs.f64(double %0)
 fcmp ueq double %5, 0x7FF0000000000000
 br i1 %6, label %20, label %7
7:
 fcmp olt double %5, 0x10000000000000
 fmul double %0, 0x43F0000000000000
 select i1 %8, double %9, double %0
 bitcast double %10 to i64
 lshr i64 %11, 52
 trunc i64 %12 to i32
 and i32 %13, 2047
 select i1 %8, i32 -1086, i32 -1022
 add i32 %15, %14
 store i32 %16, ptr %1
 and i64 %11, -9218868437227405313
 or i64 %17, 4602678819172646912
 bitcast i64 %18 to double
 br label %20
20:
 phi double [ %19, %7 ], [ %0, %4 ], [ %0, %2 ]
 ret double %21
}
define internal double @scaled(double %0, i32 %1) {
 alloca i32, align 4
 call double @frexp(double %0, ptr %3)
 load i32, ptr %3
 sext i32 %5 to i64
 sext i32 %1 to i64
 add i64 %6, %7
 call i64 @llvm.smax.i64(i64 %8, i64 -1100)
 call i64 @llvm.smin.i64(i64 %9, i64 1100)
 trunc i64 %10 to i16
 sdiv i16 %11, 2
 sext i16 %12 to i64
 shl i64 %13, 52
 add i64 %14, 4607182418800017408
 bitcast i64 %15 to double
 fmul double %4, %16
 add i64 %10, 1023
 sub i64 %18, %13
 shl i64 %19, 52
 bitcast i64 %20 to double
 fmul double %17, %21
 ret double %22
}
define float @frexpf(float %0, ptr %1) {
 fpext float %0 to double
 call double @frexp(double %3, ptr %1)
 fptrunc double %4 to float
 ret float %5
}
define double @ldexp(double %0, i32 %1) {
 call double @scaled(double %0, i32 %1)
 fcmp une double %0, 0.000000e+00
 call double @reported(double %3, double %0, double 0.000000e+00, i1 zeroext %4)
 ret double %3
}
define float @ldexpf(float %0, i32 %1) {
 fpext float %0 to double
 call double @scaled(double %3, i32 %1)
 fptrunc double %4 to float
 fpext float %5 to double
 fcmp une float %0, 0.000000e+00
 call double @reported(double %6, double %3, double 0.000000e+00, i1 zeroext %7)
 ret float %5
}
define double @nextafter(double %0, double %1) {
 fcmp ueq double %0, %1
 br i1 %3, label %4, label %8
4:
 fcmp oeq double %0, %1
 fadd double %0, %1
 select i1 %5, double %1, double %6
 br label %24
8:
 fcmp oeq double %0, 0.000000e+00
 br i1 %9, label %10, label %13
10:
 fcmp ogt double %1, 0.000000e+00
 select i1 %11, double 4.940660e-324, double -4.940660e-324
 br label %24
13:
 bitcast double %0 to i64
 fcmp olt double %0, %1
 fcmp ule double %0, 0.000000e+00
 xor i1 %16, %15
 select i1 %17, i64 1, i64 -1
 add i64 %18, %14
 bitcast i64 %19 to double
 call i1 @__coroscope.is.fpclass.f64(double %20, i32 759)
 br i1 %21, label %22, label %24
22:
 load i32, ptr getelementptr (i8, ptr @__coroscope_platform, i64 20)
 store i32 %23, ptr @errno
 br label %24
24:
 phi double [ %7, %4 ], [ %12, %10 ], [ %20, %22 ], [ %20, %13 ]
 ret double %25
}
define float @nextafterf(float %0, float %1) {
 fcmp ueq float %0, %1
 br i1 %3, label %4, label %8
4:
 fcmp oeq float %0, %1
 fadd float %0, %1
 select i1 %5, float %1, float %6
 br label %24
8:
 fcmp oeq float %0, 0.000000e+00
 br i1 %9, label %10, label %13
10:
 fcmp ogt float %1, 0.000000e+00
 select i1 %11, float 0x36A0000000000000, float 0xB6A0000000000000
 br label %24
13:
 bitcast float %0 to i32
 fcmp olt float %0, %1
 fcmp ule float %0, 0.000000e+00
 xor i1 %16, %15
 select i1 %17, i32 1, i32 -1
 add i32 %18, %14
 bitcast i32 %19 to float
 call i1 @__coroscope.is.fpclass.f32(float %20, i32 759)
 br i1 %21, label %22, label %24
22:
 load i32, ptr getelementptr (i8, ptr @__coroscope_platform, i64 20)
 store i32 %23, ptr @errno
 br label %24
24:
 phi float [ %7, %4 ], [ %12, %10 ], [ %20, %22 ], [ %20, %13 ]
 ret float %25
}
define float @nearbyintf(float %0) {
 call float @llvm.rint.f32(float %0)
 ret float %2
}
define float @roundf(float %0) {
 fpext float %0 to double
 call double @llvm.trunc.f64(double %2)
 fsub double %2, %3
 call double @llvm.fabs.f64(double %4)
 fcmp ult double %5, 5.000000e-01
 call double @llvm.copysign.f64(double 1.000000e+00, double %2)
 fadd double %3, %7
 select i1 %6, double %3, double %8
 fptrunc double %9 to float
 ret float %10
}
define float @sqrtf(float %0) {
 fpext float %0 to double
 call double @llvm.sqrt.f64(double %2)
 call double @reported(double %3, double %2, double 0.000000e+00, i1 zeroext false)
 fptrunc double %3 to float
 ret float %5
}
define float @fminf(float %0, float %1) {
 fcmp olt float %0, %1
 fcmp uno float %1, 0.000000e+00
 or i1 %3, %4
 br i1 %5, label %12, label %6
6:
 fcmp oeq float %0, %1
 bitcast float %0 to i32
 icmp slt i32 %8, 0
 and i1 %7, %9
 select i1 %10, float %0, float %1
 br label %12
12:
 phi float [ %0, %2 ], [ %11, %6 ]
 ret float %13
}
define float @fmaxf(float %0, float %1) {
 fcmp ogt float %0, %1
 fcmp uno float %1, 0.000000e+00
 or i1 %3, %4
 br i1 %5, label %12, label %6
6:
 fcmp oeq float %0, %1
 bitcast float %1 to i32
 icmp slt i32 %8, 0
 and i1 %7, %9
 select i1 %10, float %0, float %1
 br label %12
12:
 phi float [ %0, %2 ], [ %11, %6 ]
 ret float %13
}
define float @__coroscope.fmod.f32(float %0, float %1) {
 fpext float %0 to double
 fpext float %1 to double
 call double @quiet_fmod(double %3, double %4)
 fptrunc double %5 to float
 ret float %6
}
define internal double @quiet_fmod(double %0, double %1) {
 call double @llvm.fabs.f64(double %0)
 fcmp ueq double %3, 0x7FF0000000000000
 br i1 %4, label %8, label %5
5:
 call double @llvm.fabs.f64(double %1)
 fcmp ueq double %1, 0.000000e+00
 br i1 %7, label %8, label %11
8:
 fmul double %0, %1
 fdiv double %9, %9
 br label %33
11:
 fcmp olt double %3, %6
 br i1 %12, label %33, label %13
13:
 phi double [ %15, %13 ], [ %6, %11 ]
 fmul double %14, 2.000000e+00
 fcmp ugt double %15, %3
 br i1 %16, label %17, label %13
17:
 fcmp ogt double %14, %6
 br i1 %18, label %19, label %27
19:
 phi double [ %25, %19 ], [ %14, %17 ]
 phi double [ %24, %19 ], [ %3, %17 ]
 fcmp ult double %21, %20
 fsub double %21, %20
 select i1 %22, double %21, double %23
 fmul double %20, 5.000000e-01
 fcmp ogt double %25, %6
 br i1 %26, label %19, label %27
27:
 phi double [ %3, %17 ], [ %24, %19 ]
 fcmp oge double %28, %6
 fsub double %28, %6
 select i1 %29, double %30, double %28
 call double @llvm.copysign.f64(double %31, double %0)
 br label %33
33:
 phi double [ %10, %8 ], [ %32, %27 ], [ %0, %11 ]
 ret double %34
}
define double @fmod(double %0, double %1) {
 call double @quiet_fmod(double %0, double %1)
 call double @reported(double %3, double %0, double %1, i1 zeroext false)
 ret double %3
}
define float @fmodf(float %0, float %1) {
 fpext float %0 to double
 fpext float %1 to double
 call double @quiet_fmod(double %3, double %4)
 fptrunc double %5 to float
 fpext float %6 to double
 call double @reported(double %7, double %3, double %4, i1 zeroext false)
 ret float %6
}
define zeroext i1 @__coroscope.is.fpclass.f64(double %0, i32 %1) {
 bitcast double %0 to i64
 fcmp oeq double %0, 0.000000e+00
 br i1 %4, label %11, label %5
5:
 call double @llvm.fabs.f64(double %0)
 fcmp olt double %6, 0x10000000000000
 br i1 %7, label %11, label %8
8:
 fcmp one double %6, 0x7FF0000000000000
 select i1 %9, i32 2, i32 3
 br label %11
11:
 phi i32 [ 0, %2 ], [ %10, %8 ], [ 1, %5 ]
 fcmp uno double %0, 0.000000e+00
 br i1 %13, label %14, label %18
14:
 lshr i64 %3, 51
 trunc i64 %15 to i32
 and i32 %16, 1
 br label %23
18:
 icmp slt i64 %3, 0
 sub i32 5, %12
 add i32 %12, 6
 select i1 %19, i32 %20, i32 %21
 br label %23
23:
 phi i32 [ %17, %14 ], [ %22, %18 ]
 shl i32 1, %24
 and i32 %25, %1
 icmp ne i32 %26, 0
 ret i1 %27
}
define zeroext i1 @__coroscope.is.fpclass.f32(float %0, i32 %1) {
 bitcast float %0 to i32
 fcmp oeq float %0, 0.000000e+00
 br i1 %4, label %11, label %5
5:
 call float @llvm.fabs.f32(float %0)
 fcmp olt float %6, 0x3810000000000000
 br i1 %7, label %11, label %8
8:
 fcmp one float %6, 0x7FF0000000000000
 select i1 %9, i32 2, i32 3
 br label %11
11:
 phi i32 [ 0, %2 ], [ %10, %8 ], [ 1, %5 ]
 fcmp uno float %0, 0.000000e+00
 br i1 %13, label %14, label %17
14:
 lshr i32 %3, 22
 and i32 %15, 1
 br label %22
17:
 icmp slt i32 %3, 0
 sub i32 5, %12
 add i32 %12, 6
 select i1 %18, i32 %19, i32 %20
 br label %22
22:
 phi i32 [ %16, %14 ], [ %21, %17 ]
 shl i32 1, %23
 and i32 %24, %1
 icmp ne i32 %25, 0
 ret i1 %26
}
define void @__coroscope.modf.f64(ptr sret({ double, double }) %0, double %1) {
 call double @llvm.trunc.f64(double %1)
 fcmp oeq double %1, %3
 fsub double %1, %3
 select i1 %4, double 0.000000e+00, double %5
 call double @llvm.copysign.f64(double %6, double %1)
 store double %7, ptr %0, align 1
 getelementptr i8, ptr %0, i64 8
 store double %3, ptr %8, align 1
 ret void
}
define void @__coroscope.modf.f32(ptr sret({ float, float }) %0, float %1) {
 call float @llvm.trunc.f32(float %1)
 fpext float %1 to double
 call double @llvm.trunc.f64(double %4)
 fcmp oeq double %5, %4
 fsub double %4, %5
 select i1 %6, double 0.000000e+00, double %7
 call double @llvm.copysign.f64(double %8, double %4)
 fptrunc double %9 to float
 store float %10, ptr %0, align 1
 getelementptr i8, ptr %0, i64 4
 store float %3, ptr %11, align 1
 ret void
}
define void @__coroscope.frexp.f64.i32(ptr sret(<{ double, i32 }>) %0, double %1) {
 alloca i32, align 4
 call double @frexp(double %1, ptr %3)
 store double %4, ptr %0, align 1
 getelementptr i8, ptr %0, i64 8
 load i32, ptr %3
 store i32 %6, ptr %5, align 1
 ret void
}
define void @__coroscope.frexp.f32.i32(ptr sret({ float, i32 }) %0, float %1) {
 alloca i32, align 4
 fpext float %1 to double
 call double @frexp(double %4, ptr %3)
 fptrunc double %5 to float
 store float %6, ptr %0, align 1
 getelementptr i8, ptr %0, i64 4
 load i32, ptr %3
 store i32 %8, ptr %7, align 1
 ret void
}
define internal float @scaledf(float %0, i32 %1) {
 fpext float %0 to double
 call double @scaled(double %3, i32 %1)
 fptrunc double %4 to float
 ret float %5
}
define internal zeroext i1 @is_pointer(ptr %0) {
 load ptr, ptr %0
 icmp eq ptr %2, getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16)
 ret i1 %3
}
define internal zeroext i1 @catches(ptr %0, ptr %1, ptr %2) {
 load ptr, ptr %0
 icmp eq ptr %4, getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16)
 icmp eq ptr %4, getelementptr (i8, ptr @_ZTVN10__cxxabiv129__pointer_to_member_type_infoE, i64 16)
 select i1 %5, i1 true, i1 %6
 br i1 %7, label %10, label %8
8:
 call zeroext i1 @upcast(ptr %0, ptr %1, ptr %2)
 br label %41
10:
 icmp eq ptr %1, @_ZTIDn
 br i1 %11, label %12, label %19
12:
 getelementptr i8, ptr %0, i64 24
 load ptr, ptr %13
 load ptr, ptr %14
 icmp eq ptr %15, getelementptr (i8, ptr @_ZTVN10__cxxabiv120__function_type_infoE, i64 16)
 select i1 %16, ptr @null_member_function, ptr @null_data_member
 select i1 %6, ptr %17, ptr null
 store ptr %18, ptr %2
 br label %41
19:
 call zeroext i1 @keeps_promises(ptr %0, ptr %1)
 br i1 %20, label %21, label %41
21:
 br i1 %6, label %22, label %24
22:
 call zeroext i1 @has_similar_pointee(ptr %0, ptr %1)
 br label %41
24:
 load ptr, ptr %2
 load ptr, ptr %25
 store ptr %26, ptr %2
 getelementptr i8, ptr %0, i64 24
 load ptr, ptr %27
 icmp eq ptr %28, @_ZTIv
 br i1 %29, label %30, label %35
30:
 getelementptr i8, ptr %1, i64 24
 load ptr, ptr %31
 load ptr, ptr %32
 icmp ne ptr %33, getelementptr (i8, ptr @_ZTVN10__cxxabiv120__function_type_infoE, i64 16)
 br label %41
35:
 call zeroext i1 @has_similar_pointee(ptr %0, ptr %1)
 br i1 %36, label %41, label %37
37:
 getelementptr i8, ptr %1, i64 24
 load ptr, ptr %38
 call zeroext i1 @upcast(ptr %28, ptr %39, ptr %2)
 br label %41
41:
 phi i1 [ %9, %8 ], [ true, %12 ], [ %23, %22 ], [ %34, %30 ], [ false, %19 ], [ true, %35 ], [ %40, %37 ]
 ret i1 %42
}
define internal zeroext i1 @upcast(ptr %0, ptr %1, ptr %2) {
 alloca { ptr, ptr, ptr, ptr, { ptr, ptr, i64 }, i64, i64 }, align 8
 alloca { ptr, ptr, i64 }, align 8
 getelementptr i8, ptr %4, i64 8
 call void @llvm.memset.p0.i64(ptr %6, i8 0, i64 64, i1 false)
 store ptr %0, ptr %4
 load ptr, ptr %2
 store ptr %7, ptr %5
 getelementptr i8, ptr %5, i64 8
 store ptr null, ptr %8
 getelementptr i8, ptr %5, i64 16
 store i64 0, ptr %9
 call void @search(ptr %4, ptr %1, ptr byval({ ptr, ptr, i64 }) %5, i1 zeroext true)
 getelementptr i8, ptr %4, i64 56
 load i64, ptr %10
 icmp eq i64 %11, 1
 getelementptr i8, ptr %4, i64 64
 load i64, ptr %13
 icmp ne i64 %14, 0
 select i1 %12, i1 %15, i1 false
 br i1 %16, label %17, label %20
17:
 getelementptr i8, ptr %4, i64 32
 load ptr, ptr %18
 store ptr %19, ptr %2
 br label %20
20:
 ret i1 %16
}
define internal zeroext i1 @keeps_promises(ptr %0, ptr %1) {
 load ptr, ptr %0
 icmp eq ptr %3, getelementptr (i8, ptr @_ZTVN10__cxxabiv119__pointer_type_infoE, i64 16)
 icmp eq ptr %3, getelementptr (i8, ptr @_ZTVN10__cxxabiv129__pointer_to_member_type_infoE, i64 16)
 select i1 %4, i1 true, i1 %5
 br i1 %6, label %7, label %32
7:
 load ptr, ptr %1
 icmp eq ptr %3, %8
 br i1 %9, label %10, label %32
10:
 getelementptr i8, ptr %1, i64 16
 load i32, ptr %11, align 8
 getelementptr i8, ptr %0, i64 16
 load i32, ptr %13, align 8
 xor i32 %14, -1
 and i32 %12, 7
 and i32 %16, %15
 icmp eq i32 %17, 0
 br i1 %18, label %19, label %32
19:
 and i32 %12, 64
 xor i32 %20, 64
 and i32 %21, %14
 icmp ne i32 %22, 0
 or i1 %4, %23
 xor i1 %23, true
 br i1 %24, label %32, label %26
26:
 getelementptr i8, ptr %0, i64 32
 load ptr, ptr %27
 getelementptr i8, ptr %1, i64 32
 load ptr, ptr %29
 icmp eq ptr %28, %30
 br label %32
32:
 phi i1 [ false, %10 ], [ false, %2 ], [ false, %7 ], [ %25, %19 ], [ %31, %26 ]
 ret i1 %33
}
define internal zeroext i1 @has_similar_pointee(ptr %0, ptr %1) {
 br label %3
3:
 phi ptr [ %0, %2 ], [ %7, %18 ]
 phi ptr [ %1, %2 ], [ %9, %18 ]
 getelementptr i8, ptr %4, i64 24
 load ptr, ptr %6
 getelementptr i8, ptr %5, i64 24
 load ptr, ptr %8
 icmp eq ptr %7, %9
 br i1 %10, label %26, label %11
11:
 getelementptr i8, ptr %4, i64 16
 load i32, ptr %12, align 8
 and i32 %13, 1
 icmp eq i32 %14, 0
 br i1 %15, label %26, label %16
16:
 call zeroext i1 @keeps_promises(ptr %7, ptr %9)
 br i1 %17, label %18, label %26
18:
 getelementptr i8, ptr %7, i64 16
 load i32, ptr %19, align 8
 getelementptr i8, ptr %9, i64 16
 load i32, ptr %21, align 8
 xor i32 %22, %20
 and i32 %23, 64
 icmp eq i32 %24, 0
 br i1 %25, label %3, label %26
26:
 ret i1 %10
}
define internal void @search(ptr %0, ptr %1, ptr byval({ ptr, ptr, i64 }) %2, i1 zeroext %3) {
 alloca { ptr, ptr, ptr, ptr, { ptr, ptr, i64 }, i64, i64 }, align 8
 alloca { ptr, ptr, i64 }, align 8
 alloca { ptr, ptr, i64 }, align 8
 load ptr, ptr %0
 icmp eq ptr %1, %8
 br i1 %9, label %10, label %61
10:
 phi ptr [ %1, %4 ], [ %67, %65 ]
 getelementptr i8, ptr %0, i64 8
 load ptr, ptr %12
 icmp eq ptr %13, null
 load ptr, ptr %2
 icmp eq ptr %15, %13
 select i1 %14, i1 true, i1 %16
 br i1 %17, label %18, label %118
18:
 getelementptr i8, ptr %0, i64 24
 load ptr, ptr %19
 icmp eq ptr %20, null
 br i1 %21, label %32, label %22
22:
 getelementptr i8, ptr %0, i64 16
 load ptr, ptr %23
 getelementptr i8, ptr %5, i64 16
 call void @llvm.memset.p0.i64(ptr %25, i8 0, i64 56, i1 false)
 store ptr %24, ptr %5
 getelementptr i8, ptr %5, i64 8
 store ptr %20, ptr %26
 store ptr %15, ptr %6
 getelementptr i8, ptr %6, i64 8
 store ptr null, ptr %27
 getelementptr i8, ptr %6, i64 16
 store i64 0, ptr %28
 call void @search(ptr %5, ptr %11, ptr byval({ ptr, ptr, i64 }) %6, i1 zeroext true)
 getelementptr i8, ptr %5, i64 64
 load i64, ptr %29
 icmp eq i64 %30, 0
 br i1 %31, label %118, label %32
32:
 getelementptr i8, ptr %2, i64 8
 load ptr, ptr %33
 getelementptr i8, ptr %0, i64 32
 getelementptr i8, ptr %0, i64 40
 load ptr, ptr %36
 icmp eq ptr %34, %37
 br i1 %38, label %42, label %39
39:
 getelementptr i8, ptr %0, i64 56
 load i64, ptr %40
 br label %52
42:
 getelementptr i8, ptr %2, i64 16
 load i64, ptr %43
 getelementptr i8, ptr %0, i64 48
 load i64, ptr %45
 icmp eq i64 %44, %46
 getelementptr i8, ptr %0, i64 56
 load i64, ptr %48
 icmp ne i64 %49, 0
 select i1 %50, i1 %47, i1 false
 br i1 %51, label %56, label %52
52:
 phi i64 [ %41, %39 ], [ %49, %42 ]
 phi ptr [ %40, %39 ], [ %48, %42 ]
 add i64 %53, 1
 store i64 %55, ptr %54
 br label %56
56:
 call void @llvm.memcpy.p0.p0.i64(ptr %35, ptr %2, i64 24, i1 false)
 zext i1 %3 to i64
 getelementptr i8, ptr %0, i64 64
 load i64, ptr %58
 add i64 %59, %57
 store i64 %60, ptr %58
 br label %118
61:
 phi ptr [ %67, %65 ], [ %1, %4 ]
 load ptr, ptr %62
 icmp eq ptr %63, getelementptr (i8, ptr @_ZTVN10__cxxabiv120__si_class_type_infoE, i64 16)
 br i1 %64, label %65, label %69
65:
 getelementptr i8, ptr %62, i64 16
 load ptr, ptr %66
 icmp eq ptr %67, %8
 br i1 %68, label %10, label %61
69:
 icmp eq ptr %63, getelementptr (i8, ptr @_ZTVN10__cxxabiv121__vmi_class_type_infoE, i64 16)
 br i1 %70, label %71, label %118
71:
 getelementptr i8, ptr %62, i64 24
 getelementptr i8, ptr %62, i64 20
 load i32, ptr %73
 icmp eq i32 %74, 0
 br i1 %75, label %118, label %76
76:
 load ptr, ptr %2
 icmp eq ptr %77, null
 getelementptr i8, ptr %7, i64 8
 getelementptr i8, ptr %7, i64 16
 getelementptr i8, ptr %2, i64 16
 load i64, ptr %81
 getelementptr i8, ptr %2, i64 8
 load ptr, ptr %83
 br label %85
85:
 phi ptr [ %72, %76 ], [ %113, %111 ]
 load ptr, ptr %86
 getelementptr i8, ptr %86, i64 8
 load i64, ptr %88
 ashr i64 %89, 8
 and i64 %89, 1
 icmp eq i64 %91, 0
 br i1 %92, label %101, label %93
93:
 br i1 %78, label %99, label %94
94:
 load ptr, ptr %77
 getelementptr i8, ptr %95, i64 %90
 load i64, ptr %96
 getelementptr i8, ptr %77, i64 %97
 br label %99
99:
 phi ptr [ %98, %94 ], [ null, %93 ]
 store ptr %100, ptr %7
 store ptr %87, ptr %79
 br label %105
101:
 getelementptr i8, ptr %77, i64 %90
 select i1 %78, ptr null, ptr %102
 store ptr %103, ptr %7
 store ptr %84, ptr %79
 add i64 %82, %90
 br label %105
105:
 phi i64 [ 0, %99 ], [ %104, %101 ]
 store i64 %106, ptr %80
 br i1 %3, label %107, label %111
107:
 load i64, ptr %88
 and i64 %108, 2
 icmp ne i64 %109, 0
 br label %111
111:
 phi i1 [ false, %105 ], [ %110, %107 ]
 call void @search(ptr %0, ptr %87, ptr byval({ ptr, ptr, i64 }) %7, i1 zeroext %112)
 getelementptr i8, ptr %86, i64 16
 load i32, ptr %73
 zext i32 %114 to i64
 getelementptr { ptr, i64 }, ptr %72, i64 %115
 icmp ult ptr %113, %116
 br i1 %117, label %85, label %118
118:
 ret void
}
define ptr @__dynamic_cast(ptr %0, ptr %1, ptr %2, i64 %3) {
 alloca { ptr, ptr, ptr, ptr, { ptr, ptr, i64 }, i64, i64 }, align 8
 alloca { ptr, ptr, i64 }, align 8
 alloca ptr, align 8
 alloca { ptr, ptr, ptr, ptr, { ptr, ptr, i64 }, i64, i64 }, align 8
 alloca { ptr, ptr, i64 }, align 8
 load ptr, ptr %0
 getelementptr i8, ptr %10, i64 -16
 load i64, ptr %11
 getelementptr i8, ptr %0, i64 %12
 store ptr %13, ptr %7
 store ptr %2, ptr %8
 getelementptr i8, ptr %8, i64 8
 store ptr null, ptr %14
 getelementptr i8, ptr %8, i64 16
 store ptr %1, ptr %15
 getelementptr i8, ptr %8, i64 24
 store ptr %0, ptr %16
 getelementptr i8, ptr %8, i64 32
 getelementptr i8, ptr %8, i64 56
 getelementptr i8, ptr %10, i64 -8
 call void @llvm.memset.p0.i64(ptr %17, i8 0, i64 40, i1 false)
 load ptr, ptr %19
 store ptr %13, ptr %9
 getelementptr i8, ptr %9, i64 8
 store ptr null, ptr %21
 getelementptr i8, ptr %9, i64 16
 store i64 0, ptr %22
 call void @search(ptr %8, ptr %20, ptr byval({ ptr, ptr, i64 }) %9, i1 zeroext true)
 load i64, ptr %18
 icmp eq i64 %23, 1
 br i1 %24, label %25, label %27
25:
 load ptr, ptr %17
 br label %41
27:
 load ptr, ptr %19
 getelementptr i8, ptr %5, i64 16
 call void @llvm.memset.p0.i64(ptr %29, i8 0, i64 56, i1 false)
 store ptr %1, ptr %5
 getelementptr i8, ptr %5, i64 8
 store ptr %0, ptr %30
 store ptr %13, ptr %6
 getelementptr i8, ptr %6, i64 8
 store ptr null, ptr %31
 getelementptr i8, ptr %6, i64 16
 store i64 0, ptr %32
 call void @search(ptr %5, ptr %28, ptr byval({ ptr, ptr, i64 }) %6, i1 zeroext true)
 getelementptr i8, ptr %5, i64 64
 load i64, ptr %33
 icmp eq i64 %34, 0
 br i1 %35, label %41, label %36
36:
 load ptr, ptr %19
 call zeroext i1 @upcast(ptr %2, ptr %37, ptr %7)
 load ptr, ptr %7
 select i1 %38, ptr %39, ptr null
 br label %41
41:
 phi ptr [ %26, %25 ], [ null, %27 ], [ %40, %36 ]
 ret ptr %42
}
define internal void @destroy_plain(ptr %0) {
 ret void
}
define internal void @delete_plain(ptr %0) {
 call void @_ZdlPv(ptr %0)
 ret void
}
define ptr @_ZNKSt9exception4whatEv(ptr %0) {
 ret ptr @.str.1.124
}
define ptr @_ZNKSt9bad_alloc4whatEv(ptr %0) {
 ret ptr @.str.3.126
}
define ptr @_ZNKSt20bad_array_new_length4whatEv(ptr %0) {
 ret ptr @.str.5.128
}
define ptr @_ZNKSt8bad_cast4whatEv(ptr %0) {
 ret ptr @.str.7.130
}
define ptr @_ZNKSt10bad_typeid4whatEv(ptr %0) {
 ret ptr @.str.9.132
}
define ptr @_ZNKSt13bad_exception4whatEv(ptr %0) {
 ret ptr @.str.11.134
}
define ptr @_ZNKSt17bad_function_call4whatEv(ptr %0) {
 ret ptr @.str.13.136
}
define ptr @_ZNKSt12bad_weak_ptr4whatEv(ptr %0) {
 ret ptr @.str.15.138
}
define internal void @destroy_error(ptr %0) {
 getelementptr i8, ptr %0, i64 8
 load ptr, ptr %2
 load i64, ptr %3
 add i64 %4, -1
 store i64 %5, ptr %3
 icmp eq i64 %5, 0
 br i1 %6, label %7, label %8
7:
 call void @__coroscope_free(ptr %3)
 br label %8
8:
 ret void
}
define internal void @delete_error(ptr %0) {
 getelementptr i8, ptr %0, i64 8
 load ptr, ptr %2
 load i64, ptr %3
 add i64 %4, -1
 store i64 %5, ptr %3
 icmp eq i64 %5, 0
 br i1 %6, label %7, label %8
7:
 call void @__coroscope_free(ptr %3)
 br label %8
8:
 call void @_ZdlPv(ptr %0)
 ret void
}
define internal ptr @message_of(ptr %0) {
 getelementptr i8, ptr %0, i64 8
 load ptr, ptr %2
 getelementptr i8, ptr %3, i64 8
 ret ptr %4
}
define internal void @destroy_nested(ptr %0) {
 getelementptr i8, ptr %0, i64 8
 call void @_ZNSt15__exception_ptr13exception_ptr10_M_releaseEv(ptr %2)
 ret void
}
define internal void @delete_nested(ptr %0) {
 getelementptr i8, ptr %0, i64 8
 call void @_ZNSt15__exception_ptr13exception_ptr10_M_releaseEv(ptr %2)
 call void @_ZdlPv(ptr %0)
 ret void
}
define void @_ZSt17__throw_bad_allocv() {
 call void @throw_plain(ptr @_ZTVSt9bad_alloc)
 unreachable
}
define internal void @throw_plain(ptr %0) {
 call ptr @__cxa_allocate_exception(i64 8)
 getelementptr i8, ptr %0, i64 16
 store ptr %3, ptr %2
 getelementptr i8, ptr %0, i64 8
 load ptr, ptr %4
 call void @__cxa_throw(ptr %2, ptr %5, ptr null)
 unreachable
}
define void @_ZSt28__throw_bad_array_new_lengthv() {
 call void @throw_plain(ptr @_ZTVSt20bad_array_new_length)
 unreachable
}
define void @_ZSt16__throw_bad_castv() {
 call void @throw_plain(ptr @_ZTVSt8bad_cast)
 unreachable
}
define void @_ZSt18__throw_bad_typeidv() {
 call void @throw_plain(ptr @_ZTVSt10bad_typeid)
 unreachable
}
define void @_ZSt25__throw_bad_function_callv() {
 call void @throw_plain(ptr @_ZTVSt17bad_function_call)
 unreachable
}
define ptr @_ZNSt11logic_errorC1EPKc(ptr %0, ptr %1) {
 call i64 @strlen(ptr %1)
 call ptr @construct(ptr %0, ptr @_ZTVSt11logic_error, ptr %1, i64 %3)
 ret ptr %0
}
define internal ptr @construct(ptr %0, ptr %1, ptr %2, i64 %3) {
 add i64 %3, 9
 call ptr @__coroscope_allocate(i64 %5, i64 16)
 icmp eq ptr %6, null
 br i1 %7, label %8, label %9
8:
 call void @_ZSt17__throw_bad_allocv()
 unreachable
9:
 store i64 1, ptr %6
 getelementptr i8, ptr %6, i64 8
 call void @llvm.memcpy.p0.p0.i64(ptr %10, ptr %2, i64 %3, i1 false)
 getelementptr i8, ptr %10, i64 %3
 store i8 0, ptr %11
 getelementptr i8, ptr %1, i64 16
 store ptr %12, ptr %0
 getelementptr i8, ptr %0, i64 8
 store ptr %6, ptr %13
 ret ptr %0
}
define ptr @_ZNSt11logic_errorC1ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE(ptr %0, ptr %1) {
 load ptr, ptr %1
 getelementptr i8, ptr %1, i64 8
 load i64, ptr %4
 call ptr @construct(ptr %0, ptr @_ZTVSt11logic_error, ptr %3, i64 %5)
 ret ptr %0
}
define void @_ZSt19__throw_logic_errorPKc(ptr %0) {
 call void @throw_error(ptr @_ZTVSt11logic_error, ptr %0)
 unreachable
}
define internal void @throw_error(ptr %0, ptr %1) {
 alloca { ptr, ptr }, align 8
 call i64 @strlen(ptr %1)
 call ptr @construct(ptr %3, ptr %0, ptr %1, i64 %4)
 call ptr @__cxa_allocate_exception(i64 16)
 load ptr, ptr %3
 store ptr %7, ptr %6
 getelementptr i8, ptr %3, i64 8
 load ptr, ptr %8
 getelementptr i8, ptr %6, i64 8
 store ptr %9, ptr %10
 getelementptr i8, ptr %0, i64 8
 load ptr, ptr %11
 call void @__cxa_throw(ptr %6, ptr %12, ptr @destroy_error)
 unreachable
}
define ptr @_ZNSt12domain_errorC1EPKc(ptr %0, ptr %1) {
 call i64 @strlen(ptr %1)
 call ptr @construct(ptr %0, ptr @_ZTVSt12domain_error, ptr %1, i64 %3)
 ret ptr %0
}
define ptr @_ZNSt12domain_errorC1ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE(ptr %0, ptr %1) {
 load ptr, ptr %1
 getelementptr i8, ptr %1, i64 8
 load i64, ptr %4
 call ptr @construct(ptr %0, ptr @_ZTVSt12domain_error, ptr %3, i64 %5)
 ret ptr %0
}
define void @_ZSt20__throw_domain_errorPKc(ptr %0) {
 call void @throw_error(ptr @_ZTVSt12domain_error, ptr %0)
 unreachable
}
define ptr @_ZNSt16invalid_argumentC1EPKc(ptr %0, ptr %1) {
 call i64 @strlen(ptr %1)
 call ptr @construct(ptr %0, ptr @_ZTVSt16invalid_argument, ptr %1, i64 %3)
 ret ptr %0
}
define ptr @_ZNSt16invalid_argumentC1ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE(ptr %0, ptr %1) {
 load ptr, ptr %1
 getelementptr i8, ptr %1, i64 8
 load i64, ptr %4
 call ptr @construct(ptr %0, ptr @_ZTVSt16invalid_argument, ptr %3, i64 %5)
 ret ptr %0
}
define void @_ZSt24__throw_invalid_argumentPKc(ptr %0) {
 call void @throw_error(ptr @_ZTVSt16invalid_argument, ptr %0)
 unreachable
}
define ptr @_ZNSt12length_errorC1EPKc(ptr %0, ptr %1) {
 call i64 @strlen(ptr %1)
 call ptr @construct(ptr %0, ptr @_ZTVSt12length_error, ptr %1, i64 %3)
 ret ptr %0
}
define ptr @_ZNSt12length_errorC1ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE(ptr %0, ptr %1) {
 load ptr, ptr %1
 getelementptr i8, ptr %1, i64 8
 load i64, ptr %4
 call ptr @construct(ptr %0, ptr @_ZTVSt12length_error, ptr %3, i64 %5)
 ret ptr %0
}
define void @_ZSt20__throw_length_errorPKc(ptr %0) {
 call void @throw_error(ptr @_ZTVSt12length_error, ptr %0)
 unreachable
}
define ptr @_ZNSt12out_of_rangeC1EPKc(ptr %0, ptr %1) {
 call i64 @strlen(ptr %1)
 call ptr @construct(ptr %0, ptr @_ZTVSt12out_of_range, ptr %1, i64 %3)
 ret ptr %0
}
define ptr @_ZNSt12out_of_rangeC1ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE(ptr %0, ptr %1) {
 load ptr, ptr %1
 getelementptr i8, ptr %1, i64 8
 load i64, ptr %4
 call ptr @construct(ptr %0, ptr @_ZTVSt12out_of_range, ptr %3, i64 %5)
 ret ptr %0
}
define void @_ZSt20__throw_out_of_rangePKc(ptr %0) {
 call void @throw_error(ptr @_ZTVSt12out_of_range, ptr %0)
 unreachable
}
define ptr @_ZNSt13runtime_errorC1EPKc(ptr %0, ptr %1) {
 call i64 @strlen(ptr %1)
 call ptr @construct(ptr %0, ptr @_ZTVSt13runtime_error, ptr %1, i64 %3)
 ret ptr %0
}
define ptr @_ZNSt13runtime_errorC1ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE(ptr %0, ptr %1) {
 load ptr, ptr %1
 getelementptr i8, ptr %1, i64 8
 load i64, ptr %4
 call ptr @construct(ptr %0, ptr @_ZTVSt13runtime_error, ptr %3, i64 %5)
 ret ptr %0
}
define void @_ZSt21__throw_runtime_errorPKc(ptr %0) {
 call void @throw_error(ptr @_ZTVSt13runtime_error, ptr %0)
 unreachable
}
define ptr @_ZNSt11range_errorC1EPKc(ptr %0, ptr %1) {
 call i64 @strlen(ptr %1)
 call ptr @construct(ptr %0, ptr @_ZTVSt11range_error, ptr %1, i64 %3)
 ret ptr %0
}
define ptr @_ZNSt11range_errorC1ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE(ptr %0, ptr %1) {
 load ptr, ptr %1
 getelementptr i8, ptr %1, i64 8
 load i64, ptr %4
 call ptr @construct(ptr %0, ptr @_ZTVSt11range_error, ptr %3, i64 %5)
 ret ptr %0
}
define void @_ZSt19__throw_range_errorPKc(ptr %0) {
 call void @throw_error(ptr @_ZTVSt11range_error, ptr %0)
 unreachable
}
define ptr @_ZNSt14overflow_errorC1EPKc(ptr %0, ptr %1) {
 call i64 @strlen(ptr %1)
 call ptr @construct(ptr %0, ptr @_ZTVSt14overflow_error, ptr %1, i64 %3)
 ret ptr %0
}
define ptr @_ZNSt14overflow_errorC1ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE(ptr %0, ptr %1) {
 load ptr, ptr %1
 getelementptr i8, ptr %1, i64 8
 load i64, ptr %4
 call ptr @construct(ptr %0, ptr @_ZTVSt14overflow_error, ptr %3, i64 %5)
 ret ptr %0
}
define void @_ZSt22__throw_overflow_errorPKc(ptr %0) {
 call void @throw_error(ptr @_ZTVSt14overflow_error, ptr %0)
 unreachable
}
define ptr @_ZNSt15underflow_errorC1EPKc(ptr %0, ptr %1) {
 call i64 @strlen(ptr %1)
 call ptr @construct(ptr %0, ptr @_ZTVSt15underflow_error, ptr %1, i64 %3)
 ret ptr %0
}
define ptr @_ZNSt15underflow_errorC1ERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE(ptr %0, ptr %1) {
 load ptr, ptr %1
 getelementptr i8, ptr %1, i64 8
 load i64, ptr %4
 call ptr @construct(ptr %0, ptr @_ZTVSt15underflow_error, ptr %3, i64 %5)
 ret ptr %0
}
define void @_ZSt23__throw_underflow_errorPKc(ptr %0) {
 call void @throw_error(ptr @_ZTVSt15underflow_error, ptr %0)
 unreachable
}
define ptr @_ZNSt11logic_errorC1ERKS_(ptr %0, ptr %1) {
 getelementptr i8, ptr %1, i64 8
 load ptr, ptr %3
 load i64, ptr %4
 add i64 %5, 1
 store i64 %6, ptr %4
 load ptr, ptr %3
 store ptr getelementptr (i8, ptr @_ZTVSt11logic_error, i64 16), ptr %0
 getelementptr i8, ptr %0, i64 8
 store ptr %7, ptr %8
 ret ptr %0
}
define ptr @_ZNSt13runtime_errorC1ERKS_(ptr %0, ptr %1) {
 getelementptr i8, ptr %1, i64 8
 load ptr, ptr %3
 load i64, ptr %4
 add i64 %5, 1
 store i64 %6, ptr %4
 load ptr, ptr %3
 store ptr getelementptr (i8, ptr @_ZTVSt13runtime_error, i64 16), ptr %0
 getelementptr i8, ptr %0, i64 8
 store ptr %7, ptr %8
 ret ptr %0
}
define void @_ZSt24__throw_out_of_range_fmtPKcz(ptr %0, ...) {
 alloca [512 x i8], align 16
 alloca ptr, align 8
 call void @llvm.va_start.p0(ptr %3)
 load ptr, ptr %3
 call i32 @format_into(ptr %2, i64 512, ptr %0, ptr %4)
 call void @throw_error(ptr @_ZTVSt12out_of_range, ptr %2)
 unreachable
}
define internal ptr @assign(ptr %0, ptr %1) {
 getelementptr i8, ptr %1, i64 8
 load ptr, ptr %3
 load i64, ptr %4
 add i64 %5, 1
 store i64 %6, ptr %4
 getelementptr i8, ptr %0, i64 8
 load ptr, ptr %7
 load i64, ptr %8
 add i64 %9, -1
 store i64 %10, ptr %8
 icmp eq i64 %10, 0
 br i1 %11, label %12, label %13
12:
 call void @__coroscope_free(ptr %8)
 br label %13
13:
 store ptr %4, ptr %7
 ret ptr %0
}
define ptr @__coroscope.ptrmask.p0.i64(ptr %0, i64 %1) {
 ptrtoint ptr %0 to i64
 xor i64 %1, -1
 and i64 %3, %4
 sub i64 0, %5
 getelementptr i8, ptr %0, i64 %6
 ret ptr %7
}
define i32 @printf(ptr %0, ...) {
 alloca ptr, align 8
 call void @llvm.va_start.p0(ptr %2)
 load ptr, ptr %2
 call i32 @format_to(i32 1, ptr %0, ptr %3)
 ret i32 %4
}
define i32 @fprintf(ptr %0, ptr %1, ...) {
 alloca ptr, align 8
 load i32, ptr %0
 call void @llvm.va_start.p0(ptr %3)
 load ptr, ptr %3
 call i32 @format_to(i32 %4, ptr %1, ptr %5)
 ret i32 %6
}
define i32 @dprintf(i32 %0, ptr %1, ...) {
 alloca ptr, align 8
 call void @llvm.va_start.p0(ptr %3)
 load ptr, ptr %3
 call i32 @format_to(i32 %0, ptr %1, ptr %4)
 ret i32 %5
}
define i32 @sprintf(ptr %0, ptr %1, ...) {
 alloca ptr, align 8
 call void @llvm.va_start.p0(ptr %3)
 load ptr, ptr %3
 call i32 @format_into(ptr %0, i64 -1, ptr %1, ptr %4)
 ret i32 %5
}
define i32 @snprintf(ptr %0, i64 %1, ptr %2, ...) {
 alloca ptr, align 8
 call void @llvm.va_start.p0(ptr %4)
 load ptr, ptr %4
 call i32 @format_into(ptr %0, i64 %1, ptr %2, ptr %5)
 ret i32 %6
}
define i32 @vprintf(ptr %0, ptr %1) {
 getelementptr i8, ptr %1, i64 8
 load ptr, ptr %3
 call i32 @format_to(i32 1, ptr %0, ptr %4)
 ret i32 %5
}
define i32 @vfprintf(ptr %0, ptr %1, ptr %2) {
 load i32, ptr %0
 getelementptr i8, ptr %2, i64 8
 load ptr, ptr %5
 call i32 @format_to(i32 %4, ptr %1, ptr %6)
 ret i32 %7
}
define i32 @vsprintf(ptr %0, ptr %1, ptr %2) {
 getelementptr i8, ptr %2, i64 8
 load ptr, ptr %4
 call i32 @format_into(ptr %0, i64 -1, ptr %1, ptr %5)
 ret i32 %6
}
define i32 @vsnprintf(ptr %0, i64 %1, ptr %2, ptr %3) {
 getelementptr i8, ptr %3, i64 8
 load ptr, ptr %5
 call i32 @format_into(ptr %0, i64 %1, ptr %2, ptr %6)
 ret i32 %7
}
define i32 @__printf_chk(i32 %0, ptr %1, ...) {
 alloca ptr, align 8
 call void @llvm.va_start.p0(ptr %3)
 load ptr, ptr %3
 call i32 @format_to(i32 1, ptr %1, ptr %4)
 ret i32 %5
}
define i32 @__fprintf_chk(ptr %0, i32 %1, ptr %2, ...) {
 alloca ptr, align 8
 load i32, ptr %0
 call void @llvm.va_start.p0(ptr %4)
 load ptr, ptr %4
 call i32 @format_to(i32 %5, ptr %2, ptr %6)
 ret i32 %7
}
define i64 @write(i32 %0, ptr %1, i64 %2) {
 add i32 %0, -3
 icmp ult i32 %4, -2
 br i1 %5, label %6, label %8
6:
 load i32, ptr @__coroscope_platform
 store i32 %7, ptr @errno
 br label %9
8:
 call void @__coroscope_write(i32 %0, ptr %1, i64 %2)
 br label %9
9:
 phi i64 [ -1, %6 ], [ %2, %8 ]
 ret i64 %10
}
define i64 @fwrite(ptr %0, i64 %1, i64 %2, ptr %3) {
 icmp ne i64 %1, 0
 icmp ne i64 %2, 0
 and i1 %5, %6
 br i1 %7, label %8, label %11
8:
 load i32, ptr %3
 mul i64 %2, %1
 call void @__coroscope_write(i32 %9, ptr %0, i64 %10)
 br label %11
11:
 select i1 %5, i64 %2, i64 0
 ret i64 %12
}
define i32 @fputs(ptr %0, ptr %1) {
 call i64 @strlen(ptr %0)
 icmp eq i64 %3, 0
 br i1 %4, label %7, label %5
5:
 load i32, ptr %1
 call void @__coroscope_write(i32 %6, ptr %0, i64 %3)
 br label %7
7:
 ret i32 1
}
define i32 @fputc(i32 %0, ptr %1) {
 alloca i8, align 1
 trunc i32 %0 to i8
 store i8 %4, ptr %3
 load i32, ptr %1
 call void @__coroscope_write(i32 %5, ptr %3, i64 1)
 load i8, ptr %3
 zext i8 %6 to i32
 ret i32 %7
}
define i32 @putchar(i32 %0) {
 alloca i8, align 1
 trunc i32 %0 to i8
 store i8 %3, ptr %2
 load i32, ptr @output.151
 call void @__coroscope_write(i32 %4, ptr %2, i64 1)
 load i8, ptr %2
 zext i8 %5 to i32
 ret i32 %6
}
define i32 @puts(ptr %0) {
 alloca [256 x i8], align 16
 alloca { ptr, i64, i64, i64, ptr, ptr }, align 8
 store ptr %2, ptr %3
 getelementptr i8, ptr %3, i64 8
 store i64 256, ptr %4
 getelementptr i8, ptr %3, i64 16
 store i64 0, ptr %5
 getelementptr i8, ptr %3, i64 24
 store i64 0, ptr %6
 getelementptr i8, ptr %3, i64 32
 store ptr @drain_to_file, ptr %7
 getelementptr i8, ptr %3, i64 40
 store ptr @output.151, ptr %8
 call i64 @strlen(ptr %0)
 call void @put_bytes(ptr %3, ptr %0, i64 %9)
 call void @put_bytes(ptr %3, ptr @.str.153, i64 1)
 call void @flush(ptr %3)
 load i64, ptr %6
 trunc i64 %10 to i32
 ret i32 %11
}
define i32 @fflush(ptr %0) {
 ret i32 0
}
define i32 @setvbuf(ptr %0, ptr %1, i32 %2, i64 %3) {
 ret i32 0
}
define void @setbuf(ptr %0, ptr %1) {
 ret void
}
define void @__coroscope_show_text(ptr %0) {
 call i32 @fputs(ptr %0, ptr @output.151)
 ret void
}
define void @__coroscope_show_pointer(ptr %0) {
 icmp eq ptr %0, null
 select i1 %2, ptr @.str.2.154, ptr @.str.1.155
 call i32 @fputs(ptr %3, ptr @output.151)
 ret void
}
define void @__coroscope_show_bool(i32 %0) {
 icmp eq i32 %0, 0
 select i1 %2, ptr @.str.4.156, ptr @.str.3.157
 call i32 @fputs(ptr %3, ptr @output.151)
 ret void
}
define void @__coroscope_show_integer(i64 %0) {
 call i32 (i32, ptr, ...) @print_to(i32 1, ptr @.str.5.158, i64 %0)
 ret void
}
define void @__coroscope_show_float(double %0) {
 call i32 (i32, ptr, ...) @print_to(i32 1, ptr @.str.6.159, double %0)
 ret void
}
define ptr @memcpy(ptr %0, ptr %1, i64 %2) {
 call void @llvm.memcpy.p0.p0.i64(ptr %0, ptr %1, i64 %2, i1 false)
 ret ptr %0
}
define ptr @memmove(ptr %0, ptr %1, i64 %2) {
 call void @llvm.memmove.p0.p0.i64(ptr %0, ptr %1, i64 %2, i1 false)
 ret ptr %0
}
define ptr @memset(ptr %0, i32 %1, i64 %2) {
 trunc i32 %1 to i8
 call void @llvm.memset.p0.i64(ptr %0, i8 %4, i64 %2, i1 false)
 ret ptr %0
}
define i32 @memcmp(ptr %0, ptr %1, i64 %2) {
 icmp eq i64 %2, 0
 br i1 %4, label %19, label %8
5:
 add i64 %9, 1
 icmp eq i64 %6, %2
 br i1 %7, label %19, label %8
8:
 phi i64 [ %6, %5 ], [ 0, %3 ]
 getelementptr i8, ptr %0, i64 %9
 load i8, ptr %10
 getelementptr i8, ptr %1, i64 %9
 load i8, ptr %12
 icmp eq i8 %11, %13
 br i1 %14, label %5, label %15
15:
 zext i8 %13 to i32
 zext i8 %11 to i32
 sub i32 %17, %16
 br label %19
19:
 phi i32 [ %18, %15 ], [ 0, %3 ], [ 0, %5 ]
 ret i32 %20
}
define ptr @memchr(ptr %0, i32 %1, i64 %2) {
 icmp eq i64 %2, 0
 br i1 %4, label %15, label %5
5:
 trunc i32 %1 to i8
 br label %10
7:
 add i64 %11, 1
 icmp eq i64 %8, %2
 br i1 %9, label %15, label %10
10:
 phi i64 [ 0, %5 ], [ %8, %7 ]
 getelementptr i8, ptr %0, i64 %11
 load i8, ptr %12
 icmp eq i8 %13, %6
 br i1 %14, label %15, label %7
15:
 phi ptr [ null, %3 ], [ null, %7 ], [ %12, %10 ]
 ret ptr %16
}
define i64 @strnlen(ptr %0, i64 %1) {
 icmp eq i64 %1, 0
 br i1 %3, label %12, label %4
4:
 phi i64 [ %10, %9 ], [ 0, %2 ]
 getelementptr i8, ptr %0, i64 %5
 load i8, ptr %6
 icmp eq i8 %7, 0
 br i1 %8, label %12, label %9
9:
 add i64 %5, 1
 icmp eq i64 %10, %1
 br i1 %11, label %12, label %4
12:
 phi i64 [ 0, %2 ], [ %1, %9 ], [ %5, %4 ]
 ret i64 %13
}
define i64 @strlen(ptr %0) {
 br label %2
2:
 phi i64 [ 0, %1 ], [ %7, %2 ]
 getelementptr i8, ptr %0, i64 %3
 load i8, ptr %4
 icmp eq i8 %5, 0
 add i64 %3, 1
 br i1 %6, label %8, label %2
8:
 ret i64 %3
}
define i32 @strncmp(ptr %0, ptr %1, i64 %2) {
 icmp eq i64 %2, 0
 br i1 %4, label %21, label %8
5:
 add i64 %9, 1
 icmp eq i64 %6, %2
 br i1 %7, label %21, label %8
8:
 phi i64 [ %6, %5 ], [ 0, %3 ]
 getelementptr i8, ptr %0, i64 %9
 load i8, ptr %10
 getelementptr i8, ptr %1, i64 %9
 load i8, ptr %12
 icmp ne i8 %11, %13
 icmp eq i8 %11, 0
 or i1 %15, %14
 br i1 %16, label %17, label %5
17:
 zext i8 %11 to i32
 zext i8 %13 to i32
 sub i32 %18, %19
 br label %21
21:
 phi i32 [ %20, %17 ], [ 0, %3 ], [ 0, %5 ]
 ret i32 %22
}
define i32 @strcmp(ptr %0, ptr %1) {
 br label %6
3:
 add i64 %7, 1
 icmp eq i64 %4, -1
 br i1 %5, label %19, label %6
6:
 phi i64 [ %4, %3 ], [ 0, %2 ]
 getelementptr i8, ptr %0, i64 %7
 load i8, ptr %8
 getelementptr i8, ptr %1, i64 %7
 load i8, ptr %10
 icmp ne i8 %9, %11
 icmp eq i8 %9, 0
 or i1 %13, %12
 br i1 %14, label %15, label %3
15:
 zext i8 %9 to i32
 zext i8 %11 to i32
 sub i32 %16, %17
 br label %19
19:
 phi i32 [ %18, %15 ], [ 0, %3 ]
 ret i32 %20
}
define ptr @strcpy(ptr %0, ptr %1) {
 call i64 @strlen(ptr %1)
 add i64 %3, 1
 call void @llvm.memcpy.p0.p0.i64(ptr %0, ptr %1, i64 %4, i1 false)
 ret ptr %0
}
define ptr @stpcpy(ptr %0, ptr %1) {
 call i64 @strlen(ptr %1)
 add i64 %3, 1
 call void @llvm.memcpy.p0.p0.i64(ptr %0, ptr %1, i64 %4, i1 false)
 call i64 @strlen(ptr %1)
 getelementptr i8, ptr %0, i64 %5
 ret ptr %6
}
define ptr @strcat(ptr %0, ptr %1) {
 call i64 @strlen(ptr %0)
 getelementptr i8, ptr %0, i64 %3
 call i64 @strlen(ptr %1)
 add i64 %5, 1
 call void @llvm.memcpy.p0.p0.i64(ptr %4, ptr %1, i64 %6, i1 false)
 ret ptr %0
}
define ptr @strncpy(ptr %0, ptr %1, i64 %2) {
 icmp eq i64 %2, 0
 br i1 %4, label %13, label %5
5:
 phi i64 [ %11, %10 ], [ 0, %3 ]
 getelementptr i8, ptr %1, i64 %6
 load i8, ptr %7
 icmp eq i8 %8, 0
 br i1 %9, label %13, label %10
10:
 add i64 %6, 1
 icmp eq i64 %11, %2
 br i1 %12, label %13, label %5
13:
 phi i64 [ 0, %3 ], [ %6, %5 ], [ %2, %10 ]
 getelementptr i8, ptr %0, i64 %14
 sub i64 %2, %14
 call void @llvm.memset.p0.i64(ptr %15, i8 0, i64 %16, i1 false)
 call void @llvm.memcpy.p0.p0.i64(ptr %0, ptr %1, i64 %14, i1 false)
 ret ptr %0
}
define ptr @strncat(ptr %0, ptr %1, i64 %2) {
 call i64 @strlen(ptr %0)
 icmp eq i64 %2, 0
 br i1 %5, label %14, label %6
6:
 phi i64 [ %12, %11 ], [ 0, %3 ]
 getelementptr i8, ptr %1, i64 %7
 load i8, ptr %8
 icmp eq i8 %9, 0
 br i1 %10, label %14, label %11
11:
 add i64 %7, 1
 icmp eq i64 %12, %2
 br i1 %13, label %14, label %6
14:
 phi i64 [ 0, %3 ], [ %7, %6 ], [ %2, %11 ]
 getelementptr i8, ptr %0, i64 %4
 getelementptr i8, ptr %16, i64 %15
 store i8 0, ptr %17
 call void @llvm.memcpy.p0.p0.i64(ptr %16, ptr %1, i64 %15, i1 false)
 ret ptr %0
}
define ptr @strndup(ptr %0, i64 %1) {
 icmp eq i64 %1, 0
 br i1 %3, label %12, label %4
4:
 phi i64 [ %10, %9 ], [ 0, %2 ]
 getelementptr i8, ptr %0, i64 %5
 load i8, ptr %6
 icmp eq i8 %7, 0
 br i1 %8, label %12, label %9
9:
 add i64 %5, 1
 icmp eq i64 %10, %1
 br i1 %11, label %12, label %4
12:
 phi i64 [ 0, %2 ], [ %5, %4 ], [ %1, %9 ]
 add i64 %13, 1
 call ptr @malloc(i64 %14)
 icmp eq ptr %15, null
 br i1 %16, label %19, label %17
17:
 getelementptr i8, ptr %15, i64 %13
 store i8 0, ptr %18
 call void @llvm.memcpy.p0.p0.i64(ptr %15, ptr %0, i64 %13, i1 false)
 br label %19
19:
 ret ptr %15
}
define ptr @strdup(ptr %0) {
 call ptr @strndup(ptr %0, i64 -1)
 ret ptr %2
}
define ptr @strchr(ptr %0, i32 %1) {
 shl i32 %1, 24
 ashr i32 %3, 24
 load i8, ptr %0
 sext i8 %5 to i32
 icmp eq i32 %4, %6
 br i1 %7, label %17, label %8
8:
 phi i8 [ %14, %12 ], [ %5, %2 ]
 phi ptr [ %13, %12 ], [ %0, %2 ]
 icmp eq i8 %9, 0
 br i1 %11, label %17, label %12
12:
 getelementptr i8, ptr %10, i64 1
 load i8, ptr %13
 sext i8 %14 to i32
 icmp eq i32 %4, %15
 br i1 %16, label %17, label %8
17:
 phi ptr [ %0, %2 ], [ %13, %12 ], [ null, %8 ]
 ret ptr %18
}
define ptr @strrchr(ptr %0, i32 %1) {
 call i64 @strlen(ptr %0)
 add i64 %3, 1
 shl i32 %1, 24
 ashr i32 %5, 24
 br label %7
7:
 phi i64 [ %4, %2 ], [ %11, %10 ]
 icmp eq i64 %8, 0
 br i1 %9, label %16, label %10
10:
 add i64 %8, -1
 getelementptr i8, ptr %0, i64 %11
 load i8, ptr %12
 sext i8 %13 to i32
 icmp eq i32 %6, %14
 br i1 %15, label %16, label %7
16:
 phi ptr [ %12, %10 ], [ null, %7 ]
 ret ptr %17
}
define ptr @strstr(ptr %0, ptr %1) {
 call i64 @strlen(ptr %1)
 icmp eq i64 %3, 0
 br i1 %4, label %26, label %5
5:
 phi ptr [ %25, %24 ], [ %0, %2 ]
 br label %10
7:
 add i64 %11, 1
 icmp eq i64 %8, %3
 br i1 %9, label %26, label %10
10:
 phi i64 [ %8, %7 ], [ 0, %5 ]
 getelementptr i8, ptr %6, i64 %11
 load i8, ptr %12
 getelementptr i8, ptr %1, i64 %11
 load i8, ptr %14
 icmp ne i8 %13, %15
 icmp eq i8 %13, 0
 or i1 %17, %16
 br i1 %18, label %19, label %7
19:
 icmp eq i8 %13, %15
 br i1 %20, label %26, label %21
21:
 load i8, ptr %6
 icmp eq i8 %22, 0
 br i1 %23, label %26, label %24
24:
 getelementptr i8, ptr %6, i64 1
 br label %5
26:
 phi ptr [ %6, %7 ], [ %0, %2 ], [ %6, %19 ], [ null, %21 ]
 ret ptr %27
}
define i64 @strspn(ptr %0, ptr %1) {
 call i64 @span(ptr %0, ptr %1, i1 zeroext true)
 ret i64 %3
}
define internal i64 @span(ptr %0, ptr %1, i1 zeroext %2) {
 load i8, ptr %0
 icmp eq i8 %4, 0
 br i1 %5, label %27, label %6
6:
 load i8, ptr %1
 br label %8
8:
 phi i8 [ %4, %6 ], [ %25, %22 ]
 phi i64 [ 0, %6 ], [ %23, %22 ]
 icmp eq i8 %9, %7
 br i1 %11, label %20, label %12
12:
 phi i8 [ %18, %16 ], [ %7, %8 ]
 phi ptr [ %17, %16 ], [ %1, %8 ]
 icmp eq i8 %13, 0
 br i1 %15, label %21, label %16
16:
 getelementptr i8, ptr %14, i64 1
 load i8, ptr %17
 icmp eq i8 %9, %18
 br i1 %19, label %20, label %12
20:
 br i1 %2, label %22, label %27
21:
 br i1 %2, label %27, label %22
22:
 add i64 %10, 1
 getelementptr i8, ptr %0, i64 %23
 load i8, ptr %24
 icmp eq i8 %25, 0
 br i1 %26, label %27, label %8
27:
 phi i64 [ 0, %3 ], [ %10, %20 ], [ %23, %22 ], [ %10, %21 ]
 ret i64 %28
}
define i64 @strcspn(ptr %0, ptr %1) {
 call i64 @span(ptr %0, ptr %1, i1 zeroext false)
 ret i64 %3
}
define ptr @strpbrk(ptr %0, ptr %1) {
 call i64 @span(ptr %0, ptr %1, i1 zeroext false)
 getelementptr i8, ptr %0, i64 %3
 load i8, ptr %4
 icmp eq i8 %5, 0
 select i1 %6, ptr null, ptr %4
 ret ptr %7
}
define ptr @strtok_r(ptr %0, ptr %1, ptr %2) {
 icmp eq ptr %0, null
 br i1 %4, label %5, label %7
5:
 load ptr, ptr %2
 br label %7
7:
 phi ptr [ %0, %3 ], [ %6, %5 ]
 call i64 @span(ptr %8, ptr %1, i1 zeroext true)
 getelementptr i8, ptr %8, i64 %9
 call i64 @span(ptr %10, ptr %1, i1 zeroext false)
 getelementptr i8, ptr %10, i64 %11
 store ptr %12, ptr %2
 icmp eq i64 %11, 0
 br i1 %13, label %19, label %14
14:
 load i8, ptr %12
 icmp eq i8 %15, 0
 br i1 %16, label %19, label %17
17:
 getelementptr i8, ptr %12, i64 1
 store ptr %18, ptr %2
 store i8 0, ptr %12
 br label %19
19:
 phi ptr [ null, %7 ], [ %10, %17 ], [ %10, %14 ]
 ret ptr %20
}
define ptr @strtok(ptr %0, ptr %1) {
 call ptr @strtok_r(ptr %0, ptr %1, ptr @strtok.rest)
 ret ptr %3
}
define i32 @isdigit(i32 %0) {
 add i32 %0, -48
 icmp ult i32 %2, 10
 zext i1 %3 to i32
 ret i32 %4
}
define i32 @islower(i32 %0) {
 add i32 %0, -97
 icmp ult i32 %2, 26
 zext i1 %3 to i32
 ret i32 %4
}
define i32 @isupper(i32 %0) {
 add i32 %0, -65
 icmp ult i32 %2, 26
 zext i1 %3 to i32
 ret i32 %4
}
define i32 @isalpha(i32 %0) {
 and i32 %0, -33
 add i32 %2, -65
 icmp ult i32 %3, 26
 zext i1 %4 to i32
 ret i32 %5
}
define i32 @isalnum(i32 %0) {
 and i32 %0, -33
 add i32 %2, -65
 icmp ult i32 %3, 26
 add i32 %0, -48
 icmp ult i32 %5, 10
 or i1 %6, %4
 zext i1 %7 to i32
 ret i32 %8
}
define i32 @isblank(i32 %0) {
 icmp eq i32 %0, 32
 icmp eq i32 %0, 9
 or i1 %2, %3
 zext i1 %4 to i32
 ret i32 %5
}
define i32 @isspace(i32 %0) {
 icmp eq i32 %0, 32
 add i32 %0, -9
 icmp ult i32 %3, 5
 or i1 %2, %4
 zext i1 %5 to i32
 ret i32 %6
}
define i32 @isprint(i32 %0) {
 add i32 %0, -32
 icmp ult i32 %2, 95
 zext i1 %3 to i32
 ret i32 %4
}
define i32 @isgraph(i32 %0) {
 add i32 %0, -33
 icmp ult i32 %2, 94
 zext i1 %3 to i32
 ret i32 %4
}
define i32 @ispunct(i32 %0) {
 add i32 %0, -127
 icmp ult i32 %2, -94
 br i1 %3, label %12, label %4
4:
 and i32 %0, 95
 add i32 %5, -91
 icmp ult i32 %6, -26
 add i32 %0, -58
 icmp ult i32 %8, -10
 and i1 %9, %7
 zext i1 %10 to i32
 br label %12
12:
 phi i32 [ 0, %1 ], [ %11, %4 ]
 ret i32 %13
}
define i32 @iscntrl(i32 %0) {
 icmp ult i32 %0, 128
 add i32 %0, -127
 icmp ult i32 %3, -95
 and i1 %2, %4
 zext i1 %5 to i32
 ret i32 %6
}
define i32 @tolower(i32 %0) {
 add i32 %0, -91
 icmp ult i32 %2, -26
 add i32 %0, 32
 select i1 %3, i32 %0, i32 %4
 ret i32 %5
}
define i32 @toupper(i32 %0) {
 add i32 %0, -123
 icmp ult i32 %2, -26
 add i32 %0, -32
 select i1 %3, i32 %0, i32 %4
 ret i32 %5
}
define i32 @isxdigit(i32 %0) {
 add i32 %0, -58
 icmp ult i32 %2, -10
 br i1 %3, label %4, label %13
4:
 add i32 %0, -91
 icmp ult i32 %5, -26
 add i32 %0, 32
 select i1 %6, i32 %0, i32 %7
 icmp sgt i32 %8, 96
 br i1 %9, label %10, label %13
10:
 icmp ult i32 %8, 103
 zext i1 %11 to i32
 br label %13
13:
 phi i32 [ 1, %1 ], [ 0, %4 ], [ %12, %10 ]
 ret i32 %14
}
define i32 @strncasecmp(ptr %0, ptr %1, i64 %2) {
 icmp eq i64 %2, 0
 br i1 %4, label %29, label %8
5:
 add i64 %9, 1
 icmp eq i64 %6, %2
 br i1 %7, label %29, label %8
8:
 phi i64 [ %6, %5 ], [ 0, %3 ]
 getelementptr i8, ptr %0, i64 %9
 load i8, ptr %10
 zext i8 %11 to i32
 add i8 %11, -91
 icmp ult i8 %13, -26
 add i32 %12, 32
 select i1 %14, i32 %12, i32 %15
 getelementptr i8, ptr %1, i64 %9
 load i8, ptr %17
 zext i8 %18 to i32
 add i8 %18, -91
 icmp ult i8 %20, -26
 add i32 %19, 32
 select i1 %21, i32 %19, i32 %22
 icmp ne i32 %16, %23
 icmp eq i8 %11, 0
 or i1 %25, %24
 br i1 %26, label %27, label %5
27:
 sub i32 %16, %23
 br label %29
29:
 phi i32 [ %28, %27 ], [ 0, %3 ], [ 0, %5 ]
 ret i32 %30
}
define i32 @strcasecmp(ptr %0, ptr %1) {
 call i32 @strncasecmp(ptr %0, ptr %1, i64 -1)
 ret i32 %3
}
define void @_ZNSt7__cxx1119basic_ostringstreamIcSt11char_traitsIcESaIcEED1Ev(ptr %0) {
 getelementptr i8, ptr %0, i64 80
 load ptr, ptr %2
 getelementptr i8, ptr %0, i64 96
 icmp eq ptr %3, %4
 br i1 %5, label %7, label %6
6:
 call void @_ZdlPv(ptr %3)
 br label %7
7:
 ret void
}
define internal void @delete_OutputStream(ptr %0) {
 getelementptr i8, ptr %0, i64 80
 load ptr, ptr %2
 getelementptr i8, ptr %0, i64 96
 icmp eq ptr %3, %4
 br i1 %5, label %7, label %6
6:
 call void @_ZdlPv(ptr %3)
 br label %7
7:
 call void @_ZdlPv(ptr %0)
 ret void
}
define internal void @destroy_whole(ptr %0) {
 load ptr, ptr %0
 getelementptr i8, ptr %2, i64 -16
 load i64, ptr %3
 getelementptr i8, ptr %0, i64 %4
 load ptr, ptr %5
 load ptr, ptr %6
 call void %7(ptr %5)
 ret void
}
define internal void @delete_whole(ptr %0) {
 load ptr, ptr %0
 getelementptr i8, ptr %2, i64 -16
 load i64, ptr %3
 getelementptr i8, ptr %0, i64 %4
 load ptr, ptr %5
 getelementptr i8, ptr %6, i64 8
 load ptr, ptr %7
 call void %8(ptr %5)
 ret void
}
define void @_ZNSt7__cxx1118basic_stringstreamIcSt11char_traitsIcESaIcEED1Ev(ptr %0) {
 getelementptr i8, ptr %0, i64 96
 load ptr, ptr %2
 getelementptr i8, ptr %0, i64 112
 icmp eq ptr %3, %4
 br i1 %5, label %7, label %6
6:
 call void @_ZdlPv(ptr %3)
 br label %7
7:
 ret void
}
define internal void @delete_TwoWayStream(ptr %0) {
 getelementptr i8, ptr %0, i64 96
 load ptr, ptr %2
 getelementptr i8, ptr %0, i64 112
 icmp eq ptr %3, %4
 br i1 %5, label %7, label %6
6:
 call void @_ZdlPv(ptr %3)
 br label %7
7:
 call void @_ZdlPv(ptr %0)
 ret void
}
define void @_ZNSt7__cxx1115basic_stringbufIcSt11char_traitsIcESaIcEE3strERKNS_12basic_stringIcS2_S3_EE(ptr %0, ptr %1) {
 load ptr, ptr %1
 getelementptr i8, ptr %1, i64 8
 load i64, ptr %4
 call void @set_text(ptr %0, ptr %3, i64 %5)
 ret void
}
define internal void @set_text(ptr %0, ptr %1, i64 %2) {
 getelementptr i8, ptr %0, i64 72
 getelementptr i8, ptr %0, i64 80
 store i64 0, ptr %5
 load ptr, ptr %4
 store i8 0, ptr %6
 call void @overwrite(ptr %4, i64 0, ptr %1, i64 %2)
 getelementptr i8, ptr %0, i64 64
 load i32, ptr %7, align 8
 and i32 %8, 3
 icmp eq i32 %9, 0
 select i1 %10, i64 0, i64 %2
 getelementptr i8, ptr %0, i64 8
 store i64 %11, ptr %12
 ret void
}
define internal void @overwrite(ptr %0, i64 %1, ptr %2, i64 %3) {
 add i64 %3, %1
 load ptr, ptr %0
 getelementptr i8, ptr %0, i64 16
 icmp eq ptr %6, %7
 br i1 %8, label %11, label %9
9:
 load i64, ptr %7
 br label %11
11:
 phi i64 [ %10, %9 ], [ 15, %4 ]
 icmp ugt i64 %5, %12
 br i1 %13, label %14, label %23
14:
 add i64 %5, %1
 add i64 %15, 1
 call ptr @_Znwm(i64 %16)
 load ptr, ptr %0
 call void @llvm.memcpy.p0.p0.i64(ptr %17, ptr %18, i64 %1, i1 false)
 load ptr, ptr %0
 icmp eq ptr %19, %7
 br i1 %20, label %22, label %21
21:
 call void @_ZdlPv(ptr %19)
 br label %22
22:
 store ptr %17, ptr %0
 store i64 %15, ptr %7
 br label %23
23:
 phi ptr [ %17, %22 ], [ %6, %11 ]
 getelementptr i8, ptr %24, i64 %1
 call void @llvm.memcpy.p0.p0.i64(ptr %25, ptr %2, i64 %3, i1 false)
 getelementptr i8, ptr %0, i64 8
 load i64, ptr %26
 icmp ugt i64 %5, %27
 br i1 %28, label %29, label %32
29:
 load ptr, ptr %0
 store i64 %5, ptr %26
 getelementptr i8, ptr %30, i64 %5
 store i8 0, ptr %31
 br label %32
32:
 ret void
}
define void @_ZNSt7__cxx1115basic_stringbufIcSt11char_traitsIcESaIcEE7_M_syncEPcmm(ptr %0, ptr %1, i64 %2, i64 %3) {
 getelementptr i8, ptr %0, i64 8
 store i64 %3, ptr %5
 ret void
}
define void @_ZNSt9basic_iosIcSt11char_traitsIcEE4initEPSt15basic_streambufIcS1_E(ptr %0, ptr %1) {
 store ptr null, ptr %0
 getelementptr i8, ptr %0, i64 8
 store i64 6, ptr %3
 getelementptr i8, ptr %0, i64 16
 store i64 0, ptr %4
 getelementptr i8, ptr %0, i64 24
 store i32 4098, ptr %5, align 8
 getelementptr i8, ptr %0, i64 28
 call void @llvm.memset.p0.i64(ptr %6, i8 0, i64 204, i1 false)
 getelementptr i8, ptr %0, i64 232
 store ptr %1, ptr %7
 getelementptr i8, ptr %0, i64 240
 store ptr @plain_ctype, ptr %8
 getelementptr i8, ptr %0, i64 248
 call void @llvm.memset.p0.i64(ptr %9, i8 0, i64 16, i1 false)
 icmp eq ptr %1, null
 zext i1 %10 to i32
 getelementptr i8, ptr %0, i64 32
 store i32 %11, ptr %12, align 8
 store ptr @drain.168, ptr @drain_to_string
 ret void
}
define internal void @drain.168(ptr %0, ptr %1, i64 %2) {
 getelementptr i8, ptr %0, i64 72
 getelementptr i8, ptr %0, i64 8
 load i64, ptr %5
 call void @overwrite(ptr %4, i64 %6, ptr %1, i64 %2)
 load i64, ptr %5
 add i64 %7, %2
 store i64 %8, ptr %5
 ret void
}
define void @_ZNKRSt7__cxx1119basic_ostringstreamIcSt11char_traitsIcESaIcEE3strEv(ptr %0, ptr %1) {
 getelementptr i8, ptr %1, i64 8
 call void @copy_text(ptr %0, ptr %3)
 ret void
}
define internal void @copy_text(ptr %0, ptr %1) {
 getelementptr i8, ptr %0, i64 16
 store ptr %3, ptr %0
 getelementptr i8, ptr %0, i64 8
 store i64 0, ptr %4
 store i8 0, ptr %3, align 8
 getelementptr i8, ptr %1, i64 72
 load ptr, ptr %5
 getelementptr i8, ptr %1, i64 80
 load i64, ptr %7
 call void @overwrite(ptr %0, i64 0, ptr %6, i64 %8)
 ret void
}
define void @_ZNOSt7__cxx1119basic_ostringstreamIcSt11char_traitsIcESaIcEE3strEv(ptr %0, ptr %1) {
 getelementptr i8, ptr %1, i64 8
 call void @copy_text(ptr %0, ptr %3)
 call void @set_text(ptr %3, ptr @.str.169, i64 0)
 ret void
}
define void @_ZNSt7__cxx1119basic_ostringstreamIcSt11char_traitsIcESaIcEE3strERKNS_12basic_stringIcS2_S3_EE(ptr %0, ptr %1) {
 getelementptr i8, ptr %0, i64 8
 load ptr, ptr %1
 getelementptr i8, ptr %1, i64 8
 load i64, ptr %5
 call void @set_text(ptr %3, ptr %4, i64 %6)
 ret void
}
define void @_ZNKSt7__cxx1119basic_ostringstreamIcSt11char_traitsIcESaIcEE4viewEv(ptr sret({ i64, ptr }) %0, ptr %1) {
 getelementptr i8, ptr %1, i64 80
 getelementptr i8, ptr %1, i64 88
 load i64, ptr %4
 store i64 %5, ptr %0
 getelementptr i8, ptr %0, i64 8
 load ptr, ptr %3
 store ptr %7, ptr %6
 ret void
}
define void @_ZNKRSt7__cxx1118basic_stringstreamIcSt11char_traitsIcESaIcEE3strEv(ptr %0, ptr %1) {
 getelementptr i8, ptr %1, i64 24
 call void @copy_text(ptr %0, ptr %3)
 ret void
}
define void @_ZNOSt7__cxx1118basic_stringstreamIcSt11char_traitsIcESaIcEE3strEv(ptr %0, ptr %1) {
 getelementptr i8, ptr %1, i64 24
 call void @copy_text(ptr %0, ptr %3)
 call void @set_text(ptr %3, ptr @.str.169, i64 0)
 ret void
}
define void @_ZNSt7__cxx1118basic_stringstreamIcSt11char_traitsIcESaIcEE3strERKNS_12basic_stringIcS2_S3_EE(ptr %0, ptr %1) {
 getelementptr i8, ptr %0, i64 24
 load ptr, ptr %1
 getelementptr i8, ptr %1, i64 8
 load i64, ptr %5
 call void @set_text(ptr %3, ptr %4, i64 %6)
 ret void
}
define void @_ZNKSt7__cxx1118basic_stringstreamIcSt11char_traitsIcESaIcEE4viewEv(ptr sret({ i64, ptr }) %0, ptr %1) {
 getelementptr i8, ptr %1, i64 96
 getelementptr i8, ptr %1, i64 104
 load i64, ptr %4
 store i64 %5, ptr %0
 getelementptr i8, ptr %0, i64 8
 load ptr, ptr %3
 store ptr %7, ptr %6
 ret void
}
define void @_ZNSt7__cxx1119basic_ostringstreamIcSt11char_traitsIcESaIcEEC1Ev(ptr %0) {
 store ptr getelementptr (i8, ptr @_ZTVNSt7__cxx1119basic_ostringstreamIcSt11char_traitsIcESaIcEEE, i64 24), ptr %0
 getelementptr i8, ptr %0, i64 112
 getelementptr i8, ptr %0, i64 8
 call void @construct.170(ptr %2, ptr %3, i32 16)
 store ptr getelementptr (i8, ptr @_ZTVNSt7__cxx1119basic_ostringstreamIcSt11char_traitsIcESaIcEEE, i64 64), ptr %2
 ret void
}
define internal void @construct.170(ptr %0, ptr %1, i32 %2) {
 store ptr getelementptr (i8, ptr @_ZTVNSt7__cxx1115basic_stringbufIcSt11char_traitsIcESaIcEEE, i64 16), ptr %1
 getelementptr i8, ptr %1, i64 8
 call void @llvm.memset.p0.i64(ptr %4, i8 0, i64 56, i1 false)
 getelementptr i8, ptr %1, i64 64
 store i32 %2, ptr %5, align 8
 getelementptr i8, ptr %1, i64 68
 call void @llvm.memset.p0.i64(ptr %6, i8 0, i64 36, i1 false)
 getelementptr i8, ptr %1, i64 72
 getelementptr i8, ptr %1, i64 88
 store ptr %8, ptr %7
 store i8 0, ptr %8, align 8
 store ptr null, ptr %0
 getelementptr i8, ptr %0, i64 8
 store i64 6, ptr %9
 getelementptr i8, ptr %0, i64 16
 store i64 0, ptr %10
 getelementptr i8, ptr %0, i64 24
 store i32 4098, ptr %11, align 8
 getelementptr i8, ptr %0, i64 28
 call void @llvm.memset.p0.i64(ptr %12, i8 0, i64 204, i1 false)
 getelementptr i8, ptr %0, i64 232
 store ptr %1, ptr %13
 getelementptr i8, ptr %0, i64 240
 store ptr @plain_ctype, ptr %14
 getelementptr i8, ptr %0, i64 248
 call void @llvm.memset.p0.i64(ptr %15, i8 0, i64 16, i1 false)
 store ptr @drain.168, ptr @drain_to_string
 ret void
}
define void @_ZNSt7__cxx1118basic_stringstreamIcSt11char_traitsIcESaIcEEC1Ev(ptr %0) {
 store ptr getelementptr (i8, ptr @_ZTVNSt7__cxx1118basic_stringstreamIcSt11char_traitsIcESaIcEEE, i64 24), ptr %0
 getelementptr i8, ptr %0, i64 8
 store i64 0, ptr %2
 getelementptr i8, ptr %0, i64 16
 store ptr getelementptr (i8, ptr @_ZTVNSt7__cxx1118basic_stringstreamIcSt11char_traitsIcESaIcEEE, i64 64), ptr %3
 getelementptr i8, ptr %0, i64 128
 getelementptr i8, ptr %0, i64 24
 call void @construct.170(ptr %4, ptr %5, i32 24)
 store ptr getelementptr (i8, ptr @_ZTVNSt7__cxx1118basic_stringstreamIcSt11char_traitsIcESaIcEEE, i64 104), ptr %4
 ret void
}
define i64 @_ZNSt6chrono3_V212steady_clock3nowEv() {
 load i64, ptr @elapsed
 add i64 %1, 10000
 store i64 %2, ptr @elapsed
 ret i64 %2
}
define i64 @clock() {
 load i64, ptr @elapsed
 add i64 %1, 10000
 store i64 %2, ptr @elapsed
 load i32, ptr getelementptr (i8, ptr @__coroscope_platform, i64 32)
 sext i32 %3 to i64
 sdiv i64 %2, %4
 ret i64 %5
}
define i64 @time(ptr %0) {
 load i64, ptr @elapsed
 add i64 %2, 10000
 store i64 %3, ptr @elapsed
 sdiv i64 %3, 1000000000
 icmp eq ptr %0, null
 br i1 %5, label %7, label %6
6:
 store i64 %4, ptr %0
 br label %7
7:
 ret i64 %4
}
define i32 @clock_gettime(i32 %0, ptr %1) {
 load i64, ptr @elapsed
 add i64 %3, 10000
 store i64 %4, ptr @elapsed
 freeze i64 %4
 sdiv i64 %5, 1000000000
 mul i64 %6, 1000000000
 sub i64 %5, %7
 trunc i64 %8 to i32
 store i64 %6, ptr %1
 getelementptr i8, ptr %1, i64 8
 store i32 %9, ptr %10, align 8
 getelementptr i8, ptr %1, i64 12
 store i32 0, ptr %11
 ret i32 0
}
define i32 @nanosleep(ptr %0, ptr %1) {
 load i64, ptr %0
 mul i64 %3, 1000000000
 getelementptr i8, ptr %0, i64 8
 load i32, ptr %5, align 8
 sext i32 %6 to i64
 add i64 %4, %7
 load i64, ptr @elapsed
 add i64 %8, %9
 store i64 %10, ptr @elapsed
 ret i32 0
}
define i32 @usleep(i32 %0) {
 zext i32 %0 to i64
 mul i64 %2, 1000
 load i64, ptr @elapsed
 add i64 %4, %3
 store i64 %5, ptr @elapsed
 ret i32 0
}
define i32 @sleep(i32 %0) {
 zext i32 %0 to i64
 mul i64 %2, 1000000000
 load i64, ptr @elapsed
 add i64 %4, %3
 store i64 %5, ptr @elapsed
 ret i32 0
}
define i32 @_ZNSt13random_device9_M_getvalEv(ptr %0) {
 load i64, ptr @_ZNSt13random_device9_M_getvalEv.state
 mul i64 %2, 6364136223846793005
 add i64 %3, 1442695040888963407
 store i64 %4, ptr @_ZNSt13random_device9_M_getvalEv.state
 lshr i64 %4, 32
 trunc i64 %5 to i32
 ret i32 %6
}
define void @_ZNSt13random_device7_M_finiEv(ptr %0) {
 ret void
}
define i32 @sched_yield() {
 ret i32 0
}
define i64 @pthread_self() {
 ret i64 1
}
define i32 @pthread_mutex_trylock(ptr %0) {
 load i32, ptr %0
 icmp eq i32 %2, 0
 br i1 %3, label %10, label %4
4:
 getelementptr i8, ptr %0, i64 16
 load i32, ptr %5
 icmp eq i32 %6, 1
 br i1 %7, label %10, label %8
8:
 load i32, ptr getelementptr (i8, ptr @__coroscope_platform, i64 8)
 br label %12
10:
 add i32 %2, 1
 store i32 %11, ptr %0
 br label %12
12:
 phi i32 [ %9, %8 ], [ 0, %10 ]
 ret i32 %13
}
define i32 @pthread_mutex_unlock(ptr %0) {
 load i32, ptr %0
 add i32 %2, -1
 store i32 %3, ptr %0
 ret i32 0
}
define i32 @pthread_mutex_destroy(ptr %0) {
 ret i32 0
}
define i32 @pthread_mutex_lock(ptr %0) {
 load i32, ptr %0
 icmp eq i32 %2, 0
 br i1 %3, label %8, label %4
4:
 getelementptr i8, ptr %0, i64 16
 load i32, ptr %5
 icmp eq i32 %6, 1
 br i1 %7, label %8, label %10
8:
 add i32 %2, 1
 store i32 %9, ptr %0
 br label %14
10:
 load i32, ptr getelementptr (i8, ptr @__coroscope_platform, i64 8)
 icmp eq i32 %11, 0
 br i1 %12, label %14, label %13
13:
 call void @die(ptr @.str.171, ptr @.str.1.172, ptr @.str.2.173)
 unreachable
14:
 ret i32 0
}
define void @_ZSt20__throw_system_errori(i32 %0) {
 call void @die(ptr @.str.3.174, ptr @.str.4.175, ptr @.str.2.173)
 unreachable
}
define ptr @_ZSt18_Rb_tree_incrementPSt18_Rb_tree_node_base(ptr %0) {
 call ptr @neighbour(ptr %0, i32 1)
 ret ptr %2
}
define internal ptr @neighbour(ptr %0, i32 %1) {
 load i32, ptr %0, align 8
 icmp eq i32 %3, 0
 br i1 %4, label %5, label %19
5:
 getelementptr i8, ptr %0, i64 8
 load ptr, ptr %6
 icmp eq ptr %7, null
 br i1 %8, label %13, label %9
9:
 getelementptr i8, ptr %7, i64 8
 load ptr, ptr %10
 icmp eq ptr %11, %0
 br i1 %12, label %13, label %19
13:
 getelementptr i8, ptr %0, i64 16
 xor i32 %1, 1
 zext i32 %15 to i64
 getelementptr ptr, ptr %14, i64 %16
 load ptr, ptr %17
 br label %54
19:
 getelementptr i8, ptr %0, i64 16
 zext i32 %1 to i64
 getelementptr ptr, ptr %20, i64 %21
 load ptr, ptr %22
 icmp eq ptr %23, null
 br i1 %24, label %34, label %25
25:
 xor i32 %1, 1
 zext i32 %26 to i64
 br label %28
28:
 phi ptr [ %23, %25 ], [ %32, %28 ]
 getelementptr i8, ptr %29, i64 16
 getelementptr ptr, ptr %30, i64 %27
 load ptr, ptr %31
 icmp eq ptr %32, null
 br i1 %33, label %54, label %28
34:
 phi ptr [ %37, %48 ], [ %0, %19 ]
 getelementptr i8, ptr %35, i64 8
 load ptr, ptr %36
 load i32, ptr %37, align 8
 icmp eq i32 %38, 0
 br i1 %39, label %40, label %48
40:
 getelementptr i8, ptr %37, i64 8
 load ptr, ptr %41
 icmp eq ptr %42, null
 br i1 %43, label %54, label %44
44:
 getelementptr i8, ptr %42, i64 8
 load ptr, ptr %45
 icmp eq ptr %46, %37
 br i1 %47, label %54, label %48
48:
 getelementptr i8, ptr %37, i64 24
 load ptr, ptr %49
 icmp eq ptr %50, %35
 zext i1 %51 to i32
 icmp eq i32 %1, %52
 br i1 %53, label %34, label %54
54:
 phi ptr [ %18, %13 ], [ %37, %40 ], [ %37, %44 ], [ %37, %48 ], [ %29, %28 ]
 ret ptr %55
}
define ptr @_ZSt18_Rb_tree_decrementPSt18_Rb_tree_node_base(ptr %0) {
 call ptr @neighbour(ptr %0, i32 0)
 ret ptr %2
}
define void @_ZSt29_Rb_tree_insert_and_rebalancebPSt18_Rb_tree_node_baseS0_RS_(i1 zeroext %0, ptr %1, ptr %2, ptr %3) {
 store i32 0, ptr %1, align 8
 getelementptr i8, ptr %1, i64 8
 store ptr %2, ptr %5
 getelementptr i8, ptr %1, i64 16
 getelementptr i8, ptr %1, i64 24
 store ptr null, ptr %7
 store ptr null, ptr %6
 icmp eq ptr %2, %3
 br i1 %8, label %9, label %13
9:
 getelementptr i8, ptr %3, i64 16
 getelementptr i8, ptr %3, i64 24
 store ptr %1, ptr %11
 store ptr %1, ptr %10
 getelementptr i8, ptr %3, i64 8
 store ptr %1, ptr %12
 br label %23
13:
 xor i1 %0, true
 getelementptr i8, ptr %2, i64 16
 zext i1 %14 to i64
 getelementptr ptr, ptr %15, i64 %16
 store ptr %1, ptr %17
 getelementptr i8, ptr %3, i64 16
 getelementptr ptr, ptr %18, i64 %16
 load ptr, ptr %19
 icmp eq ptr %20, %2
 br i1 %21, label %22, label %23
22:
 store ptr %1, ptr %19
 br label %23
23:
 getelementptr i8, ptr %3, i64 8
 load ptr, ptr %24
 icmp eq ptr %1, %25
 br i1 %26, label %73, label %27
27:
 getelementptr i8, ptr %1, i64 8
 load ptr, ptr %28
 icmp eq ptr %29, null
 br i1 %30, label %73, label %35
31:
 getelementptr i8, ptr %43, i64 8
 load ptr, ptr %32
 icmp eq ptr %33, null
 br i1 %34, label %73, label %35
35:
 phi ptr [ %33, %31 ], [ %29, %27 ]
 phi ptr [ %43, %31 ], [ %1, %27 ]
 phi ptr [ %71, %31 ], [ %25, %27 ]
 load i32, ptr %36, align 8
 icmp eq i32 %39, 0
 br i1 %40, label %41, label %73
41:
 getelementptr i8, ptr %36, i64 8
 load ptr, ptr %42
 getelementptr i8, ptr %43, i64 24
 load ptr, ptr %44
 icmp eq ptr %45, %36
 zext i1 %46 to i32
 getelementptr i8, ptr %43, i64 16
 xor i32 %47, 1
 zext i32 %49 to i64
 getelementptr ptr, ptr %48, i64 %50
 load ptr, ptr %51
 store i32 0, ptr %43, align 8
 icmp eq ptr %52, null
 br i1 %53, label %57, label %54
54:
 load i32, ptr %52, align 8
 icmp eq i32 %55, 0
 br i1 %56, label %70, label %57
57:
 getelementptr i8, ptr %37, i64 8
 load ptr, ptr %58
 getelementptr i8, ptr %59, i64 24
 load ptr, ptr %60
 icmp ne ptr %61, %37
 xor i1 %46, %62
 br i1 %63, label %65, label %64
64:
 call void @rotate(ptr %3, ptr %36, i32 %47)
 br label %65
65:
 zext i1 %46 to i64
 getelementptr ptr, ptr %48, i64 %66
 load ptr, ptr %67
 store i32 1, ptr %68, align 8
 call void @rotate(ptr %3, ptr %43, i32 %49)
 load ptr, ptr %24
 br label %73
70:
 store i32 1, ptr %52, align 8
 store i32 1, ptr %36, align 8
 load ptr, ptr %24
 icmp eq ptr %43, %71
 br i1 %72, label %73, label %31
73:
 phi ptr [ %69, %65 ], [ %25, %23 ], [ %25, %27 ], [ %38, %35 ], [ %71, %31 ], [ %71, %70 ]
 store i32 1, ptr %74, align 8
 ret void
}
define internal void @rotate(ptr %0, ptr %1, i32 %2) {
 getelementptr i8, ptr %1, i64 16
 xor i32 %2, 1
 zext i32 %5 to i64
 getelementptr ptr, ptr %4, i64 %6
 load ptr, ptr %7
 call void @replace(ptr %0, ptr %1, ptr %8)
 getelementptr i8, ptr %8, i64 16
 zext i32 %2 to i64
 getelementptr ptr, ptr %9, i64 %10
 load ptr, ptr %11
 store ptr %12, ptr %7
 icmp eq ptr %12, null
 br i1 %13, label %16, label %14
14:
 getelementptr i8, ptr %12, i64 8
 store ptr %1, ptr %15
 br label %16
16:
 store ptr %1, ptr %11
 getelementptr i8, ptr %1, i64 8
 store ptr %8, ptr %17
 ret void
}
define internal void @replace(ptr %0, ptr %1, ptr %2) {
 getelementptr i8, ptr %1, i64 8
 load ptr, ptr %4
 icmp eq ptr %5, %0
 br i1 %6, label %15, label %7
7:
 getelementptr i8, ptr %5, i64 24
 load ptr, ptr %8
 icmp eq ptr %9, %1
 getelementptr i8, ptr %5, i64 16
 zext i1 %10 to i64
 getelementptr ptr, ptr %11, i64 %12
 store ptr %2, ptr %13
 icmp eq ptr %2, null
 br i1 %14, label %21, label %18
15:
 getelementptr i8, ptr %0, i64 8
 store ptr %2, ptr %16
 icmp eq ptr %2, null
 br i1 %17, label %21, label %18
18:
 phi ptr [ %5, %7 ], [ %0, %15 ]
 getelementptr i8, ptr %2, i64 8
 store ptr %19, ptr %20
 br label %21
21:
 ret void
}
define ptr @_ZSt28_Rb_tree_rebalance_for_erasePSt18_Rb_tree_node_baseRS_(ptr %0, ptr %1) {
 getelementptr i8, ptr %1, i64 16
 br label %8
4:
 getelementptr i8, ptr %0, i64 16
 load ptr, ptr %5
 icmp eq ptr %6, null
 br i1 %7, label %28, label %19
8:
 phi i1 [ true, %2 ], [ false, %18 ]
 phi i64 [ 0, %2 ], [ 1, %18 ]
 getelementptr ptr, ptr %3, i64 %10
 load ptr, ptr %11
 icmp eq ptr %12, %0
 br i1 %13, label %14, label %18
14:
 trunc i64 %10 to i32
 xor i32 %15, 1
 call ptr @neighbour(ptr %0, i32 %16)
 store ptr %17, ptr %11
 br label %18
18:
 br i1 %9, label %8, label %4
19:
 getelementptr i8, ptr %0, i64 24
 load ptr, ptr %20
 icmp eq ptr %21, null
 br i1 %22, label %32, label %23
23:
 phi ptr [ %26, %23 ], [ %21, %19 ]
 getelementptr i8, ptr %24, i64 16
 load ptr, ptr %25
 icmp eq ptr %26, null
 br i1 %27, label %28, label %23
28:
 phi ptr [ %0, %4 ], [ %24, %23 ]
 getelementptr i8, ptr %29, i64 24
 load ptr, ptr %30
 br label %32
32:
 phi ptr [ %29, %28 ], [ %0, %19 ]
 phi ptr [ %31, %28 ], [ %6, %19 ]
 getelementptr i8, ptr %33, i64 8
 load ptr, ptr %35
 load i32, ptr %33, align 8
 icmp eq i32 %37, 0
 call void @replace(ptr %1, ptr %33, ptr %34)
 icmp eq ptr %33, %0
 br i1 %39, label %57, label %40
40:
 getelementptr i8, ptr %33, i64 16
 call void @replace(ptr %1, ptr %0, ptr %33)
 load ptr, ptr %5
 store ptr %42, ptr %41
 icmp eq ptr %42, null
 br i1 %43, label %46, label %44
44:
 getelementptr i8, ptr %42, i64 8
 store ptr %33, ptr %45
 br label %46
46:
 getelementptr i8, ptr %0, i64 24
 load ptr, ptr %47
 getelementptr i8, ptr %33, i64 24
 store ptr %48, ptr %49
 icmp eq ptr %48, null
 br i1 %50, label %53, label %51
51:
 getelementptr i8, ptr %48, i64 8
 store ptr %33, ptr %52
 br label %53
53:
 load i32, ptr %0, align 8
 store i32 %54, ptr %33, align 8
 icmp eq ptr %36, %0
 select i1 %55, ptr %33, ptr %36
 br label %57
57:
 phi ptr [ %36, %32 ], [ %56, %53 ]
 br i1 %38, label %119, label %59
59:
 icmp eq ptr %58, %1
 br i1 %60, label %115, label %61
61:
 phi ptr [ %113, %111 ], [ %58, %59 ]
 phi ptr [ %62, %111 ], [ %34, %59 ]
 icmp eq ptr %63, null
 br i1 %64, label %68, label %65
65:
 load i32, ptr %63, align 8
 icmp eq i32 %66, 0
 br i1 %67, label %117, label %68
68:
 getelementptr i8, ptr %62, i64 16
 load ptr, ptr %69
 icmp ne ptr %70, %63
 zext i1 %71 to i32
 xor i1 %71, true
 zext i1 %73 to i64
 getelementptr ptr, ptr %69, i64 %74
 load ptr, ptr %75
 icmp eq ptr %76, null
 br i1 %77, label %83, label %78
78:
 load i32, ptr %76, align 8
 icmp eq i32 %79, 0
 br i1 %80, label %81, label %83
81:
 store i32 1, ptr %76, align 8
 store i32 0, ptr %62, align 8
 call void @rotate(ptr %1, ptr %62, i32 %72)
 load ptr, ptr %75
 br label %83
83:
 phi ptr [ %82, %81 ], [ %76, %78 ], [ null, %68 ]
 store i32 0, ptr %84, align 8
 getelementptr i8, ptr %84, i64 16
 getelementptr ptr, ptr %85, i64 %74
 load ptr, ptr %86
 icmp eq ptr %87, null
 br i1 %88, label %92, label %89
89:
 load i32, ptr %87, align 8
 icmp eq i32 %90, 0
 br i1 %91, label %107, label %92
92:
 zext i1 %71 to i64
 getelementptr ptr, ptr %85, i64 %93
 load ptr, ptr %94
 icmp eq ptr %95, null
 br i1 %96, label %111, label %97
97:
 load i32, ptr %95, align 8
 icmp eq i32 %98, 0
 br i1 %99, label %100, label %111
100:
 zext i1 %73 to i32
 call void @rotate(ptr %1, ptr %84, i32 %101)
 getelementptr i8, ptr %84, i64 8
 load ptr, ptr %102
 getelementptr i8, ptr %103, i64 16
 getelementptr ptr, ptr %104, i64 %74
 load ptr, ptr %105
 br label %107
107:
 phi ptr [ %106, %100 ], [ %87, %89 ]
 phi ptr [ %103, %100 ], [ %84, %89 ]
 load i32, ptr %62, align 8
 store i32 %110, ptr %109, align 8
 store i32 1, ptr %108, align 8
 store i32 1, ptr %62, align 8
 call void @rotate(ptr %1, ptr %62, i32 %72)
 br label %119
111:
 getelementptr i8, ptr %62, i64 8
 load ptr, ptr %112
 icmp eq ptr %113, %1
 br i1 %114, label %117, label %61
115:
 icmp eq ptr %34, null
 br i1 %116, label %119, label %117
117:
 phi ptr [ %34, %115 ], [ %63, %65 ], [ %62, %111 ]
 store i32 1, ptr %118, align 8
 br label %119
119:
 ret ptr %0
}
define float @__coroscope.sin.f32(float %0) {
 fpext float %0 to double
 call double @quiet_sin(double %2)
 fptrunc double %3 to float
 ret float %4
}
define internal double @quiet_sin(double %0) {
 alloca i32, align 4
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 call double @llvm.fabs.f64(double %0)
 fcmp one double %5, 0x7FF0000000000000
 fcmp une double %0, 0.000000e+00
 and i1 %7, %6
 br i1 %8, label %12, label %9
9:
 fsub double %0, %0
 select i1 %7, double %10, double %0
 br label %18
12:
 call void @reduce(ptr sret({ double, double }) %3, double %5, ptr %2)
 load i32, ptr %2
 fcmp olt double %0, 0.000000e+00
 select i1 %14, i32 2, i32 0
 add i32 %13, %15
 call void @sine(ptr sret({ double, double }) %4, ptr byval({ double, double }) %3, i32 %16)
 load double, ptr %4
 br label %18
18:
 phi double [ %11, %9 ], [ %17, %12 ]
 ret double %19
}
define internal void @reduce(ptr sret({ double, double }) %0, double %1, ptr %2) {
 alloca { double, double }, align 8
 alloca [6 x i32], align 16
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 store i32 0, ptr %2
 fcmp olt double %1, 7.850000e-01
 br i1 %8, label %9, label %11
9:
 store double %1, ptr %0
 getelementptr i8, ptr %0, i64 8
 store double 0.000000e+00, ptr %10
 br label %71
11:
 bitcast double %1 to i64
 lshr i64 %12, 52
 trunc i64 %13 to i32
 add i32 %14, -1013
 lshr i32 %15, 5
 and i32 %15, 31
 zext i32 %17 to i64
 and i64 %12, 4294967295
 lshr i64 %12, 32
 and i64 %20, 1048575
 or i64 %21, 1048576
 zext i32 %16 to i64
 getelementptr i32, ptr @TWO_OVER_PI, i64 %23
 br label %35
25:
 load i32, ptr %5, align 16
 add i32 %26, 536870912
 lshr i32 %27, 30
 store i32 %28, ptr %2
 and i32 %27, -1073741824
 sub i32 %26, %29
 sitofp i32 %30 to double
 fmul double %31, 0x3E10000000000000
 store double %32, ptr %6
 getelementptr i8, ptr %6, i64 8
 store double 0.000000e+00, ptr %33
 getelementptr i8, ptr %4, i64 8
 br label %61
35:
 phi i64 [ 6, %11 ], [ %38, %35 ]
 phi i64 [ 0, %11 ], [ %58, %35 ]
 add i64 %36, -1
 getelementptr i32, ptr %24, i64 %38
 load i32, ptr %39
 zext i32 %40 to i64
 shl i64 %41, 32
 getelementptr i8, ptr %39, i64 4
 load i32, ptr %43
 zext i32 %44 to i64
 or i64 %42, %45
 shl i64 %46, %18
 lshr i64 %47, 32
 mul i64 %48, %19
 and i64 %37, 4294967295
 add i64 %49, %50
 trunc i64 %51 to i32
 getelementptr i32, ptr %5, i64 %38
 store i32 %52, ptr %53
 lshr i64 %51, 32
 lshr i64 %37, 32
 mul i64 %48, %22
 add i64 %56, %55
 add i64 %57, %54
 icmp eq i64 %38, 0
 br i1 %59, label %25, label %35
60:
 call void @wide_multiply(ptr sret({ double, double }) %0, ptr byval({ double, double }) %6, ptr byval({ double, double }) @HALF_PI)
 br label %71
61:
 phi i64 [ 1, %25 ], [ %69, %61 ]
 phi double [ 0x3E10000000000000, %25 ], [ %67, %61 ]
 getelementptr i32, ptr %5, i64 %62
 load i32, ptr %64
 uitofp i32 %65 to double
 fmul double %63, 0x3DF0000000000000
 fmul double %67, %66
 store double %68, ptr %4
 store double 0.000000e+00, ptr %34
 call void @wide_add(ptr sret({ double, double }) %7, ptr byval({ double, double }) %6, ptr byval({ double, double }) %4)
 call void @llvm.memcpy.p0.p0.i64(ptr %6, ptr %7, i64 16, i1 false)
 add i64 %62, 1
 icmp eq i64 %69, 6
 br i1 %70, label %60, label %61
71:
 ret void
}
define internal void @sine(ptr sret({ double, double }) %0, ptr byval({ double, double }) %1, i32 %2) {
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 and i32 %2, 1
 call void @wide_multiply(ptr sret({ double, double }) %6, ptr byval({ double, double }) %1, ptr byval({ double, double }) %1)
 sub i32 22, %11
 load double, ptr %6
 br label %14
14:
 phi double [ 1.000000e+00, %3 ], [ %22, %14 ]
 phi i32 [ %12, %3 ], [ %23, %14 ]
 fmul double %15, %13
 add i32 %16, 1
 mul i32 %18, %16
 uitofp i32 %19 to double
 fdiv double %17, %20
 fsub double 1.000000e+00, %21
 add i32 %16, -2
 icmp ugt i32 %16, 10
 br i1 %24, label %14, label %25
25:
 store double %22, ptr %7
 getelementptr i8, ptr %7, i64 8
 store double 0.000000e+00, ptr %26
 getelementptr i8, ptr %5, i64 8
 getelementptr i8, ptr %4, i64 8
 br label %29
29:
 phi i32 [ %23, %25 ], [ %34, %29 ]
 call void @wide_multiply(ptr sret({ double, double }) %9, ptr byval({ double, double }) %7, ptr byval({ double, double }) %6)
 xor i32 %30, -1
 mul i32 %30, %31
 sitofp i32 %32 to double
 store double %33, ptr %5
 store double 0.000000e+00, ptr %27
 call void @wide_divide(ptr sret({ double, double }) %8, ptr byval({ double, double }) %9, ptr byval({ double, double }) %5)
 store double 1.000000e+00, ptr %4
 store double 0.000000e+00, ptr %28
 call void @wide_add(ptr sret({ double, double }) %7, ptr byval({ double, double }) %8, ptr byval({ double, double }) %4)
 add i32 %30, -2
 icmp ugt i32 %30, 2
 br i1 %35, label %29, label %36
36:
 icmp eq i32 %11, 0
 br i1 %37, label %38, label %39
38:
 call void @wide_multiply(ptr sret({ double, double }) %10, ptr byval({ double, double }) %7, ptr byval({ double, double }) %1)
 call void @llvm.memcpy.p0.p0.i64(ptr %7, ptr %10, i64 16, i1 false)
 br label %39
39:
 and i32 %2, 2
 icmp eq i32 %40, 0
 br i1 %41, label %48, label %42
42:
 load double, ptr %7
 load double, ptr %26
 fneg double %43
 store double %45, ptr %0
 getelementptr i8, ptr %0, i64 8
 fneg double %44
 store double %47, ptr %46
 br label %49
48:
 call void @llvm.memcpy.p0.p0.i64(ptr %0, ptr %7, i64 16, i1 false)
 br label %49
49:
 ret void
}
define double @sin(double %0) {
 call double @quiet_sin(double %0)
 call double @reported(double %2, double %0, double 0.000000e+00, i1 zeroext false)
 ret double %3
}
define float @sinf(float %0) {
 fpext float %0 to double
 call double @quiet_sin(double %2)
 fptrunc double %3 to float
 fpext float %4 to double
 call double @reported(double %5, double %2, double 0.000000e+00, i1 zeroext false)
 fptrunc double %6 to float
 ret float %7
}
define float @__coroscope.cos.f32(float %0) {
 fpext float %0 to double
 call double @quiet_cos(double %2)
 fptrunc double %3 to float
 ret float %4
}
define internal double @quiet_cos(double %0) {
 alloca i32, align 4
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 call double @llvm.fabs.f64(double %0)
 fcmp ueq double %5, 0x7FF0000000000000
 br i1 %6, label %7, label %9
7:
 fsub double %0, %0
 br label %13
9:
 call void @reduce(ptr sret({ double, double }) %3, double %5, ptr %2)
 load i32, ptr %2
 add i32 %10, 1
 call void @sine(ptr sret({ double, double }) %4, ptr byval({ double, double }) %3, i32 %11)
 load double, ptr %4
 br label %13
13:
 phi double [ %12, %9 ], [ %8, %7 ]
 ret double %14
}
define double @cos(double %0) {
 call double @quiet_cos(double %0)
 call double @reported(double %2, double %0, double 0.000000e+00, i1 zeroext false)
 ret double %3
}
define float @cosf(float %0) {
 fpext float %0 to double
 call double @quiet_cos(double %2)
 fptrunc double %3 to float
 fpext float %4 to double
 call double @reported(double %5, double %2, double 0.000000e+00, i1 zeroext false)
 fptrunc double %6 to float
 ret float %7
}
define float @__coroscope.tan.f32(float %0) {
 fpext float %0 to double
 call double @quiet_tan(double %2)
 fptrunc double %3 to float
 ret float %4
}
define internal double @quiet_tan(double %0) {
 alloca i32, align 4
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 call double @llvm.fabs.f64(double %0)
 fcmp one double %7, 0x7FF0000000000000
 fcmp une double %0, 0.000000e+00
 and i1 %9, %8
 br i1 %10, label %14, label %11
11:
 fsub double %0, %0
 select i1 %9, double %12, double %0
 br label %20
14:
 call void @reduce(ptr sret({ double, double }) %3, double %7, ptr %2)
 load i32, ptr %2
 call void @sine(ptr sret({ double, double }) %5, ptr byval({ double, double }) %3, i32 %15)
 add i32 %15, 1
 call void @sine(ptr sret({ double, double }) %6, ptr byval({ double, double }) %3, i32 %16)
 call void @wide_divide(ptr sret({ double, double }) %4, ptr byval({ double, double }) %5, ptr byval({ double, double }) %6)
 load double, ptr %4
 call double @llvm.copysign.f64(double 1.000000e+00, double %0)
 fmul double %18, %17
 br label %20
20:
 phi double [ %13, %11 ], [ %19, %14 ]
 ret double %21
}
define double @tan(double %0) {
 call double @quiet_tan(double %0)
 call double @reported(double %2, double %0, double 0.000000e+00, i1 zeroext false)
 ret double %3
}
define float @tanf(float %0) {
 fpext float %0 to double
 call double @quiet_tan(double %2)
 fptrunc double %3 to float
 fpext float %4 to double
 call double @reported(double %5, double %2, double 0.000000e+00, i1 zeroext false)
 fptrunc double %6 to float
 ret float %7
}
define float @__coroscope.asin.f32(float %0) {
 fpext float %0 to double
 call double @quiet_asin(double %2)
 fptrunc double %3 to float
 ret float %4
}
define internal double @quiet_asin(double %0) {
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 call double @llvm.fabs.f64(double %0)
 fcmp ugt double %4, 1.000000e+00
 br i1 %5, label %10, label %6
6:
 store double %4, ptr %2
 getelementptr i8, ptr %2, i64 8
 store double 0.000000e+00, ptr %7
 call void @other_side(ptr sret({ double, double }) %3, double %0)
 call double @angle_of(ptr byval({ double, double }) %2, ptr byval({ double, double }) %3)
 call double @llvm.copysign.f64(double %8, double %0)
 br label %10
10:
 phi double [ %9, %6 ], [ 0x7FF8000000000000, %1 ]
 ret double %11
}
define internal void @other_side(ptr sret({ double, double }) %0, double %1) {
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 store double %1, ptr %6
 getelementptr i8, ptr %6, i64 8
 store double 0.000000e+00, ptr %10
 store double 1.000000e+00, ptr %5
 getelementptr i8, ptr %5, i64 8
 store double 0.000000e+00, ptr %11
 call void @wide_add(ptr sret({ double, double }) %8, ptr byval({ double, double }) %6, ptr byval({ double, double }) %5)
 fneg double %1
 store double %12, ptr %4
 getelementptr i8, ptr %4, i64 8
 store double 0.000000e+00, ptr %13
 store double 1.000000e+00, ptr %3
 getelementptr i8, ptr %3, i64 8
 store double 0.000000e+00, ptr %14
 call void @wide_add(ptr sret({ double, double }) %9, ptr byval({ double, double }) %4, ptr byval({ double, double }) %3)
 call void @wide_multiply(ptr sret({ double, double }) %7, ptr byval({ double, double }) %8, ptr byval({ double, double }) %9)
 call void @wide_sqrt(ptr sret({ double, double }) %0, ptr byval({ double, double }) %7)
 ret void
}
define internal double @angle_of(ptr byval({ double, double }) %0, ptr byval({ double, double }) %1) {
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 load double, ptr %1
 bitcast double %18 to i64
 icmp slt i64 %19, 0
 br i1 %20, label %21, label %26
21:
 getelementptr i8, ptr %1, i64 8
 load double, ptr %22
 fneg double %18
 fneg double %23
 store double %24, ptr %1
 store double %25, ptr %22
 br label %26
26:
 phi double [ %24, %21 ], [ %18, %2 ]
 load double, ptr %0
 fcmp ogt double %28, %27
 br i1 %29, label %30, label %31
30:
 call void @wide_divide(ptr sret({ double, double }) %15, ptr byval({ double, double }) %1, ptr byval({ double, double }) %0)
 br label %32
31:
 call void @wide_divide(ptr sret({ double, double }) %15, ptr byval({ double, double }) %0, ptr byval({ double, double }) %1)
 br label %32
32:
 call void @llvm.memcpy.p0.p0.i64(ptr %13, ptr %15, i64 16, i1 false)
 load double, ptr %13
 fmul double %33, 2.800000e-01
 fmul double %33, %34
 fadd double %35, 1.000000e+00
 fdiv double %33, %36
 store double %37, ptr %14
 getelementptr i8, ptr %14, i64 8
 store double 0.000000e+00, ptr %38
 getelementptr i8, ptr %8, i64 8
 getelementptr i8, ptr %7, i64 8
 getelementptr i8, ptr %6, i64 8
 br label %42
42:
 phi i1 [ true, %32 ], [ false, %42 ]
 call void @sine(ptr sret({ double, double }) %8, ptr byval({ double, double }) %14, i32 0)
 call void @sine(ptr sret({ double, double }) %9, ptr byval({ double, double }) %14, i32 1)
 call void @wide_multiply(ptr sret({ double, double }) %12, ptr byval({ double, double }) %13, ptr byval({ double, double }) %9)
 load double, ptr %8
 load double, ptr %39
 fneg double %44
 store double %46, ptr %7
 fneg double %45
 store double %47, ptr %40
 call void @wide_add(ptr sret({ double, double }) %11, ptr byval({ double, double }) %12, ptr byval({ double, double }) %7)
 load double, ptr %11
 load double, ptr %9
 fmul double %33, %44
 fadd double %50, %49
 fdiv double %48, %51
 store double %52, ptr %6
 store double 0.000000e+00, ptr %41
 call void @wide_add(ptr sret({ double, double }) %10, ptr byval({ double, double }) %14, ptr byval({ double, double }) %6)
 call void @llvm.memcpy.p0.p0.i64(ptr %14, ptr %10, i64 16, i1 false)
 br i1 %43, label %42, label %53
53:
 br i1 %29, label %54, label %60
54:
 load double, ptr %14
 load double, ptr %38
 fneg double %55
 store double %57, ptr %5
 getelementptr i8, ptr %5, i64 8
 fneg double %56
 store double %59, ptr %58
 call void @wide_add(ptr sret({ double, double }) %14, ptr byval({ double, double }) @HALF_PI, ptr byval({ double, double }) %5)
 br label %60
60:
 br i1 %20, label %61, label %68
61:
 store double 2.000000e+00, ptr %4
 getelementptr i8, ptr %4, i64 8
 store double 0.000000e+00, ptr %62
 call void @wide_multiply(ptr sret({ double, double }) %17, ptr byval({ double, double }) @HALF_PI, ptr byval({ double, double }) %4)
 load double, ptr %14
 load double, ptr %38
 fneg double %63
 store double %65, ptr %3
 getelementptr i8, ptr %3, i64 8
 fneg double %64
 store double %67, ptr %66
 call void @wide_add(ptr sret({ double, double }) %16, ptr byval({ double, double }) %17, ptr byval({ double, double }) %3)
 br label %68
68:
 phi ptr [ %16, %61 ], [ %14, %60 ]
 load double, ptr %69
 ret double %70
}
define double @asin(double %0) {
 call double @quiet_asin(double %0)
 call double @reported(double %2, double %0, double 0.000000e+00, i1 zeroext false)
 ret double %3
}
define float @asinf(float %0) {
 fpext float %0 to double
 call double @quiet_asin(double %2)
 fptrunc double %3 to float
 fpext float %4 to double
 call double @reported(double %5, double %2, double 0.000000e+00, i1 zeroext false)
 fptrunc double %6 to float
 ret float %7
}
define float @__coroscope.acos.f32(float %0) {
 fpext float %0 to double
 call double @quiet_acos(double %2)
 fptrunc double %3 to float
 ret float %4
}
define internal double @quiet_acos(double %0) {
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 call double @llvm.fabs.f64(double %0)
 fcmp ugt double %4, 1.000000e+00
 br i1 %5, label %9, label %6
6:
 call void @other_side(ptr sret({ double, double }) %2, double %0)
 store double %0, ptr %3
 getelementptr i8, ptr %3, i64 8
 store double 0.000000e+00, ptr %7
 call double @angle_of(ptr byval({ double, double }) %2, ptr byval({ double, double }) %3)
 br label %9
9:
 phi double [ %8, %6 ], [ 0x7FF8000000000000, %1 ]
 ret double %10
}
define double @acos(double %0) {
 call double @quiet_acos(double %0)
 call double @reported(double %2, double %0, double 0.000000e+00, i1 zeroext false)
 ret double %3
}
define float @acosf(float %0) {
 fpext float %0 to double
 call double @quiet_acos(double %2)
 fptrunc double %3 to float
 fpext float %4 to double
 call double @reported(double %5, double %2, double 0.000000e+00, i1 zeroext false)
 fptrunc double %6 to float
 ret float %7
}
define float @__coroscope.atan.f32(float %0) {
 fpext float %0 to double
 call double @quiet_atan2(double %2, double 1.000000e+00)
 fptrunc double %3 to float
 ret float %4
}
define internal double @quiet_atan2(double %0, double %1) {
 alloca i32, align 4
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 fcmp uno double %1, %0
 br i1 %6, label %7, label %9
7:
 fadd double %0, %1
 br label %49
9:
 call double @llvm.fabs.f64(double %1)
 fcmp one double %10, 0x7FF0000000000000
 call double @llvm.fabs.f64(double %0)
 fcmp one double %12, 0x7FF0000000000000
 and i1 %13, %11
 br i1 %14, label %22, label %15
15:
 xor i1 %11, true
 uitofp i1 %16 to double
 call double @llvm.copysign.f64(double %17, double %1)
 fcmp ueq double %12, 0x7FF0000000000000
 uitofp i1 %19 to double
 call double @llvm.copysign.f64(double %20, double %0)
 br label %22
22:
 phi double [ %0, %9 ], [ %21, %15 ]
 phi double [ %1, %9 ], [ %18, %15 ]
 fcmp oeq double %23, 0.000000e+00
 call double @llvm.copysign.f64(double 1.000000e+00, double %24)
 select i1 %25, double %26, double %24
 fcmp ogt double %27, 0.000000e+00
 br i1 %28, label %29, label %33
29:
 fdiv double %23, %27
 call double @llvm.fabs.f64(double %30)
 fcmp olt double %31, 0x3C30000000000000
 br i1 %32, label %49, label %33
33:
 call double @llvm.fabs.f64(double %27)
 call double @llvm.fabs.f64(double %23)
 fcmp ogt double %34, %35
 select i1 %36, double %27, double %23
 call double @frexp(double %37, ptr %3)
 load i32, ptr %3
 sub i32 0, %39
 call double @scaled(double %35, i32 %40)
 store double %41, ptr %4
 getelementptr i8, ptr %4, i64 8
 store double 0.000000e+00, ptr %42
 load i32, ptr %3
 sub i32 0, %43
 call double @scaled(double %27, i32 %44)
 store double %45, ptr %5
 getelementptr i8, ptr %5, i64 8
 store double 0.000000e+00, ptr %46
 call double @angle_of(ptr byval({ double, double }) %4, ptr byval({ double, double }) %5)
 call double @llvm.copysign.f64(double %47, double %23)
 br label %49
49:
 phi double [ %8, %7 ], [ %48, %33 ], [ %30, %29 ]
 ret double %50
}
define double @atan(double %0) {
 call double @quiet_atan2(double %0, double 1.000000e+00)
 call double @reported(double %2, double %0, double 0.000000e+00, i1 zeroext false)
 ret double %3
}
define float @atanf(float %0) {
 fpext float %0 to double
 call double @quiet_atan2(double %2, double 1.000000e+00)
 fptrunc double %3 to float
 fpext float %4 to double
 call double @reported(double %5, double %2, double 0.000000e+00, i1 zeroext false)
 fptrunc double %6 to float
 ret float %7
}
define float @__coroscope.atan2.f32(float %0, float %1) {
 fpext float %0 to double
 fpext float %1 to double
 call double @quiet_atan2(double %3, double %4)
 fptrunc double %5 to float
 ret float %6
}
define double @atan2(double %0, double %1) {
 call double @quiet_atan2(double %0, double %1)
 fcmp une double %0, 0.000000e+00
 call double @reported(double %3, double %0, double %1, i1 zeroext %4)
 ret double %5
}
define float @atan2f(float %0, float %1) {
 fpext float %0 to double
 fpext float %1 to double
 call double @quiet_atan2(double %3, double %4)
 fptrunc double %5 to float
 fpext float %6 to double
 fcmp une float %0, 0.000000e+00
 call double @reported(double %7, double %3, double %4, i1 zeroext %8)
 fptrunc double %9 to float
 ret float %10
}
define internal double @quiet_atan(double %0) {
 call double @quiet_atan2(double %0, double 1.000000e+00)
 ret double %2
}
define i32 @abs(i32 %0) {
 call i32 @llvm.abs.i32(i32 %0, i1 false)
 ret i32 %2
}
define void @div(ptr sret({ i32, i32 }) %0, i32 %1, i32 %2) {
 sdiv i32 %1, %2
 store i32 %4, ptr %0
 getelementptr i8, ptr %0, i64 4
 mul i32 %4, %2
 sub i32 %1, %6
 store i32 %7, ptr %5
 ret void
}
define i64 @labs(i64 %0) {
 call i64 @llvm.abs.i64(i64 %0, i1 false)
 ret i64 %2
}
define void @ldiv(ptr sret({ i64, i64 }) %0, i64 %1, i64 %2) {
 sdiv i64 %1, %2
 store i64 %4, ptr %0
 getelementptr i8, ptr %0, i64 8
 mul i64 %4, %2
 sub i64 %1, %6
 store i64 %7, ptr %5
 ret void
}
define i64 @llabs(i64 %0) {
 call i64 @llvm.abs.i64(i64 %0, i1 false)
 ret i64 %2
}
define void @lldiv(ptr sret({ i64, i64 }) %0, i64 %1, i64 %2) {
 sdiv i64 %1, %2
 store i64 %4, ptr %0
 getelementptr i8, ptr %0, i64 8
 mul i64 %4, %2
 sub i64 %1, %6
 store i64 %7, ptr %5
 ret void
}
define void @qsort(ptr %0, i64 %1, i64 %2, ptr %3) {
 mul i64 %2, %1
 call ptr @__coroscope_allocate(i64 %5, i64 16)
 icmp eq ptr %6, null
 br i1 %7, label %8, label %9
8:
 call void @die(ptr @.str.176, ptr @.str.1.177, ptr @.str.2.178)
 unreachable
9:
 call void @sort(ptr %0, i64 %1, i64 %2, ptr %3, ptr %6)
 call void @__coroscope_free(ptr %6)
 ret void
}
define internal void @sort(ptr %0, i64 %1, i64 %2, ptr %3, ptr %4) {
 icmp ult i64 %1, 2
 br i1 %6, label %39, label %7
7:
 lshr i64 %1, 1
 mul i64 %8, %2
 getelementptr i8, ptr %0, i64 %9
 mul i64 %2, %1
 getelementptr i8, ptr %0, i64 %11
 call void @sort(ptr %0, i64 %8, i64 %2, ptr %3, ptr %4)
 sub i64 %1, %8
 call void @sort(ptr %10, i64 %13, i64 %2, ptr %3, ptr %4)
 icmp eq i64 %9, 0
 br i1 %14, label %34, label %15
15:
 phi ptr [ %31, %29 ], [ %0, %7 ]
 phi ptr [ %32, %29 ], [ %4, %7 ]
 phi ptr [ %30, %29 ], [ %10, %7 ]
 icmp ult ptr %18, %12
 br i1 %19, label %20, label %26
20:
 call i32 %3(ptr %16, ptr %18)
 icmp sgt i32 %21, 0
 select i1 %22, ptr %18, ptr %16
 call void @llvm.memcpy.p0.p0.i64(ptr %17, ptr %23, i64 %2, i1 false)
 br i1 %22, label %24, label %27
24:
 getelementptr i8, ptr %18, i64 %2
 br label %29
26:
 call void @llvm.memcpy.p0.p0.i64(ptr %17, ptr %16, i64 %2, i1 false)
 br label %27
27:
 getelementptr i8, ptr %16, i64 %2
 br label %29
29:
 phi ptr [ %25, %24 ], [ %18, %27 ]
 phi ptr [ %16, %24 ], [ %28, %27 ]
 getelementptr i8, ptr %17, i64 %2
 icmp ult ptr %31, %10
 br i1 %33, label %15, label %34
34:
 phi ptr [ %4, %7 ], [ %32, %29 ]
 ptrtoint ptr %35 to i64
 ptrtoint ptr %4 to i64
 sub i64 %36, %37
 call void @llvm.memcpy.p0.p0.i64(ptr %0, ptr %4, i64 %38, i1 false)
 br label %39
39:
 ret void
}
define ptr @bsearch(ptr %0, ptr %1, i64 %2, i64 %3, ptr %4) {
 br label %6
6:
 phi i64 [ %2, %5 ], [ %19, %10 ]
 phi i64 [ 0, %5 ], [ %20, %10 ]
 icmp ult i64 %8, %7
 br i1 %9, label %10, label %21
10:
 add i64 %8, %7
 lshr i64 %11, 1
 mul i64 %12, %3
 getelementptr i8, ptr %1, i64 %13
 call i32 %4(ptr %0, ptr %14)
 icmp eq i32 %15, 0
 icmp slt i32 %15, 0
 add i64 %12, 1
 select i1 %17, i64 %12, i64 %7
 select i1 %17, i64 %8, i64 %18
 br i1 %16, label %21, label %6
21:
 phi ptr [ %14, %10 ], [ null, %6 ]
 ret ptr %22
}
define void @srand(i32 %0) {
 call i32 @llvm.umax.i32(i32 %0, i32 1)
 sext i32 %2 to i64
 br label %5
4:
 store i1 true, ptr @is_seeded, align 1
 br label %18
5:
 phi i64 [ 0, %1 ], [ %15, %5 ]
 phi i64 [ %3, %1 ], [ %14, %5 ]
 trunc i64 %7 to i32
 getelementptr i32, ptr @history, i64 %6
 store i32 %8, ptr %9
 mul i64 %7, 16807
 srem i64 %10, 2147483647
 add i64 %11, 2147483647
 icmp slt i64 %11, 0
 select i1 %13, i64 %12, i64 %11
 add i64 %6, 1
 icmp eq i64 %15, 31
 br i1 %16, label %4, label %5
17:
 store i32 %32, ptr @position
 ret void
18:
 phi i32 [ 0, %4 ], [ %33, %18 ]
 phi i32 [ 0, %4 ], [ %32, %18 ]
 zext i32 %20 to i64
 getelementptr i32, ptr @history, i64 %21
 load i32, ptr %22
 add i32 %20, 3
 urem i32 %24, 31
 zext i32 %25 to i64
 getelementptr i32, ptr @history, i64 %26
 load i32, ptr %27
 add i32 %28, %23
 store i32 %29, ptr %27
 add i32 %20, 1
 icmp eq i32 %30, 31
 select i1 %31, i32 0, i32 %30
 add i32 %19, 1
 icmp eq i32 %33, 310
 br i1 %34, label %17, label %18
}
define i32 @rand() {
 load i1, ptr @is_seeded, align 1
 br i1 %1, label %3, label %2
2:
 call void @srand(i32 1)
 br label %3
3:
 load i32, ptr @position
 zext i32 %4 to i64
 getelementptr i32, ptr @history, i64 %5
 load i32, ptr %6
 add i32 %4, 3
 urem i32 %8, 31
 zext i32 %9 to i64
 getelementptr i32, ptr @history, i64 %10
 load i32, ptr %11
 add i32 %12, %7
 store i32 %13, ptr %11
 add i32 %4, 1
 urem i32 %14, 31
 store i32 %15, ptr @position
 lshr i32 %13, 1
 ret i32 %16
}
define i64 @random() {
 call i32 @rand()
 zext i32 %1 to i64
 ret i64 %2
}
define internal void @wide_add(ptr sret({ double, double }) %0, ptr byval({ double, double }) %1, ptr byval({ double, double }) %2) {
 load double, ptr %1
 load double, ptr %2
 fadd double %4, %5
 fsub double %6, %4
 fsub double %6, %7
 fsub double %4, %8
 fsub double %5, %7
 fadd double %10, %9
 getelementptr i8, ptr %1, i64 8
 load double, ptr %12
 getelementptr i8, ptr %2, i64 8
 load double, ptr %14
 fadd double %13, %15
 fadd double %16, %11
 fadd double %6, %17
 fsub double %18, %6
 store double %18, ptr %0
 getelementptr i8, ptr %0, i64 8
 fsub double %18, %19
 fsub double %6, %21
 fsub double %17, %19
 fadd double %23, %22
 store double %24, ptr %20
 ret void
}
define internal void @wide_multiply(ptr sret({ double, double }) %0, ptr byval({ double, double }) %1, ptr byval({ double, double }) %2) {
 load double, ptr %1
 load double, ptr %2
 fmul double %4, %5
 fmul double %4, 0x41A0000002000000
 fsub double %7, %4
 fsub double %7, %8
 fsub double %4, %9
 fmul double %5, 0x41A0000002000000
 fsub double %11, %5
 fsub double %11, %12
 fsub double %5, %13
 fmul double %9, %13
 fsub double %15, %6
 fmul double %9, %14
 fadd double %16, %17
 fmul double %10, %13
 fadd double %19, %18
 fmul double %10, %14
 fadd double %21, %20
 getelementptr i8, ptr %2, i64 8
 load double, ptr %23
 fmul double %4, %24
 getelementptr i8, ptr %1, i64 8
 load double, ptr %26
 fmul double %5, %27
 fadd double %25, %28
 fadd double %29, %22
 fadd double %6, %30
 fsub double %31, %6
 store double %31, ptr %0
 getelementptr i8, ptr %0, i64 8
 fsub double %31, %32
 fsub double %6, %34
 fsub double %30, %32
 fadd double %36, %35
 store double %37, ptr %33
 ret void
}
define internal void @wide_divide(ptr sret({ double, double }) %0, ptr byval({ double, double }) %1, ptr byval({ double, double }) %2) {
 load double, ptr %1
 load double, ptr %2
 fdiv double %4, %5
 fmul double %5, %6
 fmul double %6, 0x41A0000002000000
 fsub double %8, %6
 fsub double %8, %9
 fsub double %6, %10
 fmul double %5, 0x41A0000002000000
 fsub double %12, %5
 fsub double %12, %13
 fsub double %5, %14
 fmul double %14, %10
 fsub double %16, %7
 fmul double %10, %15
 fadd double %18, %17
 fmul double %14, %11
 fadd double %20, %19
 fmul double %15, %11
 fadd double %22, %21
 fsub double %4, %7
 fsub double %24, %23
 getelementptr i8, ptr %1, i64 8
 load double, ptr %26
 fadd double %27, %25
 getelementptr i8, ptr %2, i64 8
 load double, ptr %29
 fmul double %6, %30
 fsub double %28, %31
 fdiv double %32, %5
 fadd double %6, %33
 fsub double %34, %6
 store double %34, ptr %0
 getelementptr i8, ptr %0, i64 8
 fsub double %34, %35
 fsub double %6, %37
 fsub double %33, %35
 fadd double %39, %38
 store double %40, ptr %36
 ret void
}
define internal void @wide_sqrt(ptr sret({ double, double }) %0, ptr byval({ double, double }) %1) {
 load double, ptr %1
 fcmp oeq double %3, 0.000000e+00
 br i1 %4, label %5, label %6
5:
 call void @llvm.memcpy.p0.p0.i64(ptr %0, ptr %1, i64 16, i1 false)
 br label %34
6:
 call double @llvm.sqrt.f64(double %3)
 fmul double %7, %7
 fmul double %7, 0x41A0000002000000
 fsub double %7, %9
 fadd double %9, %10
 fsub double %7, %11
 fmul double %11, %11
 fsub double %13, %8
 fmul double %11, %12
 fadd double %14, %15
 fadd double %15, %16
 fmul double %12, %12
 fadd double %18, %17
 fsub double %3, %8
 fsub double %20, %19
 getelementptr i8, ptr %1, i64 8
 load double, ptr %22
 fadd double %21, %23
 fmul double %7, 2.000000e+00
 fdiv double %24, %25
 fadd double %7, %26
 fsub double %27, %7
 store double %27, ptr %0
 getelementptr i8, ptr %0, i64 8
 fsub double %28, %27
 fadd double %7, %30
 fsub double %26, %28
 fadd double %32, %31
 store double %33, ptr %29
 br label %34
34:
 ret void
}
define internal void @wide_power(ptr sret({ double, double }) %0, ptr byval({ double, double }) %1, i32 %2) {
 alloca { double, double }, align 8
 alloca { double, double }, align 8
 and i32 %2, 1
 icmp eq i32 %6, 0
 br i1 %7, label %9, label %8
8:
 call void @llvm.memcpy.p0.p0.i64(ptr %0, ptr %1, i64 16, i1 false)
 br label %11
9:
 store double 1.000000e+00, ptr %0
 getelementptr i8, ptr %0, i64 8
 store double 0.000000e+00, ptr %10
 br label %11
11:
 lshr i32 %2, 1
 icmp eq i32 %12, 0
 br i1 %13, label %23, label %14
14:
 phi i32 [ %21, %20 ], [ %12, %11 ]
 phi i32 [ %15, %20 ], [ %2, %11 ]
 call void @wide_multiply(ptr sret({ double, double }) %4, ptr byval({ double, double }) %1, ptr byval({ double, double }) %1)
 call void @llvm.memcpy.p0.p0.i64(ptr %1, ptr %4, i64 16, i1 false)
 and i32 %16, 2
 icmp eq i32 %17, 0
 br i1 %18, label %20, label %19
19:
 call void @wide_multiply(ptr sret({ double, double }) %5, ptr byval({ double, double }) %0, ptr byval({ double, double }) %1)
 call void @llvm.memcpy.p0.p0.i64(ptr %0, ptr %5, i64 16, i1 false)
 br label %20
20:
 lshr i32 %15, 1
 icmp eq i32 %21, 0
 br i1 %22, label %23, label %14
23:
 ret void
}
