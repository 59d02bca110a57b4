$group = comdat any
; expected-error @below {{defined twice}}
$group = comdat largest
; expected-error @below {{a selection kind}}
$odd = comdat smallest

; expected-error @below {{both `internal` and `hidden`}}
@unseen = internal hidden global i32 0
; expected-error @below {{both `dllimport` and `dso_local`}}
@import = external dso_local dllimport global i32
; expected-error @below {{cannot be `dllimport`}}
@defined = dllimport global i32 0
; expected-error @below {{`dso_local` cannot stand here}}
@disordered = hidden dso_local global i32 0
; expected-error @below {{a model such as}}
@model = thread_local(quick) global i32 0
; expected-error @below {{whose value is zero}}
@one = common global { i8, i8 } { i8 0, i8 1 }
; expected-error @below {{both `common` and `comdat`}}
@grouped = common global i32 0, comdat($group)
; expected-error @below {{nothing to put in a comdat}}
@declared = external global i32, comdat($group)
; expected-error @below {{the comdat `$lost` is undefined}}
@lost = global i32 0, comdat
; expected-error @below {{must be an array}}
@joined = appending global i32 0
; expected-error @below {{no global can hold it}}
@scalable = external global [2 x <vscale x 2 x i8>]

; expected-error @below {{must hold `{ i32, ptr, ptr }`}}
@llvm.global_ctors = appending global [0 x { i32, ptr }] zeroinitializer
; expected-error @below {{must be `appending`}}
@llvm.global_dtors = global [0 x { i32, ptr, ptr }] zeroinitializer
; expected-error @below {{the addresses of globals}}
@llvm.used = appending global [2 x ptr] [ptr @unseen, ptr null]
; expected-error @below {{has no address}}
@list = global ptr @llvm.used

@weak = weak alias i32, ptr @unseen
; expected-error @below {{a weak alias}}
@through_weak = alias i32, ptr @weak
; expected-error @below {{exactly if its target is}}
@copy = available_externally alias i32, ptr @unseen
; expected-error @below {{needs a resolver}}
@chosen = ifunc void (), ptr @unseen

; expected-error @below {{would need a personality}}
declare void @handles() personality ptr @handles
