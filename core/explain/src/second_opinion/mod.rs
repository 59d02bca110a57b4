//! What the user's own Clang makes of each frame and each call, to stand beside what coroscope makes of them.
//!
//! ```text
//! Clang differs: at -O2 its frame has 288 bytes, and coroscope's has 432.
//! Clang differs: at -O2 it does not elide this frame, which stays on the heap.
//! ```
//!
//! The caller runs Clang a second time, with its optimiser, `-gline-tables-only` and `-Rpass=coro-`. A remark gives a
//! frame's size, or says that a frame was elided in some function. It does not say at which call, and a refusal may be
//! overruled later. So refusals are not read at all: the calls that still allocate are looked for in Clang's IR.
//!
//! | File | Job |
//! |---|---|
//! | `remarks` | Reads the remarks |
//! | `allocations` | Finds the calls that allocate in Clang's IR |
//! | `elision` | Weighs both for one call |

mod allocations;
mod elision;
mod remarks;

use crate::calls::{Allocates, Call, verdicts::Verdicts};
use coroscope_driver::Compilation;
use coroscope_driver::cpp::Translation;
use coroscope_ir::frame::Frame;
use elision::{Evidence, Finding};
use remarks::Remarks;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Opinion {
    /// As Clang's flag, such as `-O2`.
    pub level: String,
    pub frames: Vec<FrameOpinion>,
    /// In the order of [`crate::calls::of`]. There is none where coroscope cannot tell what is called.
    pub calls: Vec<Option<CallOpinion>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FrameOpinion {
    /// The coroutine's name in the IR.
    pub function: String,
    /// Clang has no frame for a coroutine that it removes before the split.
    pub size: Option<u64>,
    pub align: Option<u64>,
    /// The bytes that Clang's program asks of `operator new`, if that is known. They may be fewer than `size`.
    pub allocated: Option<u64>,
    pub differs: bool,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CallOpinion {
    pub elided: Elided,
    /// Whether Clang is known to do otherwise than coroscope.
    pub differs: bool,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Elided {
    Yes,
    No,
    /// In some copies of the call, and not in others.
    Sometimes,
    Unknown,
}

impl Opinion {
    /// `clang` is what Clang gave at this `level`. The opinion is empty if either compiler failed.
    pub fn of(compilation: &Compilation, clang: &Translation, level: &str) -> Opinion {
        let mut opinion = Opinion { level: level.into(), ..Opinion::default() };
        if let (Some(lowering), Some(ours), Some(ir)) = (compilation.lowered(), Verdicts::of(compilation), &clang.ir) {
            let remarks = Remarks::read(&clang.messages);
            let evidence = Evidence::new(ours.input, &ours.sites, &remarks, ir);
            opinion.frames = lowering
                .frames()
                .map(|(_, it)| of_frame(it, &remarks, evidence.request(&it.function), level))
                .collect();
            let calls = ours.sites.iter().zip(&ours.calls);
            let finding = |site, call: &Call| match evidence.weigh(site) {
                // If coroscope has removed the call, Clang may well have too.
                Finding::NotElided if call.allocates == Allocates::No && ours.homes(site).is_empty() => Finding::Silent,
                finding => finding,
            };
            opinion.calls = calls.map(|(site, call)| of_call(call, finding(site, call), level)).collect();
        }
        opinion
    }

    pub fn frame(&self, function: &str) -> Option<&FrameOpinion> {
        self.frames.iter().find(|frame| frame.function == function)
    }
}

fn of_frame(ours: &Frame, remarks: &Remarks, allocated: Option<u64>, level: &str) -> FrameOpinion {
    let theirs = remarks.frames.get(&*ours.function).copied();
    let mut text = match theirs {
        None => format!("Clang reports no frame for this coroutine at {level}."),
        Some((size, align)) if align != ours.align => format!(
            "Clang differs: at {level} its frame has {size} bytes aligned to {align}, and coroscope's has {} aligned to {}.",
            ours.size, ours.align
        ),
        Some((size, _)) if size != ours.size => {
            format!("Clang differs: at {level} its frame has {size} bytes, and coroscope's has {}.", ours.size)
        }
        Some((size, _)) => format!("Clang agrees: at {level} its frame has {size} bytes too."),
    };
    let (differs, (size, align)) = (theirs.is_some_and(|it| it != (ours.size, ours.align)), theirs.unzip());
    if let Some(bytes) = allocated.filter(|_| allocated != size) {
        text += &format!(" Clang's program asks `operator new` for only {bytes}, without the padding at the end.");
    }
    FrameOpinion { function: ours.function.to_string(), size, align, allocated, differs, text }
}

fn of_call(ours: &Call, finding: Finding, level: &str) -> Option<CallOpinion> {
    use Allocates::{No, Sometimes, Yes};
    // What Clang does, and those of our verdicts which that contradicts.
    let (elided, contradicted, what): (_, &[Allocates], _) = match finding {
        _ if ours.allocates == Allocates::Unknown => return None,
        Finding::Elided => (Elided::Yes, &[Yes, Sometimes], "does not allocate this frame"),
        Finding::OnHeap => (Elided::No, &[No, Sometimes], "does not elide this frame, which stays on the heap"),
        Finding::NotElided => (Elided::No, &[No, Sometimes], "does not elide this frame"),
        Finding::Both => (Elided::Sometimes, &[Yes, No], "elides this frame in only some copies of the call"),
        Finding::SomeOnHeap => {
            (Elided::Unknown, &[No], "leaves this frame on the heap in at least one copy of the call")
        }
        Finding::Ambiguous => (Elided::Unknown, &[], "elides a call of this coroutine, but does not say which"),
        Finding::Silent => {
            (Elided::Unknown, &[], "reports no elision here, and may have removed the call or its allocation")
        }
    };
    let differs = contradicted.contains(&ours.allocates);
    let text = match (differs, elided) {
        (true, _) => format!("Clang differs: at {level} it {what}."),
        (false, Elided::Unknown) => format!("Clang at {level} {what}."),
        (false, _) => format!("Clang agrees: at {level} it {what}."),
    };
    Some(CallOpinion { elided, differs, text })
}
