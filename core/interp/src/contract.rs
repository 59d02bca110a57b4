//! What a call and its callee promise about values and control, in the form in which a run checks it.
//!
//! Attributes are sorted once, when a function is decoded, by the moment at which they fall due:
//!
//! | Part | Is checked | Attributes |
//! |---|---|---|
//! | [`Passing`] | Against the other side's | The calling convention, `byval`, `zeroext` and their like |
//! | A [`Rule`] for each argument | At the call | `noundef`, `nonnull`, `align`, `dereferenceable`, `range`, `nofpclass` |
//! | [`Terms`] | When the call ends | The same for the result, `returned`, `allocsize`, `noreturn`, `nounwind`, `norecurse` |

use super::cell::{Cell, low_bits};
use super::code::Row;
use crate::arithmetic::Number;
use coroscope_ir::AttrKind::*;
use coroscope_ir::sort::sort_by_rank;
use coroscope_ir::{AttrKind, AttrValue, Attribute, AttributeSet, Attributes, Convention, Name, Origin, Type, Types};
use std::rc::Rc;

const OF_VALUES: [AttrKind; 7] = [NoUndef, NonNull, Align, Dereferenceable, DereferenceableOrNull, Range, NoFpClass];

#[derive(Default)]
pub(super) struct Contract {
    /// `None` if there is nothing to compare: the runtime takes what it is given.
    pub passing: Option<Passing>,
    pub arguments: Vec<Rule>,
    pub terms: Option<Rc<Terms>>,
}

/// A function or a call, as one that makes promises.
#[derive(Clone, Copy)]
pub(super) struct Party<'a> {
    pub attrs: &'a Attributes,
    pub origin: Origin,
}

#[derive(Clone)]
pub(super) struct Promise {
    pub attribute: Attribute,
    /// The function or the call that has the attribute.
    pub party: Origin,
}

/// An argument or a result, among the cells that are being passed.
#[derive(Clone)]
pub(super) struct Operand {
    /// Which argument it is. A result has no index.
    pub index: Option<usize>,
    pub ty: Type,
    /// The value itself, or else its lanes or members, without the padding between them.
    pub scalars: Vec<Scalar>,
}

#[derive(Clone, Copy)]
pub(super) struct Scalar {
    pub ty: Type,
    pub first_bit: usize,
    pub width: u32,
}

/// What is promised of each scalar of an operand.
pub(super) struct Rule {
    pub operand: Operand,
    pub promises: Vec<Promise>,
    /// The promise that forbids poison, if one does.
    pub defined: Option<Promise>,
    pub digest: Option<Digest>,
}

/// A rule about one integer or pointer, as a few numbers. Clang writes such a rule for nearly every argument, and a value
/// that passes this quick test keeps it.
#[derive(Clone, Copy)]
pub(super) struct Digest {
    pub cell: usize,
    /// The bits of the cell that belong to the value.
    pub bits: u64,
    /// The bits that `align` wants to be zero.
    pub misaligned: u64,
    pub may_be_null: bool,
    /// How many must be dereferenceable.
    pub bytes: u64,
}

/// What is promised of the way in which a call ends.
pub(super) struct Terms {
    /// The callee as the program names it, which the linker may have replaced. An indirect call names none.
    pub callee: Option<Name>,
    pub result: Option<Rule>,
    pub clauses: Vec<Clause>,
    pub is_norecurse: bool,
    /// Whether a clause can be broken by a return, and whether one speaks of the arguments.
    pub judges_return: bool,
    pub keeps_arguments: bool,
}

/// A promise about a whole call. The operands of `returned` and `allocsize` are their arguments, and then the result.
pub(super) struct Clause {
    pub promise: Promise,
    pub operands: Vec<Operand>,
}

/// How one side of a call expects the values to travel.
#[derive(Clone)]
pub(super) struct Passing {
    pub convention: Convention,
    /// The result's, and then each argument's, in an order that does not depend on how they were written.
    pub attributes: Vec<Passed>,
    pub party: Origin,
}

#[derive(Clone)]
pub(super) struct Passed {
    /// As in an [`Operand`].
    pub index: Option<usize>,
    pub attribute: Attribute,
    /// The size of the type in `byval(i32)`. Types of one size travel alike.
    pub bytes: Option<u64>,
}

/// Of a function or a call: the types of what it is passed, and where that lies.
pub(super) struct Operands {
    /// `None` for one that the linker has left out.
    pub arguments: Vec<Option<(Type, Row)>>,
    pub result: Type,
}

impl Operands {
    /// Arguments of these types, one behind the other.
    pub fn new(types: &Types, arguments: impl Iterator<Item = Type>, result: Type) -> Operands {
        let place = |next: &mut u32, ty| {
            let row = Row { first: *next, cells: types.store_size(ty).div_ceil(8).max(1) as u32 };
            *next = next.saturating_add(row.cells);
            Some(Some((ty, row)))
        };
        Operands { arguments: arguments.scan(0, place).collect(), result }
    }

    fn argument(&self, types: &Types, index: usize) -> Option<Operand> {
        let (ty, row) = (*self.arguments.get(index)?)?;
        Some(Operand::new(types, Some(index), ty, row.first))
    }
}

impl Contract {
    /// The promises of all the parties hold together. Of two that are equal, the first is the one that is named.
    pub fn new(types: &Types, parties: &[Party], operands: &Operands, callee: Option<&Name>) -> Contract {
        let result = || Operand::new(types, None, operands.result, 0);
        let mut clauses = Vec::new();
        for promise in promises(parties, Attributes::function, &[NoReturn, NoUnwind, NoRecurse, AllocSize]) {
            let operands = match promise.attribute.value {
                AttrValue::AllocSize(size, count) => {
                    let factors = [size].into_iter().chain(count).map(|it| operands.argument(types, it as usize));
                    factors.chain([Some(result())]).collect()
                }
                _ => Some(Vec::new()),
            };
            clauses.extend(operands.map(|operands| Clause { promise, operands }));
        }
        let mut arguments = Vec::new();
        for index in 0..operands.arguments.len() {
            let argument = || operands.argument(types, index);
            arguments.extend(Rule::new(parties, |attrs| attrs.param(index), argument));
            for promise in promises(parties, |attrs| attrs.param(index), &[Returned]) {
                clauses.extend(argument().map(|argument| Clause { promise, operands: vec![argument, result()] }));
            }
        }
        let result = Rule::new(parties, Attributes::result, || Some(result()));
        let has_terms = result.is_some() || !clauses.is_empty();
        let terms = has_terms.then(|| Rc::new(Terms::new(callee.cloned(), result, clauses)));
        Contract { passing: None, arguments, terms }
    }
}

fn promises<'a>(
    parties: &[Party<'a>],
    set: impl Fn(&'a Attributes) -> &'a AttributeSet,
    kinds: &[AttrKind],
) -> Vec<Promise> {
    let mut promises: Vec<Promise> = Vec::new();
    for party in parties {
        for attribute in set(party.attrs).iter().filter(|attribute| kinds.contains(&attribute.kind)) {
            let promise = Promise { attribute: attribute.clone(), party: party.origin };
            if !promises.contains(&promise) {
                promises.push(promise);
            }
        }
    }
    promises
}

/// Two promises are equal if they say the same, whoever makes them.
impl PartialEq for Promise {
    fn eq(&self, other: &Promise) -> bool {
        (self.attribute.kind, &self.attribute.value) == (other.attribute.kind, &other.attribute.value)
    }
}

impl Promise {
    pub fn kind(&self) -> AttrKind {
        self.attribute.kind
    }
}

impl Rule {
    /// `None` if nothing is promised of the operand.
    pub fn new<'a>(
        parties: &[Party<'a>],
        set: impl Fn(&'a Attributes) -> &'a AttributeSet,
        operand: impl FnOnce() -> Option<Operand>,
    ) -> Option<Rule> {
        let mut promises = promises(parties, &set, &OF_VALUES);
        // The `align` of a `byval` is that of the copy.
        let is_copied = parties.iter().any(|party| set(party.attrs).has(ByVal));
        promises.retain(|it| it.kind() != Align || !is_copied && it.attribute.value != AttrValue::Int(1));
        let noundef = promises.iter().position(|it| it.kind() == NoUndef).map(|index| promises.remove(index));
        let implying = || promises.iter().find(|it| matches!(it.kind(), Dereferenceable | DereferenceableOrNull));
        let defined = noundef.or_else(|| implying().cloned());
        if promises.is_empty() && defined.is_none() {
            return None;
        }
        let operand = operand()?;
        Some(Rule { digest: Digest::new(&operand, &promises), operand, promises, defined })
    }

    /// How many of the bytes that `dereferenceable` promises must be there. For a frame that is aligned to more than
    /// its fields, LLVM 22 promises the padding at the end, which it does not allocate.
    pub fn without_padding(&self, bytes: u64) -> u64 {
        let padding = |promise: &Promise| match promise.attribute.value {
            AttrValue::Int(align @ 16..) if promise.kind() == Align && bytes > 16 => Some(align - 1),
            _ => None,
        };
        bytes.saturating_sub(self.promises.iter().find_map(padding).unwrap_or(0))
    }
}

impl Digest {
    fn new(operand: &Operand, promises: &[Promise]) -> Option<Digest> {
        let [Scalar { first_bit, width: width @ ..=64, .. }] = operand.scalars[..] else { return None };
        let (cell, bits) = (first_bit / 64, low_bits(width.into()));
        let mut digest = Digest { cell, bits, misaligned: 0, may_be_null: true, bytes: 0 };
        for promise in promises {
            match (promise.kind(), &promise.attribute.value) {
                (NonNull, _) => digest.may_be_null = false,
                (Align, &AttrValue::Int(align)) => digest.misaligned |= align.wrapping_sub(1),
                (Dereferenceable | DereferenceableOrNull, &AttrValue::Int(bytes)) => {
                    digest.bytes = digest.bytes.max(bytes)
                }
                _ => return None,
            }
        }
        first_bit.is_multiple_of(64).then_some(digest)
    }
}

impl Terms {
    fn new(callee: Option<Name>, result: Option<Rule>, clauses: Vec<Clause>) -> Terms {
        let is_norecurse = clauses.iter().any(|clause| clause.promise.kind() == NoRecurse);
        let judges_return = clauses.iter().any(|clause| !matches!(clause.promise.kind(), NoRecurse | NoUnwind));
        let keeps_arguments = clauses.iter().any(|clause| !clause.operands.is_empty());
        Terms { callee, result, clauses, is_norecurse, judges_return, keeps_arguments }
    }

    pub fn clause(&self, kind: AttrKind) -> Option<&Clause> {
        self.clauses.iter().find(|clause| clause.promise.kind() == kind)
    }

    /// Whether the same attributes make up both.
    pub fn is_like(&self, other: &Terms) -> bool {
        fn of_result(terms: &Terms) -> Option<(&Vec<Promise>, &Option<Promise>)> {
            terms.result.as_ref().map(|rule| (&rule.promises, &rule.defined))
        }
        of_result(self) == of_result(other)
            && self.clauses.iter().map(|it| &it.promise).eq(other.clauses.iter().map(|it| &it.promise))
    }
}

impl Operand {
    /// Of a value that starts at the cell `first`.
    pub fn new(types: &Types, index: Option<usize>, ty: Type, first: u32) -> Operand {
        let (mut scalars, mut waiting) = (Vec::new(), vec![(ty, first as usize * 64)]);
        while let Some((ty, first_bit)) = waiting.pop() {
            let bits = types.bits(types.scalar(ty)).unwrap_or(0) as usize;
            if let Some(lanes) = types.lanes(ty) {
                waiting.extend((0..lanes as usize).rev().map(|lane| (types.scalar(ty), first_bit + lane * bits)));
            } else if bits > 0 {
                scalars.push(Scalar { ty, first_bit, width: bits.min(128) as u32 });
            } else if let Some(count) = types.member_count(ty).filter(|_| types.store_size(ty) > 0) {
                let members = (0..count).rev().filter_map(|index| types.member(ty, index));
                waiting.extend(members.map(|(member, offset)| (member, first_bit + offset as usize * 8)));
            }
        }
        Operand { index, ty, scalars }
    }
}

impl Scalar {
    /// What a call does not pass is unset.
    #[inline]
    pub fn read(self, row: &[Cell]) -> Number {
        let (first, shift) = (self.first_bit / 64, self.first_bit as u32 % 64);
        let cell = |index| row.get(first + index).copied().unwrap_or(Cell::UNSET);
        if shift == 0 {
            return Number::read(&[cell(0), cell(1)], self.width);
        }
        let word = |index| cell(index).map(|it| it >> shift).joined(cell(index + 1).map(|it| it << (64 - shift)));
        Number::read(&[word(0), word(1)], self.width)
    }

    /// Makes it poison. It keeps its bits, which are what `freeze` gives in the backend.
    pub fn spoil(self, row: &mut [Cell]) {
        for bit in self.first_bit..self.first_bit + self.width as usize {
            row[bit / 64].unset |= 1 << (bit % 64);
        }
    }
}

impl Passing {
    /// `params` leaves out the further arguments of a variadic call, of which the callee says nothing.
    pub fn new(types: &Types, party: Party, convention: Convention, params: usize) -> Passing {
        let sets = (0..params).map(|index| (Some(index), party.attrs.param(index)));
        let mut attributes = Vec::new();
        for (index, set) in [(None, party.attrs.result())].into_iter().chain(sets) {
            let first = attributes.len();
            // Without an `align`, the copy of a `byval` has one that only the target knows.
            for attribute in set.passing().iter().filter(|attribute| attribute.kind != Align) {
                let bytes = set.ty(attribute.kind).map(|ty| types.layout(ty).size);
                attributes.push(Passed { index, attribute: attribute.clone(), bytes });
            }
            sort_by_rank(&mut attributes[first..], |passed| passed.attribute.kind as u64);
        }
        Passing { convention, attributes, party: party.origin }
    }
}

impl PartialEq for Passed {
    fn eq(&self, other: &Passed) -> bool {
        (self.index, self.attribute.kind, self.bytes) == (other.index, other.attribute.kind, other.bytes)
    }
}
