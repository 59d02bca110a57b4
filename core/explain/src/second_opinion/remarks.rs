//! The remarks of LLVM's coroutine passes, as Clang prints them:
//!
//! ```text
//! a.cpp:17:1: remark: Split '_Z5counti' (frame_size=32, align=8) [-Rpass=coro-split]
//! a.cpp:17:18: remark: '_Z5counti' elided in 'main' (frame_size=32, align=8) [-Rpass=coro-elide]
//! ```

use rustc_hash::FxHashMap;

/// Both maps are by the coroutine's name in the IR.
#[derive(Default)]
pub struct Remarks<'a> {
    /// The size and the alignment.
    pub frames: FxHashMap<&'a str, (u64, u64)>,
    /// The functions in which a call of it was elided. A clone such as `f.resume` counts as `f`.
    pub holders: FxHashMap<&'a str, Vec<&'a str>>,
}

impl<'a> Remarks<'a> {
    pub fn read(messages: &'a str) -> Remarks<'a> {
        let mut remarks = Remarks::default();
        for (_, remark) in messages.lines().filter_map(|line| line.rsplit_once("remark: ")) {
            let mut parts = remark.split('\'');
            match [(); 4].map(|()| parts.next().unwrap_or_default()) {
                ["Split ", coroutine, figures, _] => {
                    let frame = number_behind("frame_size=", figures).zip(number_behind("align=", figures));
                    remarks.frames.extend(frame.map(|frame| (coroutine, frame)));
                }
                ["", coroutine, " elided in ", holder] => {
                    remarks.holders.entry(original(coroutine)).or_default().push(original(holder));
                }
                _ => {}
            }
        }
        remarks
    }
}

/// The function that LLVM made this one of.
pub fn original(name: &str) -> &str {
    name.split_once('.').map_or(name, |(original, _)| original)
}

fn number_behind(label: &str, text: &str) -> Option<u64> {
    text.split_once(label)?.1.split([',', ')']).next()?.parse().ok()
}
