define void @f(ptr %p) {
  %a = load atomic volatile <2 x float>, ptr %p syncscope("singlethread") unordered, align 8
  store atomic ptr %p, ptr %p release, align 8
  %b = cmpxchg ptr %p, i256 0, i256 1 monotonic seq_cst
  %c = atomicrmw xchg ptr %p, half 0xH0 acq_rel
  %d = atomicrmw fmax ptr %p, <2 x float> %a monotonic
  fence acq_rel
  ret void
}
