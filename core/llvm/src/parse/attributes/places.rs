//! Attributes in the wrong place. They are reported here, where the text is at hand to move one to the right place.

use crate::parse::Parser;
use crate::verify::attributes::{help, misplaced, problem};
use AttrKind::*;
use coroscope_ir::diag::{Diagnostic, Span};
use coroscope_ir::{AttrKind, Attribute, AttributeSet, Attributes, Function, InstData, Place, Type};

/// These ask more of a function than to stand on it, so a move might only lead to the next error.
const DEMANDING: [AttrKind; 8] = [OptNone, JumpTable, Naked, Builtin, Speculatable, Preallocated, AllocSize, Memory];

/// The types of a function or a call, and where attributes could be written among them.
struct Shape {
    result: Type,
    params: Vec<Type>,
    result_type: Span,
    params_end: Span,
}

impl Parser<'_> {
    pub(in crate::parse) fn place_in_function(&mut self, function: &mut Function, result_type: Span) {
        // A group may give the alignment of the function's code, which is no attribute.
        if let Some(align) = function.attrs.function().int(Align) {
            function.header.align = Some(align);
            *function.attrs.function_mut() = function.attrs.function().without(&[Align]);
        }
        if has_misplaced(&function.attrs) {
            let params = function.params.iter().map(|param| param.ty).collect();
            let shape = Shape { result: function.result, params, result_type, params_end: function.params_end };
            function.attrs = self.placed(&function.attrs, &shape);
        }
    }

    pub(in crate::parse) fn place_in_call(&mut self, caller: &Function, call: &mut InstData, spans: (Span, Span)) {
        if has_misplaced(&call.attrs) {
            let params = call.call_args().iter().map(|&arg| self.module.type_of(caller, arg)).collect();
            let shape = Shape { result: call.ty, params, result_type: spans.0, params_end: spans.1 };
            call.attrs = self.placed(&call.attrs, &shape);
        }
    }

    /// Those that belong in a group or on a variable. The others are reported.
    pub(in crate::parse) fn placed_alone(&mut self, set: &AttributeSet) -> AttributeSet {
        let errors = set.iter().filter(|it| is_misplaced(it, Place::Function));
        self.diagnostics.extend(errors.filter_map(|it| misplaced(it, Place::Function)));
        well_placed(set, Place::Function)
    }

    fn placed(&mut self, attrs: &Attributes, shape: &Shape) -> Attributes {
        for (set, place) in attrs.sets().iter().zip(places()) {
            for attribute in set.iter().filter(|it| is_misplaced(it, place)) {
                // Each move looks at the whole list.
                if let Some(error) = misplaced(attribute, place).filter(|_| !self.is_flooded()) {
                    self.diagnostics.push(self.with_move(error, attribute, attrs, shape));
                }
            }
        }
        let params = (0..shape.params.len()).map(|index| well_placed(attrs.param(index), Place::Param)).collect();
        Attributes::new(
            well_placed(attrs.function(), Place::Function),
            well_placed(attrs.result(), Place::Result),
            params,
        )
    }

    /// Makes the fix a move, if there is just one place where the attribute can stand.
    fn with_move(&self, error: Diagnostic, attribute: &Attribute, attrs: &Attributes, shape: &Shape) -> Diagnostic {
        let fits = |place, ty| problem(&self.module, attribute, place, ty).is_none();
        let joins = |set: &AttributeSet| {
            !set.has(attribute.kind)
                && set.iter().chain([attribute]).cloned().collect::<AttributeSet>().conflict().is_none()
        };
        let text = |start: u32, end: u32| &self.text[Span { start, end }.range()];
        let (at, own) = (attribute.span, &self.text[attribute.span.range()]);
        if DEMANDING.contains(&attribute.kind) || shape.params.iter().any(|&ty| fits(Place::Param, ty)) {
            error
        } else if fits(Place::Function, Type::VOID) && joins(attrs.function()) {
            // In a parameter, the space before it goes too; before the result's type, the space behind it.
            let (before, passed) = (text(0, at.start), text(at.end, shape.params_end.end));
            let (start, passed) = match passed.trim_start() {
                rest if rest.starts_with([',', ')']) => (before.trim_end_matches(' ').len() as u32, rest),
                rest => (at.start, rest),
            };
            error
                .with_help(help(attribute, "A function's attributes stand behind its `)`."))
                .with_fix(Span { start, end: shape.params_end.end }, format!("{passed} {own}"))
        } else if at > shape.params_end && fits(Place::Result, shape.result) && joins(attrs.result()) {
            let passed = text(shape.result_type.start, at.start).trim_end_matches(' ');
            error
                .with_help(help(attribute, "A result's attributes stand before its type."))
                .with_fix(shape.result_type.to(at), format!("{own} {passed}"))
        } else {
            error
        }
    }
}

/// The place of each of [`Attributes::sets`].
fn places() -> impl Iterator<Item = Place> {
    [Place::Function, Place::Result].into_iter().chain(std::iter::repeat(Place::Param))
}

fn has_misplaced(attrs: &Attributes) -> bool {
    attrs.sets().iter().zip(places()).any(|(set, place)| set.iter().any(|it| is_misplaced(it, place)))
}

/// Whether a group's `align=8` is misplaced depends on who uses the group.
fn is_misplaced(attribute: &Attribute, place: Place) -> bool {
    attribute.kind != Align && !attribute.kind.places().contains(&place)
}

fn well_placed(set: &AttributeSet, place: Place) -> AttributeSet {
    set.iter().filter(|it| !is_misplaced(it, place)).cloned().collect()
}
