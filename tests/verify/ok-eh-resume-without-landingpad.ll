; A function with a personality may resume although it has no landingpad at all.

define void @rethrow({ ptr, i32 } %saved) personality ptr @__gxx_personality_v0 {
  ; expected-warning @below {{no landingpad}}
  resume { ptr, i32 } %saved
}

declare i32 @__gxx_personality_v0(...)
