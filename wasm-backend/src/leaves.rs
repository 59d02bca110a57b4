//! How a value of any IR type is held: as a list of leaves, each of which fits one WebAssembly value.
//!
//! A pointer is an integer of the module's pointer width. An integer of over 64 bits is two leaves, the low one first.
//! An array, vector or struct is the leaves of its members, but a vector such as `<8 x i1>` is cut up as an integer is.

use crate::refusal::{Refusal, Result};
use coroscope_ir::{Module, Type, TypeData};
use coroscope_llvm::type_name;
use wasm_encoder::ValType;

/// As many as a WebAssembly function may return.
const MOST_LEAVES: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leaf {
    pub ty: ValType,
    /// How many of the low bits belong to the value.
    pub bits: u32,
    /// Where it lies when the value is in memory.
    pub offset: u64,
}

impl Leaf {
    pub fn int(bits: u32, offset: u64) -> Leaf {
        Leaf { ty: container(bits), bits, offset }
    }

    pub fn is_int(self) -> bool {
        matches!(self.ty, ValType::I32 | ValType::I64)
    }

    pub fn bytes(self) -> u32 {
        self.bits.div_ceil(8)
    }
}

/// The type that holds an integer of this width, or its low leaf.
pub fn container(bits: u32) -> ValType {
    if bits <= 32 { ValType::I32 } else { ValType::I64 }
}

pub fn leaves(module: &Module, ty: Type) -> Result<Vec<Leaf>> {
    let mut leaves = Vec::new();
    gather(module, ty, 0, &mut leaves)?;
    if leaves.len() > MOST_LEAVES {
        let message = format!("a value of type `{}` has more than {MOST_LEAVES} parts", type_name(module, ty));
        return Err(Refusal::limit(message).with_help("keep it in memory, and copy it with `llvm.memcpy`"));
    }
    Ok(leaves)
}

/// The leaves of the member that `extractvalue` reaches by `path`, as indices into those of the whole.
pub fn member_range(module: &Module, whole: Type, path: &[u32]) -> Result<std::ops::Range<usize>> {
    let (member, offset) = path.iter().fold((whole, 0), |(ty, offset), &index| {
        let (member, at) = module.types.member(ty, index.into()).expect("the verifier checked the path");
        (member, offset + at)
    });
    let start = leaves(module, whole)?.partition_point(|leaf| leaf.offset < offset);
    Ok(start..start + leaves(module, member)?.len())
}

/// Stops as soon as there are too many.
fn gather(module: &Module, ty: Type, offset: u64, leaves: &mut Vec<Leaf>) -> Result<()> {
    let types = &module.types;
    match types[ty] {
        TypeData::Int(bits @ 65..) => leaves.extend([Leaf::int(64, offset), Leaf::int(bits - 64, offset + 8)]),
        TypeData::Int(bits) => leaves.push(Leaf::int(bits, offset)),
        TypeData::Pointer { .. } => leaves.push(Leaf::int(types.target().pointer.size as u32 * 8, offset)),
        TypeData::Float => leaves.push(Leaf { ty: ValType::F32, bits: 32, offset }),
        TypeData::Double => leaves.push(Leaf { ty: ValType::F64, bits: 64, offset }),
        // Such a number is only ever copied.
        TypeData::OtherFloat(_) | TypeData::HugeInt(_) => {
            let bits = types.bits(ty).unwrap_or(0);
            leaves.extend((0..bits).step_by(64).map(|low| Leaf::int((bits - low).min(64) as u32, offset + low / 8)));
        }
        TypeData::Void | TypeData::Token => {}
        // The run stops before it could compute one.
        _ if types.has_unknown_size(ty) => {}
        _ if !types.is_sized(ty) => {
            return Err(Refusal::unsupported(format_args!("a value of type `{}`", type_name(module, ty))));
        }
        _ if types.layout(ty).size == 0 => {}
        _ if let Some(bits) = types.bits(ty).filter(|_| types.is_bit_packed(ty)) => {
            leaves.extend(
                (0..bits).step_by(64).map(|start| Leaf::int((bits - start).min(64) as u32, offset + start / 8)),
            );
        }
        _ => {
            for (member, at) in (0..).map_while(|index| types.member(ty, index)) {
                if leaves.len() > MOST_LEAVES {
                    break;
                }
                gather(module, member, offset + at, leaves)?;
            }
        }
    }
    Ok(())
}
