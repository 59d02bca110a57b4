//! The members of a class, of a struct of the IR, and of a frame.

use super::{Pointees, Ty, Types};
use crate::catalog::{Coroutine, SlotLabel};
use crate::names::{Scope, identifier, words};
use coroscope_ir::debug_info::{self, MemberKind, Role, SuspendKind, TypeKind};
use coroscope_ir::diag::FileLine;
use coroscope_ir::frame::{Held, InFrame, Slot};
use coroscope_ir::{Origin, Type, TypeData, Value};
use std::rc::Rc;

/// The name of a slot is made from its expression only if that is no longer than this.
const LONGEST_NAME: usize = 28;
/// The search for a base class gives up after this many, since broken debug information may have cycles.
const MOST_BASES: usize = 32;

#[derive(Clone)]
pub struct Member {
    pub name: String,
    pub ty: Ty,
    pub offset: u64,
    /// For a slot of a frame, that of the value or the local which it holds.
    pub origin: Option<Origin>,
}

impl Types<'_> {
    /// By offset. A frame has one for each slot. Bit-fields are left out.
    pub fn members(&self, ty: &Ty) -> Rc<[Member]> {
        let known = self.known_members.borrow().get(ty).cloned();
        let members = known.unwrap_or_else(|| self.find_members(ty));
        self.known_members.borrow_mut().insert(ty.clone(), Rc::clone(&members));
        members
    }

    fn find_members(&self, ty: &Ty) -> Rc<[Member]> {
        let member = |name: &str, ty, offset| Member { name: name.into(), ty, offset, origin: None };
        match self.shape(ty) {
            Ty::Source(class) if self.info.std_name(class) == Some("coroutine_handle") => {
                let promise = self.info.type_argument(class, 0).map(|it| self.info.peeled(it));
                let frame =
                    promise.filter(|&it| self.promise_offset(it).is_some()).map_or(Ty::Frame(None), Ty::FrameWith);
                [member("frame", frame.pointer(), 0)].into()
            }
            Ty::FrameWith(promise) => {
                let promise = self.promise_offset(promise).map(|offset| member("promise", Ty::Source(promise), offset));
                self.members(&Ty::Frame(None)).iter().cloned().chain(promise).collect()
            }
            Ty::Source(class) => {
                let fields = self.info.fields(class).into_iter().filter(|field| field.width.is_none());
                let name = |name: &str| {
                    if name.starts_with("_vptr") { "vtable".into() } else { name.replace(char::is_control, "") }
                };
                let mut members: Vec<_> =
                    fields.map(|it| member(&name(&it.name), self.of_source(it.ty), it.offset / 8)).collect();
                coroscope_ir::sort::sort_by_rank(&mut members, |member| member.offset);
                members.into()
            }
            Ty::Struct(ty) => self.struct_members(ty),
            Ty::Exception => {
                [member("object", Ty::Void.pointer(), 0), member("type", Ty::INT, self.ir().target().pointer.size)]
                    .into()
            }
            Ty::Frame(Some(symbol)) if let Some(entry) = self.printer.catalog.frame(symbol) => {
                entry.members.get_or_init(|| self.slots(&entry.coroutine)).clone()
            }
            frame @ Ty::Frame(_) => {
                let clone = Ty::Clone(frame.into()).pointer();
                [member("resume", clone.clone(), 0), member("destroy", clone.clone(), self.size(&clone))].into()
            }
            _ => [].into(),
        }
    }

    /// Whether `base` is a base class of `class`, directly or not, and starts at this offset in it.
    pub fn has_base_at(&self, class: &Ty, base: &Ty, offset: u64) -> bool {
        let (Ty::Source(class), Ty::Source(base)) = (self.shape(class), self.shape(base)) else { return false };
        // Each class comes with what is left of the offset.
        let mut work = vec![(class, offset)];
        for _ in 0..MOST_BASES {
            let Some((class, offset)) = work.pop() else { break };
            let TypeKind::Struct { members, .. } = self.info.kind_of(class) else { continue };
            for member in members.iter().take(MOST_BASES) {
                let MemberKind::Base { offset: bits } = member.kind else { continue };
                let Some(rest) = offset.checked_sub(bits / 8) else { continue };
                if rest == 0 && self.info.peeled(member.ty) == base {
                    return true;
                }
                work.push((member.ty, rest));
            }
        }
        false
    }

    /// It depends on the promise's alignment, which only a frame tells.
    fn promise_offset(&self, promise: debug_info::Type) -> Option<u64> {
        self.printer.catalog.promise_offsets.get(&promise).copied()
    }

    fn struct_members(&self, ty: Type) -> Rc<[Member]> {
        let mut scope = Scope::default();
        let member = |index| {
            let (member, offset) = self.ir().member(ty, index)?;
            let name = match self.printer.catalog.member_name(ty, index) {
                Some(name) => name.into(),
                None if self.checked_number(ty).is_some() => if index == 0 { "value" } else { "overflows" }.into(),
                None if matches!(self.ir()[member], TypeData::Array(Type::I8, _)) => "buffer".into(),
                None => format!("field{index}"),
            };
            Some(Member {
                name: scope.take(name, Some(&self.printer.catalog.scope)),
                ty: self.of_ir(member),
                offset,
                origin: None,
            })
        };
        (0..).map_while(member).collect()
    }

    fn slots(&self, coroutine: &Coroutine) -> Rc<[Member]> {
        let (slots, pointees) = (&coroutine.layout.slots, Pointees::of(self, &coroutine.body));
        let (mut scope, mut names) = (Scope::default(), vec![String::new(); slots.len()]);
        // The ABI's slots keep their names, even if the user has a variable `index`.
        for is_abis in [true, false] {
            for (index, slot) in slots.iter().enumerate() {
                if is_abis == (slot.reason.is_bookkeeping() || slot.reason == InFrame::Promise) {
                    let name = self.slot_name(slot, &coroutine.labels[index]);
                    // A member must not hide a type.
                    let outer = Some(&self.printer.catalog.scope)
                        .filter(|_| name.starts_with(char::is_uppercase) || name.contains('_'));
                    names[index] = scope.take(name, outer);
                }
            }
        }
        let member = |((slot, label), name): ((&Slot, &SlotLabel), String)| {
            let ty = self.slot_type(coroutine, slot, label, &pointees).filter(|ty| {
                let layout = self.layout(ty);
                layout.size == slot.size && slot.offset % layout.align == 0 && slot.size % layout.align == 0
            });
            let (ty, origin) = (ty.unwrap_or(Ty::Array(Ty::Char.into(), slot.size)), Some(slot.origin));
            Member { name, ty, offset: slot.offset, origin: origin.filter(|_| !slot.reason.is_bookkeeping()) }
        };
        slots.iter().zip(&coroutine.labels).zip(names).map(member).collect()
    }

    fn slot_name(&self, slot: &Slot, label: &SlotLabel) -> String {
        let held = slot.variables.first().filter(|held| held.inlined_from.is_none() && held.part.is_none());
        if let Some(name) = held.and_then(|held| self.name_by_role(held.variable)) {
            return name;
        }
        let is_compilers = |held: &Held| matches!(self.info.variables[held.variable].role, Role::Compiler(_));
        if slot.variables.first().is_some_and(is_compilers) && !slot.ir_name.starts_with("tmp") {
            return identifier(&words(&slot.ir_name).join("_"));
        }
        if label.name == "this" {
            return "self".into();
        }
        let is_phrase = label.name.chars().all(|it| it.is_alphanumeric() || " _'.()#-".contains(it));
        let name = identifier(&label.name);
        match (label.name.strip_prefix("handle of "), self.line(slot.origin)) {
            (Some(call), _) => identifier(&format!("{} handle", call.split('(').next().unwrap_or(call))),
            _ if name.len() <= LONGEST_NAME && is_phrase && !label.role.contains("intermediate") => name,
            _ if label.name.starts_with(&name) || label.name.starts_with("frame of") => name,
            (_, Some(line)) => format!("value_{}", line.number),
            (_, None) => "value".into(),
        }
    }

    /// The name of an object that has none in the source.
    pub fn name_by_role(&self, variable: debug_info::Variable) -> Option<String> {
        let data = &self.info.variables[variable];
        let numbered = |name: &str, span: Option<_>| match span {
            Some(span) => format!("{name}_{}", self.printer.source.file_line(span).number),
            None => name.into(),
        };
        Some(match data.role {
            Role::Promise => "promise".into(),
            Role::Temporary => numbered("temporary", data.span),
            Role::Awaiter(suspend) => match self.info.suspends[suspend].kind {
                SuspendKind::Initial => "initial_awaiter".into(),
                SuspendKind::Final => "final_awaiter".into(),
                SuspendKind::Await | SuspendKind::Yield => numbered("awaiter", self.info.suspends[suspend].span),
            },
            _ => return None,
        })
    }

    fn slot_type(&self, coroutine: &Coroutine, slot: &Slot, label: &SlotLabel, pointees: &Pointees) -> Option<Ty> {
        let held: Value = match slot.reason {
            InFrame::ResumePointer | InFrame::DestroyPointer => {
                return Some(Ty::Clone(Ty::Frame(Some(coroutine.symbol)).into()).pointer());
            }
            InFrame::Index => return Some(Ty::Int { bits: slot.size as u32 * 8, is_signed: true }),
            _ => slot.holds?,
        };
        let is_value = matches!(slot.reason, InFrame::Crosses { .. });
        let source = Some(label.ty).filter(|&ty| self.info.size_of(ty) == Some(slot.size));
        Some(match coroutine.body.definition(held).and_then(|data| data.as_alloca()).filter(|_| !is_value) {
            Some(alloca) => self.of_object(alloca, source, pointees.frame(held)),
            None => self.of_value(self.printer.module.type_of(&coroutine.body, held), source, pointees.pointee(held)),
        })
    }

    /// The line of the user's source.
    pub fn line(&self, origin: Origin) -> Option<FileLine> {
        let module = self.printer.module;
        module.is_own(origin).then(|| self.printer.source.file_line(module.span(origin)))
    }
}
