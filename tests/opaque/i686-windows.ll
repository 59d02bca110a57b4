target datalayout = "e-m:x-p:32:32-i64:64-i128:128-f80:32-n8:16:32-a:0:32-S32"
target triple = "i686-pc-windows-msvc"

; kept: define dllexport x86_thiscallcc void @member(
define dllexport x86_thiscallcc void @member(ptr %this) {
  %saved = call ptr @llvm.stacksave.p0()
  ; kept: alloca inalloca <{ i32 }>
  %arguments = alloca inalloca <{ i32 }>, align 4
  store i32 1, ptr %arguments
  call x86_stdcallcc void @takes(ptr inalloca(<{ i32 }>) %arguments)
  call void @llvm.stackrestore.p0(ptr %saved)
  ret void
}

declare dllimport x86_stdcallcc void @takes(ptr inalloca(<{ i32 }>))

; kept: !{!"/DEFAULTLIB:libcpmt.lib"}
!llvm.linker.options = !{!0}
!0 = !{!"/DEFAULTLIB:libcpmt.lib"}
