; Each comparison, with and without a NaN, as one bit of a number; conversions; rounding.
declare i32 @printf(ptr, ...)
@format = private constant [6 x i8] c"%lld\0A\00"

define void @print(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}

define void @compare(double %a, double %b) {
  %false = fcmp false double %a, %b
  %false.bit = select i1 %false, i64 1, i64 0
  %false.all = or i64 0, %false.bit
  %oeq = fcmp oeq double %a, %b
  %oeq.bit = select i1 %oeq, i64 2, i64 0
  %oeq.all = or i64 %false.all, %oeq.bit
  %ogt = fcmp ogt double %a, %b
  %ogt.bit = select i1 %ogt, i64 4, i64 0
  %ogt.all = or i64 %oeq.all, %ogt.bit
  %oge = fcmp oge double %a, %b
  %oge.bit = select i1 %oge, i64 8, i64 0
  %oge.all = or i64 %ogt.all, %oge.bit
  %olt = fcmp olt double %a, %b
  %olt.bit = select i1 %olt, i64 16, i64 0
  %olt.all = or i64 %oge.all, %olt.bit
  %ole = fcmp ole double %a, %b
  %ole.bit = select i1 %ole, i64 32, i64 0
  %ole.all = or i64 %olt.all, %ole.bit
  %one = fcmp one double %a, %b
  %one.bit = select i1 %one, i64 64, i64 0
  %one.all = or i64 %ole.all, %one.bit
  %ord = fcmp ord double %a, %b
  %ord.bit = select i1 %ord, i64 128, i64 0
  %ord.all = or i64 %one.all, %ord.bit
  %ueq = fcmp ueq double %a, %b
  %ueq.bit = select i1 %ueq, i64 256, i64 0
  %ueq.all = or i64 %ord.all, %ueq.bit
  %ugt = fcmp ugt double %a, %b
  %ugt.bit = select i1 %ugt, i64 512, i64 0
  %ugt.all = or i64 %ueq.all, %ugt.bit
  %uge = fcmp uge double %a, %b
  %uge.bit = select i1 %uge, i64 1024, i64 0
  %uge.all = or i64 %ugt.all, %uge.bit
  %ult = fcmp ult double %a, %b
  %ult.bit = select i1 %ult, i64 2048, i64 0
  %ult.all = or i64 %uge.all, %ult.bit
  %ule = fcmp ule double %a, %b
  %ule.bit = select i1 %ule, i64 4096, i64 0
  %ule.all = or i64 %ult.all, %ule.bit
  %une = fcmp une double %a, %b
  %une.bit = select i1 %une, i64 8192, i64 0
  %une.all = or i64 %ule.all, %une.bit
  %uno = fcmp uno double %a, %b
  %uno.bit = select i1 %uno, i64 16384, i64 0
  %uno.all = or i64 %une.all, %uno.bit
  %true = fcmp true double %a, %b
  %true.bit = select i1 %true, i64 32768, i64 0
  %true.all = or i64 %uno.all, %true.bit
  call void @print(i64 %true.all)
  ret void
}

define void @convert(i32 %n) {
  %byte = trunc i32 %n to i8
  %signed = sitofp i8 %byte to float
  %unsigned = uitofp i8 %byte to double
  %wide = fpext float %signed to double
  %product = fmul double %wide, %unsigned
  %quarter = fdiv double %product, 4.0
  %floor = call double @llvm.floor.f64(double %quarter)
  %down = fptosi double %floor to i64
  call void @print(i64 %down)
  %negated = fneg double %quarter
  %narrow = fptrunc double %negated to float
  %even = call float @llvm.rint.f32(float %narrow)
  %short = fptoui float %even to i16
  %short.wide = zext i16 %short to i64
  call void @print(i64 %short.wide)
  ; Out of range is poison, and no trap.
  %poison = fptosi double 1.0e100 to i32
  ret void
}

define i32 @main() {
  call void @compare(double 1.0, double 2.0)
  call void @compare(double 2.0, double 2.0)
  call void @compare(double 3.0, double 2.0)
  call void @compare(double 0x7FF8000000000000, double 2.0)
  call void @convert(i32 1021)
  ret i32 0
}
