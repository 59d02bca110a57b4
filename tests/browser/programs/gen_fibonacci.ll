; ModuleID = 'gen_fibonacci.cpp'
source_filename = "gen_fibonacci.cpp"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

%struct.Generator = type { %"struct.std::__n4861::coroutine_handle" }
%"struct.std::__n4861::coroutine_handle" = type { ptr }
%"struct.Generator::promise_type" = type { i64 }
%"struct.std::__n4861::suspend_always" = type { i8 }
%"struct.std::__n4861::coroutine_handle.0" = type { ptr }

$_ZN9Generator12promise_type17get_return_objectEv = comdat any

$_ZN9Generator12promise_type15initial_suspendEv = comdat any

$_ZNKSt7__n486114suspend_always11await_readyEv = comdat any

$_ZNKSt7__n486114suspend_always13await_suspendENS_16coroutine_handleIvEE = comdat any

$_ZNSt7__n486116coroutine_handleIN9Generator12promise_typeEE12from_addressEPv = comdat any

$_ZNKSt7__n486116coroutine_handleIN9Generator12promise_typeEEcvNS0_IvEEEv = comdat any

$_ZNKSt7__n486114suspend_always12await_resumeEv = comdat any

$_ZN9Generator12promise_type11yield_valueEy = comdat any

$_ZN9Generator12promise_type11return_voidEv = comdat any

$_ZN9Generator12promise_type19unhandled_exceptionEv = comdat any

$__clang_call_terminate = comdat any

$_ZN9Generator12promise_type13final_suspendEv = comdat any

$_ZN9Generator4nextEv = comdat any

$_ZNKSt7__n486116coroutine_handleIN9Generator12promise_typeEE7promiseEv = comdat any

$_ZN9GeneratorD2Ev = comdat any

$_ZNSt7__n486116coroutine_handleIN9Generator12promise_typeEE12from_promiseERS2_ = comdat any

$_ZNSt7__n486116coroutine_handleIN9Generator12promise_typeEEC2Ev = comdat any

$_ZNSt7__n486116coroutine_handleIvE12from_addressEPv = comdat any

$_ZNKSt7__n486116coroutine_handleIN9Generator12promise_typeEE7addressEv = comdat any

$_ZNSt7__n486116coroutine_handleIvEC2Ev = comdat any

$_ZNKSt7__n486116coroutine_handleIN9Generator12promise_typeEE6resumeEv = comdat any

$_ZNKSt7__n486116coroutine_handleIN9Generator12promise_typeEE4doneEv = comdat any

$_ZNKSt7__n486116coroutine_handleIN9Generator12promise_typeEE7destroyEv = comdat any

@.str = private unnamed_addr constant [6 x i8] c"%llu\0A\00", align 1

; Function Attrs: mustprogress noinline optnone presplitcoroutine uwtable
define dso_local void @_Z3fibi(ptr dead_on_unwind noalias writable sret(%struct.Generator) align 8 %agg.result, i32 noundef %n) #0 personality ptr @__gxx_personality_v0 {
entry:
  %result.ptr = alloca ptr, align 8
  %n.addr = alloca i32, align 4, !coro.outside.frame !6
  %n1 = alloca i32, align 4
  %__promise = alloca %"struct.Generator::promise_type", align 8
  %exn.slot = alloca ptr, align 8
  %ehselector.slot = alloca i32, align 4
  %ref.tmp = alloca %"struct.std::__n4861::suspend_always", align 1
  %undef.agg.tmp = alloca %"struct.std::__n4861::suspend_always", align 1
  %a = alloca i64, align 8
  %b = alloca i64, align 8
  %i = alloca i32, align 4
  %ref.tmp5 = alloca %"struct.std::__n4861::suspend_always", align 1
  %undef.agg.tmp8 = alloca %"struct.std::__n4861::suspend_always", align 1
  %next = alloca i64, align 8
  %ref.tmp26 = alloca %"struct.std::__n4861::suspend_always", align 1
  %undef.agg.tmp27 = alloca %"struct.std::__n4861::suspend_always", align 1
  store ptr %agg.result, ptr %result.ptr, align 8
  store i32 %n, ptr %n.addr, align 4
  %0 = call token @llvm.coro.id(i32 16, ptr %__promise, ptr null, ptr null)
  %1 = call i1 @llvm.coro.alloc(token %0)
  br i1 %1, label %coro.alloc, label %coro.init

coro.alloc:                                       ; preds = %entry
  %2 = call i64 @llvm.coro.size.i64()
  %call = call noalias noundef nonnull ptr @_Znwm(i64 noundef %2) #16
  br label %coro.init

coro.init:                                        ; preds = %coro.alloc, %entry
  %3 = phi ptr [ null, %entry ], [ %call, %coro.alloc ]
  %4 = call ptr @llvm.coro.begin(token %0, ptr %3)
  call void @llvm.lifetime.start.p0(ptr %n1) #2
  %5 = load i32, ptr %n.addr, align 4
  store i32 %5, ptr %n1, align 4
  call void @llvm.lifetime.start.p0(ptr %__promise) #2
  %value = getelementptr inbounds nuw %"struct.Generator::promise_type", ptr %__promise, i32 0, i32 0
  %6 = load i32, ptr %n1, align 4
  %conv = sext i32 %6 to i64
  store i64 %conv, ptr %value, align 8
  invoke void @_ZN9Generator12promise_type17get_return_objectEv(ptr dead_on_unwind writable sret(%struct.Generator) align 8 %agg.result, ptr noundef nonnull align 8 dereferenceable(8) %__promise)
          to label %invoke.cont unwind label %lpad

invoke.cont:                                      ; preds = %coro.init
  call void @llvm.lifetime.start.p0(ptr %ref.tmp) #2
  invoke void @_ZN9Generator12promise_type15initial_suspendEv(ptr noundef nonnull align 8 dereferenceable(8) %__promise)
          to label %invoke.cont3 unwind label %lpad2

invoke.cont3:                                     ; preds = %invoke.cont
  %call4 = call noundef zeroext i1 @_ZNKSt7__n486114suspend_always11await_readyEv(ptr noundef nonnull align 1 dereferenceable(1) %ref.tmp) #2
  br i1 %call4, label %init.ready, label %init.suspend

init.suspend:                                     ; preds = %invoke.cont3
  %7 = call token @llvm.coro.save(ptr null)
  call void @llvm.coro.await.suspend.void(ptr %ref.tmp, ptr %4, ptr @_Z3fibi.__await_suspend_wrapper__init) #2
  %8 = call i8 @llvm.coro.suspend(token %7, i1 false)
  switch i8 %8, label %coro.ret [
    i8 0, label %init.ready
    i8 1, label %init.cleanup
  ]

init.cleanup:                                     ; preds = %init.suspend
  br label %cleanup

lpad:                                             ; preds = %coro.init
  %9 = landingpad { ptr, i32 }
          cleanup
  %10 = extractvalue { ptr, i32 } %9, 0
  store ptr %10, ptr %exn.slot, align 8
  %11 = extractvalue { ptr, i32 } %9, 1
  store i32 %11, ptr %ehselector.slot, align 4
  br label %ehcleanup34

lpad2:                                            ; preds = %invoke.cont
  %12 = landingpad { ptr, i32 }
          cleanup
  %13 = extractvalue { ptr, i32 } %12, 0
  store ptr %13, ptr %exn.slot, align 8
  %14 = extractvalue { ptr, i32 } %12, 1
  store i32 %14, ptr %ehselector.slot, align 4
  call void @llvm.lifetime.end.p0(ptr %ref.tmp) #2
  br label %ehcleanup

init.ready:                                       ; preds = %init.suspend, %invoke.cont3
  call void @_ZNKSt7__n486114suspend_always12await_resumeEv(ptr noundef nonnull align 1 dereferenceable(1) %ref.tmp) #2
  br label %cleanup

cleanup:                                          ; preds = %init.ready, %init.cleanup
  %cleanup.dest.slot.0 = phi i32 [ 0, %init.ready ], [ 2, %init.cleanup ]
  call void @llvm.lifetime.end.p0(ptr %ref.tmp) #2
  switch i32 %cleanup.dest.slot.0, label %cleanup33 [
    i32 0, label %cleanup.cont
  ]

cleanup.cont:                                     ; preds = %cleanup
  call void @llvm.lifetime.start.p0(ptr %a) #2
  store i64 0, ptr %a, align 8
  call void @llvm.lifetime.start.p0(ptr %b) #2
  store i64 1, ptr %b, align 8
  call void @llvm.lifetime.start.p0(ptr %i) #2
  store i32 0, ptr %i, align 4
  br label %for.cond

for.cond:                                         ; preds = %for.inc, %cleanup.cont
  %15 = load i32, ptr %i, align 4
  %16 = load i32, ptr %n1, align 4
  %cmp = icmp slt i32 %15, %16
  br i1 %cmp, label %for.body, label %for.cond.cleanup

for.cond.cleanup:                                 ; preds = %for.cond
  br label %cleanup13

for.body:                                         ; preds = %for.cond
  call void @llvm.lifetime.start.p0(ptr %ref.tmp5) #2
  %17 = load i64, ptr %a, align 8
  invoke void @_ZN9Generator12promise_type11yield_valueEy(ptr noundef nonnull align 8 dereferenceable(8) %__promise, i64 noundef %17)
          to label %invoke.cont7 unwind label %lpad6

invoke.cont7:                                     ; preds = %for.body
  %call9 = call noundef zeroext i1 @_ZNKSt7__n486114suspend_always11await_readyEv(ptr noundef nonnull align 1 dereferenceable(1) %ref.tmp5) #2
  br i1 %call9, label %yield.ready, label %yield.suspend

yield.suspend:                                    ; preds = %invoke.cont7
  %18 = call token @llvm.coro.save(ptr null)
  call void @llvm.coro.await.suspend.void(ptr %ref.tmp5, ptr %4, ptr @_Z3fibi.__await_suspend_wrapper__yield) #2
  %19 = call i8 @llvm.coro.suspend(token %18, i1 false)
  switch i8 %19, label %coro.ret [
    i8 0, label %yield.ready
    i8 1, label %yield.cleanup
  ]

yield.cleanup:                                    ; preds = %yield.suspend
  br label %cleanup10

lpad6:                                            ; preds = %for.body
  %20 = landingpad { ptr, i32 }
          catch ptr null
  %21 = extractvalue { ptr, i32 } %20, 0
  store ptr %21, ptr %exn.slot, align 8
  %22 = extractvalue { ptr, i32 } %20, 1
  store i32 %22, ptr %ehselector.slot, align 4
  call void @llvm.lifetime.end.p0(ptr %ref.tmp5) #2
  call void @llvm.lifetime.end.p0(ptr %i) #2
  call void @llvm.lifetime.end.p0(ptr %b) #2
  call void @llvm.lifetime.end.p0(ptr %a) #2
  br label %catch

yield.ready:                                      ; preds = %yield.suspend, %invoke.cont7
  call void @_ZNKSt7__n486114suspend_always12await_resumeEv(ptr noundef nonnull align 1 dereferenceable(1) %ref.tmp5) #2
  br label %cleanup10

cleanup10:                                        ; preds = %yield.ready, %yield.cleanup
  %cleanup.dest.slot.1 = phi i32 [ 0, %yield.ready ], [ 2, %yield.cleanup ]
  call void @llvm.lifetime.end.p0(ptr %ref.tmp5) #2
  switch i32 %cleanup.dest.slot.1, label %cleanup13 [
    i32 0, label %cleanup.cont12
  ]

cleanup.cont12:                                   ; preds = %cleanup10
  call void @llvm.lifetime.start.p0(ptr %next) #2
  %23 = load i64, ptr %a, align 8
  %24 = load i64, ptr %b, align 8
  %add = add i64 %23, %24
  store i64 %add, ptr %next, align 8
  %25 = load i64, ptr %b, align 8
  store i64 %25, ptr %a, align 8
  %26 = load i64, ptr %next, align 8
  store i64 %26, ptr %b, align 8
  call void @llvm.lifetime.end.p0(ptr %next) #2
  br label %for.inc

for.inc:                                          ; preds = %cleanup.cont12
  %27 = load i32, ptr %i, align 4
  %inc = add nsw i32 %27, 1
  store i32 %inc, ptr %i, align 4
  br label %for.cond, !llvm.loop !7

cleanup13:                                        ; preds = %cleanup10, %for.cond.cleanup
  %cleanup.dest.slot.2 = phi i32 [ %cleanup.dest.slot.1, %cleanup10 ], [ 4, %for.cond.cleanup ]
  call void @llvm.lifetime.end.p0(ptr %i) #2
  switch i32 %cleanup.dest.slot.2, label %cleanup15 [
    i32 4, label %for.end
  ]

for.end:                                          ; preds = %cleanup13
  br label %cleanup15

cleanup15:                                        ; preds = %for.end, %cleanup13
  %cleanup.dest.slot.3 = phi i32 [ %cleanup.dest.slot.2, %cleanup13 ], [ 0, %for.end ]
  call void @llvm.lifetime.end.p0(ptr %b) #2
  call void @llvm.lifetime.end.p0(ptr %a) #2
  switch i32 %cleanup.dest.slot.3, label %cleanup33 [
    i32 0, label %cleanup.cont18
  ]

cleanup.cont18:                                   ; preds = %cleanup15
  invoke void @_ZN9Generator12promise_type11return_voidEv(ptr noundef nonnull align 8 dereferenceable(8) %__promise)
          to label %invoke.cont20 unwind label %lpad19

invoke.cont20:                                    ; preds = %cleanup.cont18
  br label %coro.final

lpad19:                                           ; preds = %cleanup.cont18
  %28 = landingpad { ptr, i32 }
          catch ptr null
  %29 = extractvalue { ptr, i32 } %28, 0
  store ptr %29, ptr %exn.slot, align 8
  %30 = extractvalue { ptr, i32 } %28, 1
  store i32 %30, ptr %ehselector.slot, align 4
  br label %catch

catch:                                            ; preds = %lpad19, %lpad6
  %exn = load ptr, ptr %exn.slot, align 8
  %31 = call ptr @__cxa_begin_catch(ptr %exn) #2
  invoke void @_ZN9Generator12promise_type19unhandled_exceptionEv(ptr noundef nonnull align 8 dereferenceable(8) %__promise)
          to label %invoke.cont22 unwind label %lpad21

invoke.cont22:                                    ; preds = %catch
  invoke void @__cxa_end_catch()
          to label %invoke.cont24 unwind label %lpad23

invoke.cont24:                                    ; preds = %invoke.cont22
  br label %try.cont

try.cont:                                         ; preds = %invoke.cont24
  br label %coro.final

coro.final:                                       ; preds = %try.cont, %invoke.cont20
  call void @llvm.lifetime.start.p0(ptr %ref.tmp26) #2
  call void @_ZN9Generator12promise_type13final_suspendEv(ptr noundef nonnull align 8 dereferenceable(8) %__promise) #2
  %call28 = call noundef zeroext i1 @_ZNKSt7__n486114suspend_always11await_readyEv(ptr noundef nonnull align 1 dereferenceable(1) %ref.tmp26) #2
  br i1 %call28, label %final.ready, label %final.suspend

final.suspend:                                    ; preds = %coro.final
  %32 = call token @llvm.coro.save(ptr null)
  call void @llvm.coro.await.suspend.void(ptr %ref.tmp26, ptr %4, ptr @_Z3fibi.__await_suspend_wrapper__final) #2
  %33 = call i8 @llvm.coro.suspend(token %32, i1 true)
  switch i8 %33, label %coro.ret [
    i8 0, label %final.ready
    i8 1, label %final.cleanup
  ]

final.cleanup:                                    ; preds = %final.suspend
  br label %cleanup29

lpad21:                                           ; preds = %catch
  %34 = landingpad { ptr, i32 }
          cleanup
  %35 = extractvalue { ptr, i32 } %34, 0
  store ptr %35, ptr %exn.slot, align 8
  %36 = extractvalue { ptr, i32 } %34, 1
  store i32 %36, ptr %ehselector.slot, align 4
  invoke void @__cxa_end_catch()
          to label %invoke.cont25 unwind label %terminate.lpad

lpad23:                                           ; preds = %invoke.cont22
  %37 = landingpad { ptr, i32 }
          cleanup
  %38 = extractvalue { ptr, i32 } %37, 0
  store ptr %38, ptr %exn.slot, align 8
  %39 = extractvalue { ptr, i32 } %37, 1
  store i32 %39, ptr %ehselector.slot, align 4
  br label %ehcleanup

invoke.cont25:                                    ; preds = %lpad21
  br label %ehcleanup

final.ready:                                      ; preds = %final.suspend, %coro.final
  call void @_ZNKSt7__n486114suspend_always12await_resumeEv(ptr noundef nonnull align 1 dereferenceable(1) %ref.tmp26) #2
  br label %cleanup29

cleanup29:                                        ; preds = %final.ready, %final.cleanup
  %cleanup.dest.slot.4 = phi i32 [ 0, %final.ready ], [ 2, %final.cleanup ]
  call void @llvm.lifetime.end.p0(ptr %ref.tmp26) #2
  switch i32 %cleanup.dest.slot.4, label %cleanup33 [
    i32 0, label %cleanup.cont31
  ]

cleanup.cont31:                                   ; preds = %cleanup29
  br label %cleanup33

cleanup33:                                        ; preds = %cleanup.cont31, %cleanup29, %cleanup15, %cleanup
  %cleanup.dest.slot.5 = phi i32 [ %cleanup.dest.slot.0, %cleanup ], [ %cleanup.dest.slot.3, %cleanup15 ], [ %cleanup.dest.slot.4, %cleanup29 ], [ 0, %cleanup.cont31 ]
  call void @llvm.lifetime.end.p0(ptr %__promise) #2
  call void @llvm.lifetime.end.p0(ptr %n1) #2
  %40 = call ptr @llvm.coro.free(token %0, ptr %4)
  %41 = icmp ne ptr %40, null
  br i1 %41, label %coro.free, label %after.coro.free

coro.free:                                        ; preds = %cleanup33
  %42 = call i64 @llvm.coro.size.i64()
  call void @_ZdlPvm(ptr noundef %40, i64 noundef %42) #2
  br label %after.coro.free

after.coro.free:                                  ; preds = %cleanup33, %coro.free
  switch i32 %cleanup.dest.slot.5, label %unreachable [
    i32 0, label %cleanup.cont39
    i32 2, label %coro.ret
  ]

cleanup.cont39:                                   ; preds = %after.coro.free
  br label %coro.ret

coro.ret:                                         ; preds = %cleanup.cont39, %after.coro.free, %final.suspend, %yield.suspend, %init.suspend
  call void @llvm.coro.end(ptr null, i1 false, token none)
  ret void

ehcleanup:                                        ; preds = %invoke.cont25, %lpad23, %lpad2
  call void @llvm.coro.end(ptr null, i1 true, token none)
  %43 = call i1 @llvm.coro.is_in_ramp()
  br i1 %43, label %cleanup.cont32, label %eh.resume

cleanup.cont32:                                   ; preds = %ehcleanup
  br label %ehcleanup34

ehcleanup34:                                      ; preds = %cleanup.cont32, %lpad
  call void @llvm.lifetime.end.p0(ptr %__promise) #2
  call void @llvm.lifetime.end.p0(ptr %n1) #2
  %44 = call ptr @llvm.coro.free(token %0, ptr %4)
  %45 = icmp ne ptr %44, null
  br i1 %45, label %coro.free41, label %after.coro.free42

coro.free41:                                      ; preds = %ehcleanup34
  %46 = call i64 @llvm.coro.size.i64()
  call void @_ZdlPvm(ptr noundef %44, i64 noundef %46) #2
  br label %after.coro.free42

after.coro.free42:                                ; preds = %ehcleanup34, %coro.free41
  br label %eh.resume

eh.resume:                                        ; preds = %after.coro.free42, %ehcleanup
  %exn43 = load ptr, ptr %exn.slot, align 8
  %sel = load i32, ptr %ehselector.slot, align 4
  %lpad.val = insertvalue { ptr, i32 } poison, ptr %exn43, 0
  %lpad.val44 = insertvalue { ptr, i32 } %lpad.val, i32 %sel, 1
  resume { ptr, i32 } %lpad.val44

terminate.lpad:                                   ; preds = %lpad21
  %47 = landingpad { ptr, i32 }
          catch ptr null
  %48 = extractvalue { ptr, i32 } %47, 0
  call void @__clang_call_terminate(ptr %48) #17
  unreachable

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

; Function Attrs: mustprogress noinline optnone uwtable
define linkonce_odr dso_local void @_ZN9Generator12promise_type17get_return_objectEv(ptr dead_on_unwind noalias writable sret(%struct.Generator) align 8 %agg.result, ptr noundef nonnull align 8 dereferenceable(8) %this) #6 comdat align 2 {
entry:
  %result.ptr = alloca ptr, align 8
  %this.addr = alloca ptr, align 8
  store ptr %agg.result, ptr %result.ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  %h = getelementptr inbounds nuw %struct.Generator, ptr %agg.result, i32 0, i32 0
  %call = call ptr @_ZNSt7__n486116coroutine_handleIN9Generator12promise_typeEE12from_promiseERS2_(ptr noundef nonnull align 8 dereferenceable(8) %this1)
  %coerce.dive = getelementptr inbounds nuw %"struct.std::__n4861::coroutine_handle", ptr %h, i32 0, i32 0
  store ptr %call, ptr %coerce.dive, align 8
  ret void
}

declare i32 @__gxx_personality_v0(...)

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN9Generator12promise_type15initial_suspendEv(ptr noundef nonnull align 8 dereferenceable(8) %this) #7 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  ret void
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local noundef zeroext i1 @_ZNKSt7__n486114suspend_always11await_readyEv(ptr noundef nonnull align 1 dereferenceable(1) %this) #7 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  ret i1 false
}

; Function Attrs: nomerge nounwind
declare token @llvm.coro.save(ptr) #8

; Function Attrs: alwaysinline mustprogress
define internal void @_Z3fibi.__await_suspend_wrapper__init(ptr noundef nonnull %0, ptr noundef %1) #9 {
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
define linkonce_odr dso_local void @_ZNKSt7__n486114suspend_always13await_suspendENS_16coroutine_handleIvEE(ptr noundef nonnull align 1 dereferenceable(1) %this, ptr %.coerce) #7 comdat align 2 {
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
define linkonce_odr dso_local ptr @_ZNSt7__n486116coroutine_handleIN9Generator12promise_typeEE12from_addressEPv(ptr noundef %__a) #7 comdat align 2 {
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
define linkonce_odr dso_local ptr @_ZNKSt7__n486116coroutine_handleIN9Generator12promise_typeEEcvNS0_IvEEEv(ptr noundef nonnull align 8 dereferenceable(8) %this) #7 comdat align 2 {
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
define linkonce_odr dso_local void @_ZNKSt7__n486114suspend_always12await_resumeEv(ptr noundef nonnull align 1 dereferenceable(1) %this) #7 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #5

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN9Generator12promise_type11yield_valueEy(ptr noundef nonnull align 8 dereferenceable(8) %this, i64 noundef %v) #7 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  %v.addr = alloca i64, align 8
  store ptr %this, ptr %this.addr, align 8
  store i64 %v, ptr %v.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  %0 = load i64, ptr %v.addr, align 8
  %value = getelementptr inbounds nuw %"struct.Generator::promise_type", ptr %this1, i32 0, i32 0
  store i64 %0, ptr %value, align 8
  ret void
}

; Function Attrs: alwaysinline mustprogress
define internal void @_Z3fibi.__await_suspend_wrapper__yield(ptr noundef nonnull %0, ptr noundef %1) #9 {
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
define linkonce_odr dso_local void @_ZN9Generator12promise_type11return_voidEv(ptr noundef nonnull align 8 dereferenceable(8) %this) #7 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  ret void
}

declare ptr @__cxa_begin_catch(ptr)

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN9Generator12promise_type19unhandled_exceptionEv(ptr noundef nonnull align 8 dereferenceable(8) %this) #7 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  ret void
}

declare void @__cxa_end_catch()

; Function Attrs: noinline noreturn nounwind uwtable
define linkonce_odr hidden void @__clang_call_terminate(ptr noundef %0) #10 comdat {
  %2 = call ptr @__cxa_begin_catch(ptr %0) #2
  call void @_ZSt9terminatev() #17
  unreachable
}

declare void @_ZSt9terminatev()

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN9Generator12promise_type13final_suspendEv(ptr noundef nonnull align 8 dereferenceable(8) %this) #7 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  ret void
}

; Function Attrs: alwaysinline mustprogress
define internal void @_Z3fibi.__await_suspend_wrapper__final(ptr noundef nonnull %0, ptr noundef %1) #9 {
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

; Function Attrs: nounwind
declare void @llvm.coro.end(ptr, i1, token) #2

; Function Attrs: nounwind memory(none)
declare i1 @llvm.coro.is_in_ramp() #4

; Function Attrs: nobuiltin nounwind
declare void @_ZdlPvm(ptr noundef, i64 noundef) #11

; Function Attrs: nounwind memory(argmem: read)
declare ptr @llvm.coro.free(token, ptr readonly captures(none)) #12

; Function Attrs: mustprogress noinline norecurse optnone uwtable
define dso_local noundef i32 @main() #13 personality ptr @__gxx_personality_v0 {
entry:
  %retval = alloca i32, align 4
  %g = alloca %struct.Generator, align 8
  %exn.slot = alloca ptr, align 8
  %ehselector.slot = alloca i32, align 4
  store i32 0, ptr %retval, align 4
  call void @_Z3fibi(ptr dead_on_unwind writable sret(%struct.Generator) align 8 %g, i32 noundef 60)
  br label %while.cond

while.cond:                                       ; preds = %invoke.cont3, %entry
  %call = invoke noundef zeroext i1 @_ZN9Generator4nextEv(ptr noundef nonnull align 8 dereferenceable(8) %g)
          to label %invoke.cont unwind label %lpad

invoke.cont:                                      ; preds = %while.cond
  br i1 %call, label %while.body, label %while.end

while.body:                                       ; preds = %invoke.cont
  %h = getelementptr inbounds nuw %struct.Generator, ptr %g, i32 0, i32 0
  %call2 = invoke noundef nonnull align 8 dereferenceable(8) ptr @_ZNKSt7__n486116coroutine_handleIN9Generator12promise_typeEE7promiseEv(ptr noundef nonnull align 8 dereferenceable(8) %h)
          to label %invoke.cont1 unwind label %lpad

invoke.cont1:                                     ; preds = %while.body
  %value = getelementptr inbounds nuw %"struct.Generator::promise_type", ptr %call2, i32 0, i32 0
  %0 = load i64, ptr %value, align 8
  %call4 = invoke i32 (ptr, ...) @printf(ptr noundef @.str, i64 noundef %0)
          to label %invoke.cont3 unwind label %lpad

invoke.cont3:                                     ; preds = %invoke.cont1
  br label %while.cond, !llvm.loop !9

lpad:                                             ; preds = %invoke.cont1, %while.body, %while.cond
  %1 = landingpad { ptr, i32 }
          cleanup
  %2 = extractvalue { ptr, i32 } %1, 0
  store ptr %2, ptr %exn.slot, align 8
  %3 = extractvalue { ptr, i32 } %1, 1
  store i32 %3, ptr %ehselector.slot, align 4
  call void @_ZN9GeneratorD2Ev(ptr noundef nonnull align 8 dereferenceable(8) %g) #2
  br label %eh.resume

while.end:                                        ; preds = %invoke.cont
  call void @_ZN9GeneratorD2Ev(ptr noundef nonnull align 8 dereferenceable(8) %g) #2
  %4 = load i32, ptr %retval, align 4
  ret i32 %4

eh.resume:                                        ; preds = %lpad
  %exn = load ptr, ptr %exn.slot, align 8
  %sel = load i32, ptr %ehselector.slot, align 4
  %lpad.val = insertvalue { ptr, i32 } poison, ptr %exn, 0
  %lpad.val5 = insertvalue { ptr, i32 } %lpad.val, i32 %sel, 1
  resume { ptr, i32 } %lpad.val5
}

; Function Attrs: mustprogress noinline optnone uwtable
define linkonce_odr dso_local noundef zeroext i1 @_ZN9Generator4nextEv(ptr noundef nonnull align 8 dereferenceable(8) %this) #6 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  %h = getelementptr inbounds nuw %struct.Generator, ptr %this1, i32 0, i32 0
  call void @_ZNKSt7__n486116coroutine_handleIN9Generator12promise_typeEE6resumeEv(ptr noundef nonnull align 8 dereferenceable(8) %h)
  %h2 = getelementptr inbounds nuw %struct.Generator, ptr %this1, i32 0, i32 0
  %call = call noundef zeroext i1 @_ZNKSt7__n486116coroutine_handleIN9Generator12promise_typeEE4doneEv(ptr noundef nonnull align 8 dereferenceable(8) %h2) #2
  %lnot = xor i1 %call, true
  ret i1 %lnot
}

declare i32 @printf(ptr noundef, ...) #14

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local noundef nonnull align 8 dereferenceable(8) ptr @_ZNKSt7__n486116coroutine_handleIN9Generator12promise_typeEE7promiseEv(ptr noundef nonnull align 8 dereferenceable(8) %this) #7 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  %__t = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  %_M_fr_ptr = getelementptr inbounds nuw %"struct.std::__n4861::coroutine_handle", ptr %this1, i32 0, i32 0
  %0 = load ptr, ptr %_M_fr_ptr, align 8
  %1 = call ptr @llvm.coro.promise(ptr %0, i32 8, i1 false)
  store ptr %1, ptr %__t, align 8
  %2 = load ptr, ptr %__t, align 8
  ret ptr %2
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZN9GeneratorD2Ev(ptr noundef nonnull align 8 dereferenceable(8) %this) unnamed_addr #7 comdat align 2 personality ptr @__gxx_personality_v0 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  %h = getelementptr inbounds nuw %struct.Generator, ptr %this1, i32 0, i32 0
  invoke void @_ZNKSt7__n486116coroutine_handleIN9Generator12promise_typeEE7destroyEv(ptr noundef nonnull align 8 dereferenceable(8) %h)
          to label %invoke.cont unwind label %terminate.lpad

invoke.cont:                                      ; preds = %entry
  ret void

terminate.lpad:                                   ; preds = %entry
  %0 = landingpad { ptr, i32 }
          catch ptr null
  %1 = extractvalue { ptr, i32 } %0, 0
  call void @__clang_call_terminate(ptr %1) #17
  unreachable
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local ptr @_ZNSt7__n486116coroutine_handleIN9Generator12promise_typeEE12from_promiseERS2_(ptr noundef nonnull align 8 dereferenceable(8) %__p) #7 comdat align 2 {
entry:
  %retval = alloca %"struct.std::__n4861::coroutine_handle", align 8
  %__p.addr = alloca ptr, align 8
  store ptr %__p, ptr %__p.addr, align 8
  call void @_ZNSt7__n486116coroutine_handleIN9Generator12promise_typeEEC2Ev(ptr noundef nonnull align 8 dereferenceable(8) %retval) #2
  %0 = load ptr, ptr %__p.addr, align 8, !nonnull !6, !align !10
  %1 = call ptr @llvm.coro.promise(ptr %0, i32 8, i1 true)
  %_M_fr_ptr = getelementptr inbounds nuw %"struct.std::__n4861::coroutine_handle", ptr %retval, i32 0, i32 0
  store ptr %1, ptr %_M_fr_ptr, align 8
  %coerce.dive = getelementptr inbounds nuw %"struct.std::__n4861::coroutine_handle", ptr %retval, i32 0, i32 0
  %2 = load ptr, ptr %coerce.dive, align 8
  ret ptr %2
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZNSt7__n486116coroutine_handleIN9Generator12promise_typeEEC2Ev(ptr noundef nonnull align 8 dereferenceable(8) %this) unnamed_addr #7 comdat align 2 {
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
define linkonce_odr dso_local ptr @_ZNSt7__n486116coroutine_handleIvE12from_addressEPv(ptr noundef %__a) #7 comdat align 2 {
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
define linkonce_odr dso_local noundef ptr @_ZNKSt7__n486116coroutine_handleIN9Generator12promise_typeEE7addressEv(ptr noundef nonnull align 8 dereferenceable(8) %this) #7 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  %_M_fr_ptr = getelementptr inbounds nuw %"struct.std::__n4861::coroutine_handle", ptr %this1, i32 0, i32 0
  %0 = load ptr, ptr %_M_fr_ptr, align 8
  ret ptr %0
}

; Function Attrs: mustprogress noinline nounwind optnone uwtable
define linkonce_odr dso_local void @_ZNSt7__n486116coroutine_handleIvEC2Ev(ptr noundef nonnull align 8 dereferenceable(8) %this) unnamed_addr #7 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  %_M_fr_ptr = getelementptr inbounds nuw %"struct.std::__n4861::coroutine_handle.0", ptr %this1, i32 0, i32 0
  store ptr null, ptr %_M_fr_ptr, align 8
  ret void
}

; Function Attrs: mustprogress noinline optnone uwtable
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
define linkonce_odr dso_local noundef zeroext i1 @_ZNKSt7__n486116coroutine_handleIN9Generator12promise_typeEE4doneEv(ptr noundef nonnull align 8 dereferenceable(8) %this) #7 comdat align 2 {
entry:
  %this.addr = alloca ptr, align 8
  store ptr %this, ptr %this.addr, align 8
  %this1 = load ptr, ptr %this.addr, align 8
  %_M_fr_ptr = getelementptr inbounds nuw %"struct.std::__n4861::coroutine_handle", ptr %this1, i32 0, i32 0
  %0 = load ptr, ptr %_M_fr_ptr, align 8
  %1 = call i1 @llvm.coro.done(ptr %0)
  ret i1 %1
}

declare void @llvm.coro.resume(ptr)

; Function Attrs: nounwind memory(argmem: readwrite)
declare i1 @llvm.coro.done(ptr readonly captures(none)) #15

; Function Attrs: mustprogress noinline optnone uwtable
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

declare void @llvm.coro.destroy(ptr)

attributes #0 = { mustprogress noinline optnone presplitcoroutine uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: read) }
attributes #2 = { nounwind }
attributes #3 = { nobuiltin allocsize(0) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nounwind memory(none) }
attributes #5 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #6 = { mustprogress noinline optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #7 = { mustprogress noinline nounwind optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #8 = { nomerge nounwind }
attributes #9 = { alwaysinline mustprogress "min-legal-vector-width"="0" "sample-profile-suffix-elision-policy"="selected" }
attributes #10 = { noinline noreturn nounwind uwtable "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #11 = { nobuiltin nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #12 = { nounwind memory(argmem: read) }
attributes #13 = { mustprogress noinline norecurse optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #14 = { "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #15 = { nounwind memory(argmem: readwrite) }
attributes #16 = { allocsize(0) }
attributes #17 = { noreturn nounwind }

!llvm.module.flags = !{!0, !1, !2, !3, !4}
!llvm.ident = !{!5}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
!4 = !{i32 7, !"frame-pointer", i32 2}
!5 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!6 = !{}
!7 = distinct !{!7, !8}
!8 = !{!"llvm.loop.mustprogress"}
!9 = distinct !{!9, !8}
!10 = !{i64 8}
