//! What a user is told about a coroutine's frame: its slots with their reasons, the variables that need none, and how
//! it could be smaller. The page, the command, the JavaScript package and the course all show this one description.
//!
//! | Module | Says |
//! |---|---|
//! | `naming`, `members` | What each slot is |
//! | `claims` | Why it is there, and where each other variable is, as data that can be checked |
//! | `words` | The same in sentences |
//! | `savings` | How to make the frame smaller |

mod claims;
mod coroutine;
mod home;
mod members;
mod naming;
mod places;
mod savings;
mod tokens;
mod words;

pub use claims::{Action, Claim, Need, Place, Site, Subject};
pub use members::Member;
pub(crate) use naming::slot_labels;
pub use naming::{role_words, slot_names, variable_name};
pub use savings::Saving;

use crate::names;
use crate::source::{Note, SourceMap};
use crate::view::listing::Value;
use coroscope_driver::{Compilation, Level, Options};
use coroscope_ir::Symbol;
use coroscope_ir::debug_info::Type;
use coroscope_ir::frame::{self as layout, Fate};
use coroscope_passes::Lowering;
use coroutine::{Coroutine, Index};
use naming::Names;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::cell::{OnceCell, RefCell};
use words::Words;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Frame {
    /// The coroutine's name, as a person would write it.
    pub function: String,
    /// Its name in the IR.
    pub symbol: String,
    pub abi: String,
    pub size: u64,
    pub align: u64,
    /// Whose memory holds the frame, as in "on the heap".
    pub home: String,
    /// By offset.
    pub slots: Vec<Slot>,
    /// Each variable of the coroutine that no slot is named after, in the order of the source.
    pub left_out: Vec<LeftOut>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slot {
    /// No other slot or variable of the frame has it.
    pub name: String,
    /// What links and lessons call it: the bare name of its variable, or else its name in the IR.
    pub key: String,
    pub ir_name: String,
    /// As the user spells it.
    pub ty: Option<String>,
    /// What it is to the programmer, such as "copy of the parameter".
    pub role: String,
    pub members: Vec<Member>,
    pub offset: u64,
    pub size: u64,
    /// Whether it is the ABI's own, and holds nothing of the program's.
    pub bookkeeping: bool,
    /// The [`Value::id`] of what it holds.
    pub value: Option<u32>,
    /// The number of its colour.
    pub tint: usize,
    /// Whether its reason is a path through the coroutine, which a diagram can show.
    pub has_path: bool,
    /// Its first line is that of the declaration.
    pub why: Note,
}

/// A variable that has no slot of its own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LeftOut {
    pub name: String,
    /// Its bare name.
    pub key: String,
    pub ty: Option<String>,
    /// A phrase, such as "not needed after a suspend".
    pub why: Note,
}

/// Describes the frames of one compilation, each when it is first asked for.
#[derive(Default)]
pub(crate) struct Frames {
    index: OnceCell<Index>,
    described: RefCell<FxHashMap<coroscope_ir::Name, Frame>>,
}

impl Frames {
    /// `layout` must be one of the compilation's.
    pub fn describe(&self, compilation: &Compilation, layout: &layout::Frame) -> Option<Frame> {
        if let Some(known) = self.described.borrow().get(&layout.function) {
            return Some(known.clone());
        }
        let frame = describe(&self.coroutine(compilation, layout)?);
        self.described.borrow_mut().insert(layout.function.clone(), frame.clone());
        Some(frame)
    }

    /// The ways to make each of these frames smaller. This may compile the program again.
    pub fn savings(&self, compilation: &Compilation, layouts: Vec<&layout::Frame>) -> Vec<Saving> {
        let (options, optimised_sizes) = (compilation.options(), OnceCell::<FxHashMap<_, _>>::new());
        let optimise = || {
            let optimised = compilation.with_options(Options { level: Level::O2, passes: None, ..*options });
            let frames = optimised.lowered().into_iter().flat_map(Lowering::frames);
            frames.map(|(_, frame)| (frame.function.clone(), frame.size)).collect()
        };
        let mut all = Vec::new();
        for layout in layouts {
            let Some(coroutine) = self.coroutine(compilation, layout) else { continue };
            let names = Names::of(coroutine.source, coroutine.language, layout);
            all.extend(savings::of_locals(compilation, &coroutine, &names, &claims::account(&coroutine, &names)));
            if options.level == Level::O0 && options.passes.is_none() && options.bug.is_none() {
                let size = || optimised_sizes.get_or_init(optimise).get(&layout.function).copied();
                all.extend(savings::of_sharing(&coroutine, size));
            }
        }
        all
    }

    fn coroutine<'a>(&'a self, compilation: &'a Compilation, layout: &'a layout::Frame) -> Option<Coroutine<'a>> {
        Coroutine::of(compilation, self.index.get_or_init(|| Index::of(compilation)), layout)
    }
}

/// What the reasons of a coroutine's [`Frame`] claim: first one for each slot, then one for each [`LeftOut`],
/// and last one for each variable that the user did not declare, but that a slot's reason may name.
pub fn claims(compilation: &Compilation, coroutine: Symbol) -> Vec<Claim> {
    let index = Index::of(compilation);
    let layout = compilation.lowering().and_then(|it| it.frames().find(|&(symbol, _)| symbol == coroutine));
    let coroutine = layout.and_then(|(_, layout)| Coroutine::of(compilation, &index, layout));
    coroutine.map(|it| claims::account(&it, &Names::of(it.source, it.language, it.frame))).unwrap_or_default()
}

/// The name of each slot of one of the compilation's frames.
pub fn slot_names_in(compilation: &Compilation, layout: &layout::Frame) -> Vec<String> {
    let source = compilation.lowering().map(|it| SourceMap { file: compilation.source(), module: &it.module });
    source.map(|source| slot_names(source, compilation.language(), layout)).unwrap_or_default()
}

/// The layout of the frame that a function works on: a coroutine's own, or that of the coroutine it was cloned from.
pub fn layout_of<'a>(lowering: &'a Lowering, function: &str) -> Option<&'a layout::Frame> {
    let name = |symbol| &**lowering.module.symbol_name(symbol);
    // A clone is made after its parent, so one walk backwards finds the first ancestor.
    let clones = lowering.stages.iter().flat_map(|stage| stage.effects.clones()).rev();
    let coroutine =
        clones.fold(function, |wanted, (clone, parent)| if name(clone) == wanted { name(parent) } else { wanted });
    lowering.frames().map(|(_, frame)| &**frame).find(|frame| *frame.function == *coroutine)
}

fn describe(coroutine: &Coroutine) -> Frame {
    let (source, layout, info) = (coroutine.source, coroutine.frame, &*coroutine.source.module.debug_info);
    let names = Names::of(source, coroutine.language, layout);
    let (claims, words) = (claims::account(coroutine, &names), Words { coroutine, names: &names });
    let (of_slots, of_others) = claims.split_at(layout.slots.len());
    let type_name = |ty| (ty != Type::UNKNOWN).then(|| info.type_name(ty));

    let mut dependants = vec![Vec::new(); of_slots.len()];
    for claim in of_others {
        match &claim.place {
            Place::SameAs(index) | Place::PartlySameAs(index) => dependants[*index].push(claim),
            Place::Unslotted(Fate::ComputedAgain { from }) => from.iter().for_each(|&it| dependants[it].push(claim)),
            _ => {}
        }
    }
    let slot = |(index, (slot, label)): (usize, (&layout::Slot, &naming::Label))| {
        let bookkeeping = slot.reason.is_bookkeeping();
        // Where the type is not known, that of the IR is the next best, except in C++.
        let is_value = matches!(slot.reason, layout::InFrame::Crosses { .. });
        let held = slot.holds.filter(|_| coroutine.language != coroscope_driver::Language::Cpp).and_then(|value| {
            let alloca = coroutine.body.definition(value).and_then(|data| data.as_alloca());
            alloca.map(|it| it.element).or(is_value.then(|| source.module.type_of(coroutine.body, value)))
        });
        Slot {
            name: label.name.clone(),
            key: slot.name.to_string(),
            ir_name: slot.ir_name.to_string(),
            ty: type_name(label.ty).or(held.map(|ty| coroscope_llvm::type_name(source.module, ty))),
            role: label.role.clone(),
            members: members::members(info, label.ty, slot.offset),
            offset: slot.offset,
            size: slot.size,
            bookkeeping,
            value: Value::of(source, slot.origin).filter(|_| !bookkeeping).map(|value| value.id),
            tint: index,
            has_path: !slot.reason.path().is_empty(),
            why: words.slot(index, &of_slots[index], &dependants[index]),
        }
    };
    let left_out = |claim: &Claim| {
        let Some(Subject::Variable(variable)) = claim.subject else { return None };
        let (name, key) = (names.variable(variable)?.to_owned(), variable_name(source, variable));
        Some(LeftOut { name, key, ty: type_name(info.variables[variable].ty), why: words.left_out(claim) })
    };
    Frame {
        function: names::label(source.module, &layout.function),
        symbol: layout.function.to_string(),
        abi: layout.abi.name().to_owned(),
        size: layout.size,
        align: layout.align,
        home: home::home(coroutine),
        slots: layout.slots.iter().zip(&names.slots).enumerate().map(slot).collect(),
        left_out: of_others.iter().filter_map(left_out).collect(),
    }
}
