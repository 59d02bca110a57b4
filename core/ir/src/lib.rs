//! The intermediate representation: LLVM's, cut down to what coroutines and the programs around them need.
//!
//! A [`Module`] owns the interned types, constants and origins, which only grow, and a table of [`Global`]s behind
//! reference counts. A pass edits a copy of one function and puts it back, so an earlier stage keeps the version it
//! saw. Nothing records uses or parents: passes gather their changes in a [`Patch`] and apply them in one sweep.
//!
//! [`view`] names the operands of each instruction, and [`integer`] says what the integer instructions compute.

pub mod analysis;
pub mod bug;
pub mod debug_info;
pub mod diag;
pub mod frame;
pub mod integer;
pub mod marks;
pub mod sort;
pub mod transform;
pub mod view;

mod attribute;
mod builder;
mod convention;
mod float_format;
mod front;
mod function;
mod inst;
mod intrinsic;
mod layout;
mod lines;
mod module;
mod opaque;
mod origin;
mod patch;
mod types;
mod typing;
mod value;

pub use attribute::{
    Access, AllocKinds, AttrKind, AttrValue, Attribute, AttributeSet, Attributes, CaptureInfo, Components, Fits,
    FpClasses, IntRange, MemoryEffects, MemoryKind, Place, Setting, ValueKind,
};
pub use builder::Builder;
pub use convention::Convention;
pub use float_format::FloatFormat;
pub use front::{FrontItem, FrontRemark, FrontStage};
pub use function::{Block, BlockData, Function, Param};
pub use inst::{
    BinaryOp, CallSite, CastOp, Clause, Flags, FloatPredicate, Inst, InstData, IntPredicate, MemoryAccess, Op,
    Ordering, RmwOp, Tail,
};
pub use intrinsic::{Effects, Family, Intrinsic, Shape};
pub use layout::{DataLayout, Layout};
pub use lines::{LineStart, LineStarts};
pub use module::{Alias, Comdat, Global, Header, Linkage, Module, Symbol, Variable};
pub use opaque::{InlineAsm, OpaqueOp};
pub use origin::{Origin, OriginData, Origins};
pub use patch::Patch;
pub use types::{Signature, StructType, Type, TypeData, Types};
pub use value::{Const, Constant, Value, stored_float};
pub use view::View;

/// The name of a value, block, type or global, shared between all stages and clones.
pub type Name = std::rc::Rc<str>;

/// The name of something made from `base`, such as `a.reload`. A bare number gains a letter to stay an identifier.
pub fn derived_name(base: &str, suffix: &str) -> Name {
    let letter = if base.starts_with(|c: char| c.is_ascii_digit()) { "v" } else { "" };
    let dot = if base.is_empty() { "" } else { "." };
    format!("{letter}{base}{dot}{suffix}").into()
}
