; A signalling NaN keeps its bits until it is computed with, -0 is less than 0, and an intrinsic leaves errno alone.
@format = constant [4 x i8] c"%x\0A\00"
@signalling = global float 0xFFF4000020000000
declare i32 @printf(ptr, ...)
declare ptr @__errno_location()

define void @show(float %value) {
  %bits = bitcast float %value to i32
  call i32 (ptr, ...) @printf(ptr @format, i32 %bits)
  ret void
}

define i32 @main() {
  call void @show(float 0x7FF4000000000000)
  %loaded = load float, ptr @signalling
  call void @show(float %loaded)
  %negated = fneg float %loaded
  call void @show(float %negated)
  %min.1 = call float @llvm.minnum.f32(float -0.0, float 0.0)
  call void @show(float %min.1)
  %min.2 = call float @llvm.minnum.f32(float 0.0, float -0.0)
  call void @show(float %min.2)
  %max.1 = call float @llvm.maxnum.f32(float -0.0, float 0.0)
  call void @show(float %max.1)
  %max.2 = call float @llvm.maxnum.f32(float 0.0, float -0.0)
  call void @show(float %max.2)
  %pole = call float @llvm.log.f32(float 0.0)
  call void @show(float %pole)
  %place = call ptr @__errno_location()
  %errno = load i32, ptr %place
  ret i32 %errno
}
