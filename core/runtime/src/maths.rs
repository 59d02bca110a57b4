//! Floating-point operations that WebAssembly lacks become calls of the runtime, or plain arithmetic.

use super::linker::Linker;
use coroscope_ir::*;

impl Linker {
    pub(super) fn lower_maths(&mut self, function: &mut Function) {
        let is_lowered = |data: &InstData| data.is(Intrinsic::FMulAdd) || library_name(&data.op).is_some();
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
                None => {
                    let [left, right, addend] = b.function[inst].operands();
                    let product = b.binary("", BinaryOp::FMul, left, right);
                    b.binary("", BinaryOp::FAdd, product, addend)
                }
            };
            // The last one built takes the old one's place, and so keeps its name and its uses.
            let mut built = b.take();
            built.retain(|&new| result != new.into());
            patch.insert_before(inst, built);
            let (name, begins) = (function[inst].name.take(), std::mem::take(&mut function[inst].begins));
            function[inst] =
                InstData { name, begins, ..function.definition(result).expect("it was just built").clone() };
        }
        patch.apply(function);
    }
}

fn library_name(op: &Op) -> Option<&'static str> {
    use Intrinsic::*;
    match *op {
        Op::Binary(BinaryOp::FRem) => Some("fmod"),
        Op::Intrinsic(which @ (MinNum | MaxNum | Pow | Exp | Exp2 | Log | Log2 | Log10 | Sin | Cos | Tan | Round)) => {
            Some(which.name())
        }
        _ => None,
    }
}
