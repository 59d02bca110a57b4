//! Why a variable has no slot of its own, as a phrase.

use super::*;

impl Words<'_> {
    /// Why a variable has no slot of its own, as a phrase that can follow its name and a colon.
    pub fn left_out(&self, claim: &Claim) -> Note {
        let slot_name = |&index: &usize| format!("`{}`", self.names.slots[index].name);
        let text = match (&claim.need, &claim.place) {
            (Need::NeverRead, _) => "never read".into(),
            (Need::Folded, _) => "a constant, whose value the compiler puts where it is used".into(),
            (_, Place::Unslotted(Fate::OnStack(why))) if let Some(words) = self.forced_out(*why) => words.into(),
            (Need::ScopeEnds { end, suspend }, _) => {
                let scope = if self.coroutine.is_ir() { "lifetime" } else { "scope" };
                let is_in_loop = self.line(*suspend).is_some_and(|line| Some(line) < self.line(*end));
                let back = if is_in_loop { "the loop comes back to " } else { "" };
                format!("its {scope} ends{}, before {back}{}", self.at(*end), self.suspend(suspend.origin))
            }
            (Need::NotNeeded, _) => "not needed after a suspend".into(),
            (_, Place::Slot(index) | Place::SameAs(index)) => {
                format!("the same value as {}, whose slot serves both", slot_name(index))
            }
            (_, Place::PartlySameAs(index)) => {
                format!("taken apart by the optimiser, and one part has the same value as {}", slot_name(index))
            }
            (need, Place::Unslotted(fate)) => match (fate, need) {
                (Fate::Constant(_), _) if self.is_object(claim) => {
                    "the optimiser knows what it holds, so it needs no slot".into()
                }
                (Fate::Constant(value), _) => {
                    format!("a constant{}, which needs no slot", self.constant(claim, *value))
                }
                (Fate::Constants, _) => "set only to constants, which the optimiser puts where they are used".into(),
                (Fate::ComputedAgain { from }, _) => {
                    let inputs: Vec<String> = from.iter().map(slot_name).collect();
                    let from = if from.is_empty() { String::new() } else { format!(" from {}", inputs.join(" and ")) };
                    format!("computed again{from} after {}", self.suspend_of(need))
                }
                (Fate::Untraced, _) => "may be in one of the slots: the coroutine is too large to follow it".into(),
                (Fate::Address, _) => "an address, which is worked out again after a suspend".into(),
                (_, Need::Used { suspend, .. } | Need::Escapes { suspend, .. }) if !self.is_real(*suspend) => {
                    format!("the coroutine never really stops at {}", self.suspend(suspend.origin))
                }
                (Fate::OnStack(_), Need::Escapes { .. } | Need::Compiled(_)) => "not needed after a suspend".into(),
                (_, Need::Used { suspend, used, .. }) if matches!(used.action, Action::Destructor(_)) => format!(
                    "optimised away: its destructor, which runs after {}, needs none of its bytes",
                    self.suspend(suspend.origin)
                ),
                (_, Need::Used { suspend, used, .. }) => format!(
                    "optimised away: its use{}, after {}, no longer needs it",
                    self.at(*used),
                    self.suspend(suspend.origin)
                ),
                (_, Need::Compiled(_)) => "the compiled code has no use for it".into(),
                _ => "optimised away".into(),
            },
        };
        let declared = self.variable(claim).and_then(|it| variable_line(self.coroutine.source, it));
        self.note(text, declared, self.lines(claim).into_iter())
    }

    /// Why a local must stay on the stack, whatever is done with it.
    fn forced_out(&self, why: OnStack) -> Option<&'static str> {
        match why {
            OnStack::NoSuspendBeforeLastUse => None,
            OnStack::MarkedOutside if self.coroutine.is_ir() => Some("marked `!coro.outside.frame`"),
            OnStack::MarkedOutside => None,
            OnStack::UsedAfterEnd => Some("only the ramp uses it, when the frame may be gone"),
            OnStack::SwiftError => Some("a `swifterror` slot stands for a register"),
        }
    }

    /// The value in brackets, if it is a whole number.
    fn constant(&self, claim: &Claim, value: Value) -> String {
        use coroscope_ir::debug_info::Encoding::{Boolean, Signed};
        let info = &*self.coroutine.source.module.debug_info;
        match (self.data(claim).map(|data| info.kind_of(data.ty)), value.as_int()) {
            (Some(TypeKind::Basic(Boolean)), Some(number)) => format!(" ({})", number != 0),
            (Some(TypeKind::Basic(Signed)), Some(number)) | (Some(TypeKind::Basic(_)), Some(number @ 0..)) => {
                format!(" ({number})")
            }
            _ => String::new(),
        }
    }

    fn suspend_of(&self, need: &Need) -> String {
        if let Need::Used { suspend, .. } = need { self.suspend(suspend.origin) } else { "a suspend".into() }
    }

    fn is_real(&self, suspend: Site) -> bool {
        self.coroutine.real_suspends.contains(&suspend.origin)
    }
}
