define void @f(<4 x i32> %v, <2 x float> %f, <2 x i1> %m, i32 %x, ptr %p) {
  ; expected-error @below {{works on integers, not on `<2 x float>`}}
  %a = add <2 x float> %f, %f
  ; expected-error @below {{works on vectors, not on `i32`}}
  %b = extractelement i32 %x, i32 0
  ; expected-error @below {{an index must be an integer}}
  %c = extractelement <4 x i32> %v, ptr %p
  ; expected-error @below {{a lane of `<2 x float>` cannot hold `i32`}}
  %d = insertelement <2 x float> %f, i32 %x, i32 0
  ; expected-error @below {{the mask must be a constant}}
  %e = shufflevector <4 x i32> %v, <4 x i32> %v, <4 x i32> %v
  ; expected-error @below {{the number of a lane}}
  %g = shufflevector <4 x i32> %v, <4 x i32> %v, <2 x i32> <i32 0, i32 8>
  ; expected-error @below {{the same number of lanes}}
  %h = select <2 x i1> %m, <4 x i32> %v, <4 x i32> %v
  ; expected-error @below {{the same number of lanes}}
  %i = zext <2 x i1> %m to <4 x i32>
  ; expected-error @below {{keeps the number of bits}}
  %j = bitcast <2 x i1> %m to i8
  ; expected-error @below {{the same number of lanes}}
  %k = getelementptr [4 x i32], ptr %p, <4 x i32> %v, <2 x i1> %m
  ; expected-error @below {{must be a vector}}
  %l = call i32 @llvm.vector.reduce.add.i32(i32 %x)
  ; expected-error @below {{returns the type of its vector's lanes}}
  %n = call i64 @llvm.vector.reduce.add.v4i32(<4 x i32> %v)
  ; expected-error @below {{as many lanes as its arguments}}
  %o = call i8 @llvm.ucmp.i8.v4i32(<4 x i32> %v, <4 x i32> %v)
  ret void
}
