//! A call and its callee are compiled apart, so each must say for itself how the values travel, and both the same.

use crate::code::CallShape;
use crate::contract::{Passed, Passing};
use crate::machine::Machine;
use crate::stop::Stop;
use coroscope_ir::diag::Code;
use coroscope_ir::{AttrValue, Convention};

impl Passing {
    /// Whether a call of this shape that passes its values so may call a function that `expects` them so.
    #[inline]
    pub fn suits(&self, expected: &Passing, shape: CallShape) -> bool {
        // LLVM resumes every frame with `fastcc`, also one that is made by hand, and C calls resume functions too.
        let is_resume = || {
            let conventions = [self.convention, expected.convention];
            shape.is_callback() && conventions.iter().all(|it| matches!(it, Convention::Ccc | Convention::FastCc))
        };
        (self.convention == expected.convention || is_resume()) && self.attributes == expected.attributes
    }
}

impl Machine {
    /// For a call that does not suit its callee.
    #[cold]
    pub(in crate::machine) fn disagreement(&self, callee: &str, given: &Passing, expected: &Passing) -> Stop {
        let callee = self.function_words(callee);
        let lacking = |ours: &Passing, theirs: &Passing| {
            let mut agreed = theirs.attributes.iter().peekable();
            ours.attributes
                .iter()
                .find(|passed| {
                    while agreed.next_if(|it| it.index < passed.index).is_some() {}
                    !agreed.clone().take_while(|it| it.index == passed.index).any(|it| it == *passed)
                })
                .cloned()
        };
        let (wanted, extra) = (lacking(expected, given), lacking(given, expected));
        let Some(passed) = wanted.as_ref().or(extra.as_ref()) else {
            let (given, wanted) = (given.convention, expected.convention);
            let message = format!("this call has the calling convention `{given}`, but {callee} has `{wanted}`");
            return Stop::undefined(Code::BrokenAttribute, message)
                .label(expected.party, "its convention is here")
                .help(
                    "The callee may look for its arguments in other registers, so an optimiser may replace the call by \
                 `unreachable`. Give both the same convention.",
                );
        };
        let words = |side: &Option<Passed>| match side.as_ref().filter(|it| it.index == passed.index) {
            Some(Passed { attribute, .. }) if let AttrValue::Type(ty) = attribute.value => {
                format!("as `{attribute}({})`", coroscope_llvm::type_name(&self.program.module, ty))
            }
            Some(Passed { attribute, .. }) => format!("as `{attribute}`"),
            None => format!("without `{}`", passed.attribute),
        };
        let (ours, theirs) = (words(&extra), words(&wanted));
        let message = match passed.index {
            Some(index) => format!("this call passes argument {} {ours}, but {callee} takes it {theirs}", index + 1),
            None => format!("this call takes the result {ours}, but {callee} gives it {theirs}"),
        };
        let stop = Stop::broken(&passed.attribute, message);
        if wanted.is_some() { stop.declared_by(expected.party) } else { stop.label(expected.party, "but not here") }
    }
}
