//! Where C++ requires a `co_return` although the IR does not.
//!
//! To flow off the end of a coroutine is undefined unless its promise has a `return_void`. Clang's IR simply goes on
//! to the final suspend. But Clang calls `return_void` on that path if there is one. So a coroutine has flowed off its
//! end if it calls `final_suspend` without having called `return_value`, `return_void` or `unhandled_exception`.

use super::Decoder;
use crate::code::{CoroStep, Step};
use coroscope_ir::{InstData, Origin};

impl Decoder<'_> {
    /// Adds the step that comes before a coroutine's call of one of those four functions.
    pub(super) fn note_return(&mut self, data: &InstData) {
        let callee = data.callee().filter(|_| self.landmarks.is_some()).and_then(|it| self.module.function_at(it));
        let Some(name) = callee.map(|callee| callee.name()) else { return };
        let info = &self.module.debug_info;
        let bare_name = info.subprograms.get(name).and_then(|&scope| info.bare_name(scope));
        // The mangled name serves here, as a function without debug information must not be overlooked.
        if ["return_value", "return_void", "unhandled_exception"].iter().any(|part| name.contains(part)) {
            self.emit(Step::Coroutine(CoroStep::Returns));
        } else if bare_name == Some("final_suspend") && self.is_at_final_suspend(data.origin) {
            self.emit(Step::Coroutine(CoroStep::Finishes));
        }
    }

    /// The body may call a `final_suspend` too, but Clang puts its own call where the final suspend is.
    fn is_at_final_suspend(&self, call: Origin) -> bool {
        let place = |origin: Origin| {
            let location = &self.module.debug_info.locations[self.module.origins[origin].location?];
            Some((location.line, location.column))
        };
        self.function.instructions().any(|(_, data)| data.is_final_suspend() && place(data.origin) == place(call))
    }
}
