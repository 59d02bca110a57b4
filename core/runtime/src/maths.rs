//! Operations that WebAssembly lacks become calls of the runtime, or plain arithmetic.

use super::expand::{expand, is_shorthand};
use super::linker::Linker;
use coroscope_ir::*;

impl Linker {
    pub(super) fn lower_maths(&mut self, function: &mut Function) {
        let found: Vec<_> =
            function.instructions().filter(|(_, data)| is_lowered(data)).map(|(inst, _)| inst).collect();
        let mut patch = Patch::default();
        for inst in found {
            let InstData { op, ty, args, origin, .. } = function[inst].clone();
            // The C library's own functions would set `errno`.
            let suffix = if ty == Type::FLOAT { "f32" } else { "f64" };
            let callee = library_name(&op).map(|name| self.runtime(&format!("__coroscope.{name}.{suffix}")));
            let mut b = Builder::new(&mut self.module, function, origin);
            let result = match callee {
                Some(callee) => b.call("", ty, callee, &args).into(),
                None => expand(&mut b, inst),
            };
            substitute(&mut b, &mut patch, inst, Some(result));
        }
        patch.apply(function);
    }
}

/// Whether the linker replaces this operation, even on scalars.
pub fn is_lowered(data: &InstData) -> bool {
    data.intrinsic().is_some_and(is_shorthand) || library_name(&data.op).is_some()
}

/// Puts what was built in the place of `inst`, whose users get `result`. Without one, it must have no users left.
pub(super) fn substitute(b: &mut Builder, patch: &mut Patch, inst: Inst, result: Option<Value>) {
    let mut built = b.take();
    built.iter().for_each(|&new| b.function[new].blame = b.function[inst].blame);
    match (built.pop_if(|&mut last| result == Some(last.into())), result) {
        // The last one built becomes the old one, and so keeps its name and its uses.
        (Some(last), _) => {
            let (name, begins) = (b.function[inst].name.take(), std::mem::take(&mut b.function[inst].begins));
            b.function[inst] = InstData { name, begins, ..b.function[last].clone() };
        }
        (None, Some(result)) => patch.replace(inst, result),
        (None, None) => patch.remove(inst),
    }
    patch.insert_before(inst, built);
}

fn library_name(op: &Op) -> Option<&'static str> {
    use Intrinsic::*;
    match *op {
        Op::Binary(BinaryOp::FRem) => Some("fmod"),
        Op::Intrinsic(which @ (MinNum | MaxNum | Minimum | Maximum | Round)) => Some(which.name()),
        Op::Intrinsic(which @ (Pow | Exp | Exp2 | Log | Log2 | Log10 | Sin | Cos | Tan)) => Some(which.name()),
        _ => None,
    }
}
