; Clang's IR for this C++ generator:
;
;   Generator squares(int count) {
;     for (int i = 1; i <= count; i++)
;       co_yield i * i;
;   }
;
; To get the same for a program of your own:
;
;   clang++ -std=c++20 -S -emit-llvm \
;     -Xclang -disable-llvm-passes \
;     -fno-discard-value-names \
;     -fno-exceptions squares.cpp

; ModuleID = 'squares.cpp'
source_filename = "squares.cpp"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%struct.Generator = type { %"struct.std::__n4861::coroutine_handle" }
%"struct.std::__n4861::coroutine_handle" = type { ptr }
%"struct.Generator::promise_type" = type { i32 }
%"struct.std::__n4861::suspend_always" = type { i8 }
%"struct.std::__n4861::coroutine_handle.0" = type { ptr }

$_ZN9Generator12promise_type17get_return_objectEv = comdat any

$_ZN9Generator12promise_type15initial_suspendEv = comdat any

$_ZNKSt7__n486114suspend_always11await_readyEv = comdat any

$_ZNKSt7__n486114suspend_always13await_suspendENS_16coroutine_handleIvEE = comdat any

$_ZNSt7__n486116coroutine_handleIN9Generator12promise_typeEE12from_addressEPv = comdat any

$_ZNKSt7__n486116coroutine_handleIN9Generator12promise_typeEEcvNS0_IvEEEv = comdat any

$_ZNKSt7__n486114suspend_always12await_resumeEv = comdat any

$_ZN9Generator12promise_type11yield_valueEi = comdat any

$_ZN9Generator12promise_type11return_voidEv = comdat any

$_ZN9Generator12promise_type13final_suspendEv = comdat any

$_ZNKSt7__n486116coroutine_handleIN9Generator12promise_typeEE6resumeEv = comdat any

$_ZNKSt7__n486116coroutine_handleIN9Generator12promise_typeEE4doneEv = comdat any

$_ZNKSt7__n486116coroutine_handleIN9Generator12promise_typeEE7promiseEv = comdat any

$_ZNKSt7__n486116coroutine_handleIN9Generator12promise_typeEE7destroyEv = comdat any

$_ZNSt7__n486116coroutine_handleIN9Generator12promise_typeEE12from_promiseERS2_ = comdat any

$_ZNSt7__n486116coroutine_handleIN9Generator12promise_typeEEC2Ev = comdat any

$_ZNSt7__n486116coroutine_handleIvE12from_addressEPv = comdat any

$_ZNKSt7__n486116coroutine_handleIN9Generator12promise_typeEE7addressEv = comdat any

$_ZNSt7__n486116coroutine_handleIvEC2Ev = comdat any

@.str = private unnamed_addr constant [4 x i8] c"%d\0A\00", align 1

; Function Attrs: mustprogress noinline nounwind optnone presplitcoroutine uwtable
define dso_local ptr @_Z7squaresi(i32 noundef %count) #0 {
entry:
  %retval = alloca %struct.Generator, align 8
  %count.addr = alloca i32, align 4, !coro.outside.frame !5
  %count1 = alloca i32, align 4
  %__promise = alloca %"struct.Generator::promise_type", align 4
  %ref.tmp = alloca %"struct.std::__n4861::suspend_always", align 1
  %undef.agg.tmp = alloca %"struct.std::__n4861::suspend_always", align 1
  %i = alloca i32, align 4
  %ref.tmp5 = alloca %"struct.std::__n4861::suspend_always", align 1
  %undef.agg.tmp6 = alloca %"struct.std::__n4861::suspend_always", align 1
  %ref.tmp13 = alloca %"struct.std::__n4861::suspend_always", align 1
  %undef.agg.tmp14 = alloca %"struct.std::__n4861::suspend_always", align 1
  store i32 %count, ptr %count.addr, align 4
  %0 = call token @llvm.coro.id(i32 16, ptr %__promise, ptr null, ptr null)
  %1 = call i1 @llvm.coro.alloc(token %0)
  br i1 %1, label %coro.alloc, label %coro.init

coro.alloc:                                       ; preds = %entry
  %2 = call i64 @llvm.coro.size.i64()
  %call = call noalias noundef nonnull ptr @_Znwm(i64 noundef %2) #15
  br label %coro.init

coro.init:                                        ; preds = %coro.alloc, %entry
  %3 = phi ptr [ null, %entry ], [ %call, %coro.alloc ]
  %4 = call ptr @llvm.coro.begin(token %0, ptr %3)
  call void @llvm.lifetime.start.p0(ptr %count1) #2
  %5 = load i32, ptr %count.addr, align 4
  store i32 %5, ptr %count1, align 4
  call void @llvm.lifetime.start.p0(ptr %__promise) #2
  %value = getelementptr inbounds nuw %"struct.Generator::promise_type", ptr %__promise, i32 0, i32 0
  %6 = load i32, ptr %count1, align 4
  store i32 %6, ptr %value, align 4
  %call2 = call ptr @_ZN9Generator12promise_type17get_return_objectEv(ptr noundef nonnull align 4 dereferenceable(4) %__promise)
  %coerce.dive = getelementptr inbounds nuw %struct.Generator, ptr %retval, i32 0, i32 0
  %coerce.dive3 = getelementptr inbounds nuw %"struct.std::__n4861::coroutine_handle", ptr %coerce.dive, i32 0, i32 0
  store ptr %call2, ptr %coerce.dive3, align 8
  call void @llvm.lifetime.start.p0(ptr %ref.tmp) #2
  call void @_ZN9Generator12promise_type15initial_suspendEv(ptr noundef nonnull align 4 dereferenceable(4) %__promise)
  %call4 = call noundef zeroext i1 @_ZNKSt7__n486114suspend_always11await_readyEv(ptr noundef nonnull align 1 dereferenceable(1) %ref.tmp) #2
  br i1 %call4, label %init.ready, label %init.suspend

init.suspend:                                     ; preds = %coro.init
  %7 = call token @llvm.coro.save(ptr null)
  call void @llvm.coro.await.suspend.void(ptr %ref.tmp, ptr %4, ptr @_Z7squaresi.__await_suspend_wrapper__init) #2
  %8 = call i8 @llvm.coro.suspend(token %7, i1 false)
  switch i8 %8, label %coro.ret [
    i8 0, label %init.ready
    i8 1, label %init.cleanup
  ]

init.cleanup:                                     ; preds = %init.suspend
  br label %cleanup

init.ready:                                       ; preds = %init.suspend, %coro.init
  call void @_ZNKSt7__n486114suspend_always12await_resumeEv(ptr noundef nonnull align 1 dereferenceable(1) %ref.tmp) #2
  br label %cleanup

cleanup:                                          ; preds = %init.ready, %init.cleanup
  %cleanup.dest.slot.0 = phi i32 [ 0, %init.ready ], [ 2, %init.cleanup ]
  call void @llvm.lifetime.end.p0(ptr %ref.tmp) #2
  switch i32 %cleanup.dest.slot.0, label %cleanup19 [
    i32 0, label %cleanup.cont
  ]

cleanup.cont:                                     ; preds = %cleanup
  call void @llvm.lifetime.start.p0(ptr %i) #2
  store i32 1, ptr %i, align 4
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %cleanup.cont
  %9 = load i32, ptr %i, align 4
  %10 = load i32, ptr %count1, align 4
  %cmp = icmp sle i32 %9, %10
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  br label %cleanup11

for.body:                                         ; preds = %for.cond
  call void @llvm.lifetime.start.p0(ptr %ref.tmp5) #2
  %11 = load i32, ptr %i, align 4
  %12 = load i32, ptr %i, align 4
  %mul = mul nsw i32 %11, %12
  call void @_ZN9Generator12promise_type11yield_valueEi(ptr noundef nonnull align 4 dereferenceable(4) %__promise, i32 noundef %mul)
  %call7 = call noundef zeroext i1 @_ZNKSt7__n486114suspend_always11await_readyEv(ptr noundef nonnull align 1 dereferenceable(1) %ref.tmp5) #2
  br i1 %call7, label %yield.ready, label %yield.suspend

yield.suspend:                                    ; preds = %for.body
  %13 = call token @llvm.coro.save(ptr null)
  call void @llvm.coro.await.suspend.void(ptr %ref.tmp5, ptr %4, ptr @_Z7squaresi.__await_suspend_wrapper__yield) #2
  %14 = call i8 @llvm.coro.suspend(token %13, i1 false)
  switch i8 %14, label %coro.ret [
    i8 0, label %yield.ready
    i8 1, label %yield.cleanup
  ]

yield.cleanup:                                    ; preds = %yield.suspend
  br label %cleanup8

yield.ready:                                      ; preds = %yield.suspend, %for.body
  call void @_ZNKSt7__n486114suspend_always12await_resumeEv(ptr noundef nonnull align 1 dereferenceable(1) %ref.tmp5) #2
  br label %cleanup8

cleanup8:                                         ; preds = %yield.ready, %yield.cleanup
  %cleanup.dest.slot.1 = phi i32 [ 0, %yield.ready ], [ 2, %yield.cleanup ]
  call void @llvm.lifetime.end.p0(ptr %ref.tmp5) #2
  switch i32 %cleanup.dest.slot.1, label %cleanup11 [
    i32 0, label %cleanup.cont10
  ]

cleanup.cont10:                                   ; preds = %cleanup8
  br label %for.inc

for.inc:                                          ; preds = %cleanup.cont10
  %15 = load i32, ptr %i, align 4
  %inc = add nsw i32 %15, 1
  store i32 %inc, ptr %i, align 4
  br label %for.cond, !llvm.loop !6

cleanup11:                                        ; preds = %cleanup8, %for.cond.cleanup
  %cleanup.dest.slot.2 = phi i32 [ %cleanup.dest.slot.1, %cleanup8 ], [ 4, %for.cond.cleanup ]
  call void @llvm.lifetime.end.p0(ptr %i) #2
  switch i32 %cleanup.dest.slot.2, label %cleanup19 [
    i32 4, label %for.end
  ]

for.end:                                          ; preds = %cleanup11
  call void @_ZN9Generator12promise_type11return_voidEv(ptr noundef nonnull align 4 dereferenceable(4) %__promise)
  br label %coro.final

coro.final:                                       ; preds = %for.end
  call void @llvm.lifetime.start.p0(ptr %ref.tmp13) #2
  call void @_ZN9Generator12promise_type13final_suspendEv(ptr noundef nonnull align 4 dereferenceable(4) %__promise) #2
  %call15 = call noundef zeroext i1 @_ZNKSt7__n486114suspend_always11await_readyEv(ptr noundef nonnull align 1 dereferenceable(1) %ref.tmp13) #2
  br i1 %call15, label %final.ready, label %final.suspend

final.suspend:                                    ; preds = %coro.final
  %16 = call token @llvm.coro.save(ptr null)
  call void @llvm.coro.await.suspend.void(ptr %ref.tmp13, ptr %4, ptr @_Z7squaresi.__await_suspend_wrapper__final) #2
  %17 = call i8 @llvm.coro.suspend(token %16, i1 true)
  switch i8 %17, label %coro.ret [
    i8 0, label %final.ready
    i8 1, label %final.cleanup
  ]

final.cleanup:                                    ; preds = %final.suspend
  br label %cleanup16

final.ready:                                      ; preds = %final.suspend, %coro.final
  call void @_ZNKSt7__n486114suspend_always12await_resumeEv(ptr noundef nonnull align 1 dereferenceable(1) %ref.tmp13) #2
  br label %cleanup16

cleanup16:                                        ; preds = %final.ready, %final.cleanup
  %cleanup.dest.slot.3 = phi i32 [ 0, %final.ready ], [ 2, %final.cleanup ]
  call void @llvm.lifetime.end.p0(ptr %ref.tmp13) #2
  switch i32 %cleanup.dest.slot.3, label %cleanup19 [
    i32 0, label %cleanup.cont18
  ]

cleanup.cont18:                                   ; preds = %cleanup16
  br label %cleanup19

cleanup19:                                        ; preds = %cleanup.cont18, %cleanup16, %cleanup11, %cleanup
  %cleanup.dest.slot.4 = phi i32 [ %cleanup.dest.slot.0, %cleanup ], [ %cleanup.dest.slot.2, %cleanup11 ], [ %cleanup.dest.slot.3, %cleanup16 ], [ 0, %cleanup.cont18 ]
  call void @llvm.lifetime.end.p0(ptr %__promise) #2
  call void @llvm.lifetime.end.p0(ptr %count1) #2
  %18 = call ptr @llvm.coro.free(token %0, ptr %4)
  %19 = icmp ne ptr %18, null
  br i1 %19, label %coro.free, label %after.coro.free

coro.free:                                        ; preds = %cleanup19
  %20 = call i64 @llvm.coro.size.i64()
  call void @_ZdlPvm(ptr noundef %18, i64 noundef %20) #2
  br label %after.coro.free

after.coro.free:                                  ; preds = %cleanup19, %coro.free
  switch i32 %cleanup.dest.slot.4, label %unreachable [
    i32 0, label %cleanup.cont23
    i32 2, label %coro.ret
  ]

cleanup.cont23:                                   ; preds = %after.coro.free
  br label %coro.ret

coro.ret:                                         ; preds = %cleanup.cont23, %after.coro.free, %final.suspend, %yield.suspend, %init.suspend
  call void @llvm.coro.end(ptr null, i1 false, token none)
  %coerce.dive24 = getelementptr inbounds nuw %struct.Generator, ptr %retval, i32 0, i32 0
  %coerce.dive25 = getelementptr inbounds nuw %"struct.std::__n4861::coroutine_handle", ptr %coerce.dive24, i32 0, i32 0
  %21 = load ptr, ptr %coerce.dive25, align 8
  ret ptr %21

unreachable:                                      ; preds = %after.coro.free
  unreachable
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: read)
declare token @llvm.coro.id(i32, ptr readnone, ptr readonly captures(none), ptr) #1

; Function Attrs: nounwind
declare i1 @llvm.coro.alloc(token) #2

; Function Attrs: nobuiltin allocsize(0)
declare noundef nonnull ptr @_Znwm(i64 noundef) #3

; Function Attrs: nounwind memory(none)
declare i64 @llvm.coro.size.i64() #4

; Function Attrs: nounwind
declare ptr @llvm.coro.begin(token, ptr writeonly) #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #5

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local ptr @_ZN9Generator12promise_type17get_return_objectEv(ptr noundef nonnull align 4 dereferenceable(4) %this) #6 comdat align 2 {
entry:
  %retval = alloca %struct.Generator, align 8
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  %handle = getelementptr inbounds nuw %struct.Generator, ptr %retval, i32 0, i32 0
  %call = call ptr @_ZNSt7__n486116coroutine_handleIN9Generator12promise_typeEE12from_promiseERS2_(ptr noundef nonnull align 4 dereferenceable(4) %this1)
  %coerce.dive = getelementptr inbounds nuw %"struct.std::__n4861::coroutine_handle", ptr %handle, i32 0, i32 0
  store ptr %call, ptr %coerce.dive, align 8
  %coerce.dive2 = getelementptr inbounds nuw %struct.Generator, ptr %retval, i32 0, i32 0
  %coerce.dive3 = getelementptr inbounds nuw %"struct.std::__n4861::coroutine_handle", ptr %coerce.dive2, i32 0, i32 0
  %0 = load ptr, ptr %coerce.dive3, align 8
  ret ptr %0
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN9Generator12promise_type15initial_suspendEv(ptr noundef nonnull align 4 dereferenceable(4) %this) #6 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  ret void
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local noundef zeroext i1 @_ZNKSt7__n486114suspend_always11await_readyEv(ptr noundef nonnull align 1 dereferenceable(1) %this) #6 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  ret i1 false
}

; Function Attrs: nomerge nounwind
declare token @llvm.coro.save(ptr) #7

; Function Attrs: alwaysinline mustprogress
define internal void @_Z7squaresi.__await_suspend_wrapper__init(ptr noundef nonnull %0, ptr noundef %1) #8 {
entry:
  %.addr = alloca ptr, align 8
  %.addr1 = alloca ptr, align 8
  %agg.tmp = alloca %"struct.std::__n4861::coroutine_handle.0", align 8
  %ref.tmp = alloca %"struct.std::__n4861::coroutine_handle", align 8
  store ptr %0, ptr %.addr, align 8
  store ptr %1, ptr %.addr1, align 8
  %2 = load ptr, ptr %.addr, align 8
  %3 = load ptr, ptr %.addr1, align 8
  %call = call ptr @_ZNSt7__n486116coroutine_handleIN9Generator12promise_typeEE12from_addressEPv(ptr noundef %3) #2
  %coerce.dive = getelementptr inbounds nuw %"struct.std::__n4861::coroutine_handle", ptr %ref.tmp, i32 0, i32 0
  store ptr %call, ptr %coerce.dive, align 8
  %call2 = call ptr @_ZNKSt7__n486116coroutine_handleIN9Generator12promise_typeEEcvNS0_IvEEEv(ptr noundef nonnull align 8 dereferenceable(8) %ref.tmp) #2
  %coerce.dive3 = getelementptr inbounds nuw %"struct.std::__n4861::coroutine_handle.0", ptr %agg.tmp, i32 0, i32 0
  store ptr %call2, ptr %coerce.dive3, align 8
  %coerce.dive4 = getelementptr inbounds nuw %"struct.std::__n4861::coroutine_handle.0", ptr %agg.tmp, i32 0, i32 0
  %4 = load ptr, ptr %coerce.dive4, align 8
  call void @_ZNKSt7__n486114suspend_always13await_suspendENS_16coroutine_handleIvEE(ptr noundef nonnull align 1 dereferenceable(1) %2, ptr %4) #2
  ret void
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZNKSt7__n486114suspend_always13await_suspendENS_16coroutine_handleIvEE(ptr noundef nonnull align 1 dereferenceable(1) %this, ptr %.coerce) #6 comdat align 2 {
entry:
  %0 = alloca %"struct.std::__n4861::coroutine_handle.0", align 8
  %this.addr = alloca ptr, align 8
  %coerce.dive = getelementptr inbounds nuw %"struct.std::__n4861::coroutine_handle.0", ptr %0, i32 0, i32 0
  store ptr %.coerce, ptr %coerce.dive, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  ret void
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local ptr @_ZNSt7__n486116coroutine_handleIN9Generator12promise_typeEE12from_addressEPv(ptr noundef %__a) #6 comdat align 2 {
entry:
  %retval = alloca %"struct.std::__n4861::coroutine_handle", align 8
  %__a.addr = alloca ptr, align 8
  store ptr %__a, ptr %__a.addr, align 8
  call void @_ZNSt7__n486116coroutine_handleIN9Generator12promise_typeEEC2Ev(ptr noundef nonnull align 8 dereferenceable(8) %retval) #2
  %0 = load ptr, ptr %__a.addr, align 8
  %_M_fr_ptr = getelementptr inbounds nuw %"struct.std::__n4861::coroutine_handle", ptr %retval, i32 0, i32 0
  store ptr %0, ptr %_M_fr_ptr, align 8
  %coerce.dive = getelementptr inbounds nuw %"struct.std::__n4861::coroutine_handle", ptr %retval, i32 0, i32 0
  %1 = load ptr, ptr %coerce.dive, align 8
  ret ptr %1
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local ptr @_ZNKSt7__n486116coroutine_handleIN9Generator12promise_typeEEcvNS0_IvEEEv(ptr noundef nonnull align 8 dereferenceable(8) %this) #6 comdat align 2 {
entry:
  %retval = alloca %"struct.std::__n4861::coroutine_handle.0", align 8
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  %call = call noundef ptr @_ZNKSt7__n486116coroutine_handleIN9Generator12promise_typeEE7addressEv(ptr noundef nonnull align 8 dereferenceable(8) %this1) #2
  %call2 = call ptr @_ZNSt7__n486116coroutine_handleIvE12from_addressEPv(ptr noundef %call) #2
  %coerce.dive = getelementptr inbounds nuw %"struct.std::__n4861::coroutine_handle.0", ptr %retval, i32 0, i32 0
  store ptr %call2, ptr %coerce.dive, align 8
  %coerce.dive3 = getelementptr inbounds nuw %"struct.std::__n4861::coroutine_handle.0", ptr %retval, i32 0, i32 0
  %0 = load ptr, ptr %coerce.dive3, align 8
  ret ptr %0
}

declare void @llvm.coro.await.suspend.void(ptr, ptr, ptr)

; Function Attrs: nounwind
declare i8 @llvm.coro.suspend(token, i1) #2

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZNKSt7__n486114suspend_always12await_resumeEv(ptr noundef nonnull align 1 dereferenceable(1) %this) #6 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #5

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN9Generator12promise_type11yield_valueEi(ptr noundef nonnull align 4 dereferenceable(4) %this, i32 noundef %yielded) #6 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  %yielded.addr = alloca i32, align 4
  store ptr %this, ptr %this.addr, align 8
  store i32 %yielded, ptr %yielded.addr, align 4
  %this1 = load ptr, ptr %this.addr, align 8
  %0 = load i32, ptr %yielded.addr, align 4
  %value = getelementptr inbounds nuw %"struct.Generator::promise_type", ptr %this1, i32 0, i32 0
  store i32 %0, ptr %value, align 4
  ret void
}

; Function Attrs: alwaysinline mustprogress
define internal void @_Z7squaresi.__await_suspend_wrapper__yield(ptr noundef nonnull %0, ptr noundef %1) #8 {
entry:
  %.addr = alloca ptr, align 8
  %.addr1 = alloca ptr, align 8
  %agg.tmp = alloca %"struct.std::__n4861::coroutine_handle.0", align 8
  %ref.tmp = alloca %"struct.std::__n4861::coroutine_handle", align 8
  store ptr %0, ptr %.addr, align 8
  store ptr %1, ptr %.addr1, align 8
  %2 = load ptr, ptr %.addr, align 8
  %3 = load ptr, ptr %.addr1, align 8
  %call = call ptr @_ZNSt7__n486116coroutine_handleIN9Generator12promise_typeEE12from_addressEPv(ptr noundef %3) #2
  %coerce.dive = getelementptr inbounds nuw %"struct.std::__n4861::coroutine_handle", ptr %ref.tmp, i32 0, i32 0
  store ptr %call, ptr %coerce.dive, align 8
  %call2 = call ptr @_ZNKSt7__n486116coroutine_handleIN9Generator12promise_typeEEcvNS0_IvEEEv(ptr noundef nonnull align 8 dereferenceable(8) %ref.tmp) #2
  %coerce.dive3 = getelementptr inbounds nuw %"struct.std::__n4861::coroutine_handle.0", ptr %agg.tmp, i32 0, i32 0
  store ptr %call2, ptr %coerce.dive3, align 8
  %coerce.dive4 = getelementptr inbounds nuw %"struct.std::__n4861::coroutine_handle.0", ptr %agg.tmp, i32 0, i32 0
  %4 = load ptr, ptr %coerce.dive4, align 8
  call void @_ZNKSt7__n486114suspend_always13await_suspendENS_16coroutine_handleIvEE(ptr noundef nonnull align 1 dereferenceable(1) %2, ptr %4) #2
  ret void
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN9Generator12promise_type11return_voidEv(ptr noundef nonnull align 4 dereferenceable(4) %this) #6 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  ret void
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN9Generator12promise_type13final_suspendEv(ptr noundef nonnull align 4 dereferenceable(4) %this) #6 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  ret void
}

; Function Attrs: alwaysinline mustprogress
define internal void @_Z7squaresi.__await_suspend_wrapper__final(ptr noundef nonnull %0, ptr noundef %1) #8 {
entry:
  %.addr = alloca ptr, align 8
  %.addr1 = alloca ptr, align 8
  %agg.tmp = alloca %"struct.std::__n4861::coroutine_handle.0", align 8
  %ref.tmp = alloca %"struct.std::__n4861::coroutine_handle", align 8
  store ptr %0, ptr %.addr, align 8
  store ptr %1, ptr %.addr1, align 8
  %2 = load ptr, ptr %.addr, align 8
  %3 = load ptr, ptr %.addr1, align 8
  %call = call ptr @_ZNSt7__n486116coroutine_handleIN9Generator12promise_typeEE12from_addressEPv(ptr noundef %3) #2
  %coerce.dive = getelementptr inbounds nuw %"struct.std::__n4861::coroutine_handle", ptr %ref.tmp, i32 0, i32 0
  store ptr %call, ptr %coerce.dive, align 8
  %call2 = call ptr @_ZNKSt7__n486116coroutine_handleIN9Generator12promise_typeEEcvNS0_IvEEEv(ptr noundef nonnull align 8 dereferenceable(8) %ref.tmp) #2
  %coerce.dive3 = getelementptr inbounds nuw %"struct.std::__n4861::coroutine_handle.0", ptr %agg.tmp, i32 0, i32 0
  store ptr %call2, ptr %coerce.dive3, align 8
  %coerce.dive4 = getelementptr inbounds nuw %"struct.std::__n4861::coroutine_handle.0", ptr %agg.tmp, i32 0, i32 0
  %4 = load ptr, ptr %coerce.dive4, align 8
  call void @_ZNKSt7__n486114suspend_always13await_suspendENS_16coroutine_handleIvEE(ptr noundef nonnull align 1 dereferenceable(1) %2, ptr %4) #2
  ret void
}

; Function Attrs: nobuiltin nounwind
declare void @_ZdlPvm(ptr noundef, i64 noundef) #9

; Function Attrs: nounwind memory(argmem: read)
declare ptr @llvm.coro.free(token, ptr readonly captures(none)) #10

; Function Attrs: nounwind
declare void @llvm.coro.end(ptr, i1, token) #2

; Function Attrs: mustprogress noinline norecurse nounwind optnone uwtable
define dso_local noundef i32 @main() #11 {
entry:
  %retval = alloca i32, align 4
  %handle = alloca %"struct.std::__n4861::coroutine_handle", align 8
  %ref.tmp = alloca %struct.Generator, align 8
  store i32 0, ptr %retval, align 4
  %call = call ptr @_Z7squaresi(i32 noundef 5)
  %coerce.dive = getelementptr inbounds nuw %struct.Generator, ptr %ref.tmp, i32 0, i32 0
  %coerce.dive1 = getelementptr inbounds nuw %"struct.std::__n4861::coroutine_handle", ptr %coerce.dive, i32 0, i32 0
  store ptr %call, ptr %coerce.dive1, align 8
  %handle2 = getelementptr inbounds nuw %struct.Generator, ptr %ref.tmp, i32 0, i32 0
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %handle, ptr align 8 %handle2, i64 8, i1 false)
  call void @_ZNKSt7__n486116coroutine_handleIN9Generator12promise_typeEE6resumeEv(ptr noundef nonnull align 8 dereferenceable(8) %handle)
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %entry
  %call3 = call noundef zeroext i1 @_ZNKSt7__n486116coroutine_handleIN9Generator12promise_typeEE4doneEv(ptr noundef nonnull align 8 dereferenceable(8) %handle) #2
  %lnot = xor i1 %call3, true
  br i1 %lnot, label %for.body, label %for.end

for.body:                                         ; preds = %for.cond
  %call4 = call noundef nonnull align 4 dereferenceable(4) ptr @_ZNKSt7__n486116coroutine_handleIN9Generator12promise_typeEE7promiseEv(ptr noundef nonnull align 8 dereferenceable(8) %handle)
  %value = getelementptr inbounds nuw %"struct.Generator::promise_type", ptr %call4, i32 0, i32 0
  %0 = load i32, ptr %value, align 4
  %call5 = call i32 (ptr, ...) @printf(ptr noundef @.str, i32 noundef %0)
  br label %for.inc

for.inc:                                          ; preds = %for.body
  call void @_ZNKSt7__n486116coroutine_handleIN9Generator12promise_typeEE6resumeEv(ptr noundef nonnull align 8 dereferenceable(8) %handle)
  br label %for.cond, !llvm.loop !8

for.end:                                          ; preds = %for.cond
  call void @_ZNKSt7__n486116coroutine_handleIN9Generator12promise_typeEE7destroyEv(ptr noundef nonnull align 8 dereferenceable(8) %handle)
  %1 = load i32, ptr %retval, align 4
  ret i32 %1
}

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #12

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZNKSt7__n486116coroutine_handleIN9Generator12promise_typeEE6resumeEv(ptr noundef nonnull align 8 dereferenceable(8) %this) #6 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  %_M_fr_ptr = getelementptr inbounds nuw %"struct.std::__n4861::coroutine_handle", ptr %this1, i32 0, i32 0
  %0 = load ptr, ptr %_M_fr_ptr, align 8
  call void @llvm.coro.resume(ptr %0)
  ret void
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local noundef zeroext i1 @_ZNKSt7__n486116coroutine_handleIN9Generator12promise_typeEE4doneEv(ptr noundef nonnull align 8 dereferenceable(8) %this) #6 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  %_M_fr_ptr = getelementptr inbounds nuw %"struct.std::__n4861::coroutine_handle", ptr %this1, i32 0, i32 0
  %0 = load ptr, ptr %_M_fr_ptr, align 8
  %1 = call i1 @llvm.coro.done(ptr %0)
  ret i1 %1
}

declare i32 @printf(ptr noundef, ...) #13

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local noundef nonnull align 4 dereferenceable(4) ptr @_ZNKSt7__n486116coroutine_handleIN9Generator12promise_typeEE7promiseEv(ptr noundef nonnull align 8 dereferenceable(8) %this) #6 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  %__t = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  %_M_fr_ptr = getelementptr inbounds nuw %"struct.std::__n4861::coroutine_handle", ptr %this1, i32 0, i32 0
  %0 = load ptr, ptr %_M_fr_ptr, align 8
  %1 = call ptr @llvm.coro.promise(ptr %0, i32 4, i1 false)
  store ptr %1, ptr %__t, align 8
  %2 = load ptr, ptr %__t, align 8
  ret ptr %2
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZNKSt7__n486116coroutine_handleIN9Generator12promise_typeEE7destroyEv(ptr noundef nonnull align 8 dereferenceable(8) %this) #6 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  %_M_fr_ptr = getelementptr inbounds nuw %"struct.std::__n4861::coroutine_handle", ptr %this1, i32 0, i32 0
  %0 = load ptr, ptr %_M_fr_ptr, align 8
  call void @llvm.coro.destroy(ptr %0)
  ret void
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local ptr @_ZNSt7__n486116coroutine_handleIN9Generator12promise_typeEE12from_promiseERS2_(ptr noundef nonnull align 4 dereferenceable(4) %__p) #6 comdat align 2 {
entry:
  %retval = alloca %"struct.std::__n4861::coroutine_handle", align 8
  %__p.addr = alloca ptr, align 8
  store ptr %__p, ptr %__p.addr, align 8
  call void @_ZNSt7__n486116coroutine_handleIN9Generator12promise_typeEEC2Ev(ptr noundef nonnull align 8 dereferenceable(8) %retval) #2
  %0 = load ptr, ptr %__p.addr, align 8, !nonnull !5, !align !9
  %1 = call ptr @llvm.coro.promise(ptr %0, i32 4, i1 true)
  %_M_fr_ptr = getelementptr inbounds nuw %"struct.std::__n4861::coroutine_handle", ptr %retval, i32 0, i32 0
  store ptr %1, ptr %_M_fr_ptr, align 8
  %coerce.dive = getelementptr inbounds nuw %"struct.std::__n4861::coroutine_handle", ptr %retval, i32 0, i32 0
  %2 = load ptr, ptr %coerce.dive, align 8
  ret ptr %2
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZNSt7__n486116coroutine_handleIN9Generator12promise_typeEEC2Ev(ptr noundef nonnull align 8 dereferenceable(8) %this) unnamed_addr #6 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  %_M_fr_ptr = getelementptr inbounds nuw %"struct.std::__n4861::coroutine_handle", ptr %this1, i32 0, i32 0
  store ptr null, ptr %_M_fr_ptr, align 8
  ret void
}

; Function Attrs: nounwind memory(none)
declare ptr @llvm.coro.promise(ptr captures(none), i32, i1) #4

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local ptr @_ZNSt7__n486116coroutine_handleIvE12from_addressEPv(ptr noundef %__a) #6 comdat align 2 {
entry:
  %retval = alloca %"struct.std::__n4861::coroutine_handle.0", align 8
  %__a.addr = alloca ptr, align 8
  store ptr %__a, ptr %__a.addr, align 8
  call void @_ZNSt7__n486116coroutine_handleIvEC2Ev(ptr noundef nonnull align 8 dereferenceable(8) %retval) #2
  %0 = load ptr, ptr %__a.addr, align 8
  %_M_fr_ptr = getelementptr inbounds nuw %"struct.std::__n4861::coroutine_handle.0", ptr %retval, i32 0, i32 0
  store ptr %0, ptr %_M_fr_ptr, align 8
  %coerce.dive = getelementptr inbounds nuw %"struct.std::__n4861::coroutine_handle.0", ptr %retval, i32 0, i32 0
  %1 = load ptr, ptr %coerce.dive, align 8
  ret ptr %1
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local noundef ptr @_ZNKSt7__n486116coroutine_handleIN9Generator12promise_typeEE7addressEv(ptr noundef nonnull align 8 dereferenceable(8) %this) #6 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  %_M_fr_ptr = getelementptr inbounds nuw %"struct.std::__n4861::coroutine_handle", ptr %this1, i32 0, i32 0
  %0 = load ptr, ptr %_M_fr_ptr, align 8
  ret ptr %0
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZNSt7__n486116coroutine_handleIvEC2Ev(ptr noundef nonnull align 8 dereferenceable(8) %this) unnamed_addr #6 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  %_M_fr_ptr = getelementptr inbounds nuw %"struct.std::__n4861::coroutine_handle.0", ptr %this1, i32 0, i32 0
  store ptr null, ptr %_M_fr_ptr, align 8
  ret void
}

declare void @llvm.coro.resume(ptr)

; Function Attrs: nounwind memory(argmem: readwrite)
declare i1 @llvm.coro.done(ptr readonly captures(none)) #14

declare void @llvm.coro.destroy(ptr)

attributes #0 = { mustprogress noinline nounwind optnone presplitcoroutine uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: read) }
attributes #2 = { nounwind }
attributes #3 = { nobuiltin allocsize(0) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nounwind memory(none) }
attributes #5 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #6 = { mustprogress noinline nounwind optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #7 = { nomerge nounwind }
attributes #8 = { alwaysinline mustprogress "min-legal-vector-width"="0" "sample-profile-suffix-elision-policy"="selected" }
attributes #9 = { nobuiltin nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #10 = { nounwind memory(argmem: read) }
attributes #11 = { mustprogress noinline norecurse nounwind optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #12 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #13 = { "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #14 = { nounwind memory(argmem: readwrite) }
attributes #15 = { allocsize(0) }

!llvm.module.flags = !{!0, !1, !2, !3, !4}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{i32 7, !"frame-pointer", i32 2}
!5 = !{}
!6 = distinct !{!6, !7}
!7 = !{!"llvm.loop.mustprogress"}
!8 = distinct !{!8, !7}
!9 = !{i64 4}
