@shared = common global i32 0
@first = alias i32, ptr @shared
@second = internal alias i32, ptr @first

declare extern_weak void @perhaps()

@zeros = common global { i8, float } { i8 0, float 0.0 }
@seen = weak_odr dso_local protected dllexport thread_local(localexec) unnamed_addr externally_initialized global i8 0
@chosen = ifunc void (), ptr @resolver
@of_chosen = alias void (), ptr @chosen
@llvm.used = appending global [1 x ptr] [ptr @first]
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @perhaps, ptr null }]

define ptr @resolver() unnamed_addr {
  ret ptr @perhaps
}
