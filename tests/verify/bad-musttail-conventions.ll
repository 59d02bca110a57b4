define tailcc void @in_register(ptr inreg %p) {
  ; expected-error @below {{move the arguments}}
  musttail call tailcc void %p()
  ret void
}

define swifttailcc void @variadic(ptr %p, ...) {
  ; expected-error @below {{their number must be fixed}}
  musttail call swifttailcc void (ptr, ...) %p(ptr %p, ...)
  ret void
}

define void @forgets_the_rest(ptr %p, ...) {
  ; expected-error @below {{must end in `...`}}
  musttail call void (ptr, ...) %p(ptr %p)
  ret void
}

define void @has_no_rest(ptr %p) {
  ; expected-error @below {{but it takes none}}
  musttail call void %p(ptr %p, ...)
  ret void
}

define void @aligned_otherwise(ptr alignstack(16) %p) {
  ; expected-error @below {{passed otherwise}}
  musttail call void %p(ptr %p)
  ret void
}

define void @of_asm() {
  ; expected-error @below {{inline asm is no function}}
  musttail call void asm "", ""()
  ret void
}
