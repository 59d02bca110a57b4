//! What calls, frames, blocks and ghosts are called, and the words for how they stand.

use super::{BoxKind, MemoryBox};
use crate::source::SourceMap;
use crate::{frame, names};
use coroscope_driver::Language;
use coroscope_interp::debug::{Death, FrameHome, LiveFrame, Pointee, Recording, Region, StackEntry, Standing};
use coroscope_interp::post_mortem::thread_name;
use coroscope_ir::Symbol;
use coroscope_ir::debug_info::{Implicit, SuspendKind, Variable};
use coroscope_ir::diag::count;
use coroscope_llvm as llvm;

/// A recording at some moment, and the source that it is told in.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub recording: &'a Recording,
    pub source: SourceMap<'a>,
    pub language: Language,
    pub moment: usize,
}

impl MemoryBox {
    pub(super) fn new(kind: BoxKind, title: String) -> MemoryBox {
        let (state, place, line, is_running, inside, fields, more_fields) = Default::default();
        MemoryBox { kind, title, state, place, line, is_running, inside, fields, more_fields }
    }
}

impl Scene<'_> {
    /// Whether the user wrote a function, and not the library or the compiler.
    pub fn is_users(self, function: Symbol) -> bool {
        let (name, info) = (self.recording.module().symbol_name(function), &self.source.module.debug_info);
        let is_in_library = info.subprograms.get(name).is_some_and(|&scope| info.is_in_library(scope));
        let is_glue =
            name.contains("__await_suspend_wrapper") || self.language == Language::Mlir && **name == *"__resume";
        // Such as `__gthread_mutex_lock`, which is in no namespace.
        let module = self.recording.module();
        let is_internal = self.language == Language::Cpp
            && self.function(function).starts_with("__")
            && module.global(function).is_some_and(|it| !module.is_own(it.header().origin));
        !is_in_library && !is_internal && !names::is_from_library(name) && !is_glue
    }

    /// Whether a block that is no frame is one of MLIR's tokens, values or groups, whose bytes are the runtime's own.
    pub fn is_async_object(self, pointee: &Pointee) -> bool {
        let maker = || self.source.file.text().get(self.source.module.span(pointee.block.born).range());
        self.language == Language::Mlir && maker().is_some_and(|text| text.contains("async."))
    }

    /// Gives a box the state `what`, and then the line, if there is one.
    fn stating(self, drawn: MemoryBox, what: &str, joint: &str, line: Option<u32>) -> MemoryBox {
        let state = line.map_or(what.into(), |line| format!("{what}{joint}{}", self.source.words(line)));
        MemoryBox { state, line, ..drawn }
    }

    pub fn lane(self, lane: usize) -> String {
        self.recording.lanes()[lane].name.clone()
    }

    pub fn function(self, function: Symbol) -> String {
        llvm::short_name(self.recording.module(), self.recording.module().symbol_name(function))
    }

    pub fn call(self, entry: &StackEntry) -> MemoryBox {
        let title = entry.lane.map_or_else(|| self.function(entry.function), |lane| self.lane(lane));
        self.stating(MemoryBox::new(BoxKind::Call, title), "", "", self.source.line(entry.origin))
    }

    pub fn frame(self, frame: &LiveFrame) -> MemoryBox {
        let place = match self.recording.home_of(frame.lane) {
            FrameHome::Heap => "on the heap".into(),
            FrameHome::Frame(outer) => format!("inside {}", self.lane(outer)),
            FrameHome::Stack(_) => "on the stack".into(),
            FrameHome::Thread(thread) => format!("on the stack of {}", thread_name(thread)),
            FrameHome::Global => "in a global variable".into(),
            FrameHome::Elided => "elided".into(),
        };
        let (drawn, line) = (MemoryBox::new(BoxKind::Frame, self.lane(frame.lane)), self.source.line(frame.origin));
        let mut suspends = self.source.module.debug_info.suspends.values();
        let is_initial = suspends.any(|it| it.origin == frame.origin && it.kind == SuspendKind::Initial);
        let drawn = match frame.standing {
            Standing::Running => self.stating(drawn, "running", ", ", line),
            Standing::Suspended if is_initial => self.stating(drawn, "suspended before its body", "", None),
            Standing::Suspended => self.stating(drawn, "suspended", " at ", line),
            Standing::Done => self.stating(drawn, "done", "", None),
        };
        MemoryBox { place, ..drawn }
    }

    /// A block is titled by the type that it is pointed to as.
    pub fn block(self, pointee: &Pointee) -> MemoryBox {
        let info = &self.source.module.debug_info;
        let is_whole = info.size_of(pointee.ty) == Some(pointee.block.size);
        let title = match is_whole {
            _ if pointee.lane.is_none() && self.is_async_object(pointee) => "async token, value or group".into(),
            true => info.type_name(pointee.ty),
            false => count(pointee.block.size as usize, "byte"),
        };
        let drawn = self.stating(
            MemoryBox::new(BoxKind::Block, title),
            "allocated",
            " on ",
            self.source.line(pointee.block.born),
        );
        MemoryBox { place: "on the heap".into(), ..drawn }
    }

    /// What a dangling pointer pointed to, and where that died.
    pub fn ghost(self, pointee: &Pointee) -> Option<MemoryBox> {
        let (death, origin) = pointee.death?;
        let born = self.source.line(pointee.block.born);
        let (title, place) = match (pointee.variable, pointee.lane) {
            (Some(variable), lane) => {
                let role = frame::role_words(self.source, variable);
                let place = lane.map_or(role.clone(), |lane| format!("{role} in {}", self.lane(lane)));
                (frame::variable_name(self.source, variable), place)
            }
            (None, Some(lane)) => (self.lane(lane), String::new()),
            (None, None) if pointee.is_handle => (
                "a coroutine".into(),
                born.map(|line| format!("made on {}", self.source.words(line))).unwrap_or_default(),
            ),
            (None, None) if pointee.block.region == Region::Heap => {
                let place = born.map(|line| format!("allocated on {}", self.source.words(line)));
                (self.block(pointee).title, place.unwrap_or_default())
            }
            (None, None) if pointee.block.region == Region::Stack => ("a local".into(), String::new()),
            (None, None) => ("memory".into(), String::new()),
        };
        let (ghost, line) = (MemoryBox { place, ..MemoryBox::new(BoxKind::Ghost, title) }, self.source.line(origin));
        Some(match (death, pointee.lane) {
            (Death::Destroyed, Some(lane)) => match self.recording.lanes()[lane].destroyed {
                Some(moment) => self.stating(ghost, "destroyed", " on ", self.line_before(moment)),
                None => self.stating(ghost, "freed", " on ", line),
            },
            (Death::Destroyed, None) => self.stating(ghost, "died with its coroutine's frame", "", None),
            (Death::Freed, _) => self.stating(ghost, "freed", " on ", line),
            (Death::Returned, _) => self.stating(ghost, "its function returned", " on ", line),
            (Death::OutOfScope, _) => {
                self.stating(ghost, "its lifetime ended", " on ", line.or_else(|| self.end_of(pointee.variable?)))
            }
        })
    }

    /// The line on which a variable is destroyed, if there is only one.
    fn end_of(self, variable: Variable) -> Option<u32> {
        let ends = self
            .source
            .module
            .debug_info
            .implicit
            .iter()
            .filter(|(_, it)| matches!(it, Implicit::Destroys(of, _) if *of == variable));
        let mut lines = ends.filter_map(|(&origin, _)| self.source.line(origin));
        lines.next().filter(|&first| lines.all(|line| line == first))
    }

    /// The last line of the user's that ran before a moment.
    fn line_before(self, moment: usize) -> Option<u32> {
        (0..moment).rev().find_map(|earlier| self.source.line(self.recording.site(earlier)?.origin))
    }
}
