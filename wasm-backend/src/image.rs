//! The program's memory and function table as it starts. Every address is fixed here, so every constant has a value.
//!
//! ```text
//! 0          STACK_LIMIT        STACK_TOP                                       heap_start
//! | unused   | <- the stack     | constants | variables with contents | zeroed  | the heap ->
//! ```

use crate::leaves::Leaf;
use crate::refusal::{Refusal, Result};
use coroscope_ir::diag::{Diagnostic, limits};
use coroscope_ir::integer::{self, Integer, mask};
use coroscope_ir::sort::sort_by_rank;
use coroscope_ir::{CastOp, Constant, Global, Module, Symbol, Value, Variable, View, stored_float, view};
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;

/// No object lies below this address. So a smaller offset can move into a load or store, although those do not wrap
/// around: the address that is left cannot be negative.
///
/// It is high, so that a far field or element of null still lies below it. Pages that nothing touches cost nothing.
pub const STACK_LIMIT: u64 = 16 << 20;
pub const MEMORY_END: u64 = STACK_LIMIT + limits::PROGRAM_MEMORY;
pub const STACK_BYTES: u64 = 8 << 20;
pub const STACK_TOP: u64 = STACK_LIMIT + STACK_BYTES;
/// Of the stack pointer, and of what the heap grows by.
pub const ALIGN: u64 = 16;
/// Each function has two slots of the table, so that addresses are even. Those of null stay empty.
pub const SLOTS_PER_FUNCTION: u64 = 2;

pub struct Image<'a> {
    module: &'a Module,
    addresses: FxHashMap<Symbol, u64>,
    /// The functions whose address is taken, by address.
    pub table: Vec<Symbol>,
    /// The addresses that nothing may write to.
    pub constants: Range<u64>,
    pub heap_start: u64,
}

impl<'a> Image<'a> {
    pub fn new(module: &'a Module) -> std::result::Result<Image<'a>, Diagnostic> {
        let table = addressed_functions(module);
        let mut addresses: FxHashMap<_, _> = table.iter().copied().zip((1..).map(|n| n * SLOTS_PER_FUNCTION)).collect();
        let mut variables: Vec<_> = variables(module).collect();
        sort_by_rank(&mut variables, |(_, it)| if it.constant { 0 } else { 1 + u64::from(contents(it).is_none()) });
        let (mut end, mut constants) = (STACK_TOP, STACK_TOP..STACK_TOP);
        for (symbol, variable) in variables {
            let layout = module.types.layout(variable.ty);
            let address = end.next_multiple_of(variable.header.align.unwrap_or(1).max(layout.align));
            end = address + layout.size.max(1);
            if end > MEMORY_END {
                let (name, most) = (&variable.header.name, limits::PROGRAM_MEMORY >> 20);
                let message = format!("`@{name}` does not fit in the {most} MiB of memory that a program may have");
                return Err(Refusal::limit(message).at(module.span(variable.header.origin)));
            }
            addresses.insert(symbol, address);
            if variable.constant {
                constants.end = end;
            }
        }
        Ok(Image { module, addresses, table, constants, heap_start: end.next_multiple_of(ALIGN) })
    }

    /// The stretches of memory that do not start out as zero, each with its address.
    pub fn segments(&self) -> std::result::Result<Vec<(u64, Vec<u8>)>, Diagnostic> {
        let mut bytes = Vec::new();
        for (symbol, variable) in variables(self.module) {
            let Some(value) = contents(variable) else { continue };
            let start = (self.addresses[&symbol] - STACK_TOP) as usize;
            bytes.resize(bytes.len().max(start + self.module.types.layout(variable.ty).size as usize), 0);
            let span = self.module.span(variable.header.origin);
            self.write(value, &mut bytes[start..]).map_err(|refusal| refusal.at(span))?;
        }
        // Gaps of this size keep the number of segments within what engines allow.
        const GAP: usize = 4096;
        let mut segments: Vec<(u64, Vec<u8>)> = Vec::new();
        for (address, chunk) in (STACK_TOP..).step_by(GAP).zip(bytes.chunks(GAP)) {
            match segments.last_mut() {
                _ if chunk.iter().all(|&byte| byte == 0) => {}
                Some((start, last)) if *start + last.len() as u64 == address => last.extend(chunk),
                _ => segments.push((address, chunk.to_vec())),
            }
        }
        Ok(segments)
    }

    /// The bits of each leaf of a constant.
    pub fn leaf_values(&self, value: Value, leaves: &[Leaf]) -> Result<Vec<u64>> {
        let bytes = self.bytes(value)?;
        Ok(leaves.iter().map(|leaf| read(&bytes[leaf.offset as usize..], leaf.bits) as u64).collect())
    }

    /// The bits of a constant integer, pointer or float.
    pub fn scalar(&self, value: Value) -> Result<u128> {
        let bits = match value {
            Value::Global(symbol) => self.addresses[&symbol].into(),
            Value::Int(_, number) => number as u128,
            Value::Float(ty, bits) => stored_float(ty, bits).into(),
            Value::Const(constant) => match self.module.constant(constant) {
                Constant::Wide(_, number) => *number as u128,
                Constant::Expr(_, op, args) if self.is_scalar(value) => self.evaluate(View::of_expression(op, args))?,
                _ => return Err(Refusal::unsupported("this constant expression over an aggregate or vector")),
            },
            _ => 0,
        };
        Ok(bits & mask(self.width(value)))
    }

    fn integer(&self, value: Value) -> Result<Integer> {
        Ok(Integer::new(self.width(value), self.scalar(value)?))
    }

    /// The front ends make only these expressions, and of the binary ones only `add`, `sub` and `xor`.
    fn evaluate(&self, expression: View) -> Result<u128> {
        let refuse = |keyword| Refusal::unsupported(format_args!("`{keyword}` in a constant expression"));
        match expression {
            View::Binary(view::Binary { op, left, right }) => {
                Ok(integer::wrapping(op, self.integer(left)?, self.integer(right)?).unsigned())
            }
            View::Cast(view::Cast { op: CastOp::BitCast, value }) => Ok(read(&self.bytes(value)?, self.width(value))),
            View::Cast(view::Cast { op, value }) => match op {
                CastOp::Trunc | CastOp::PtrToInt | CastOp::PtrToAddr | CastOp::IntToPtr | CastOp::AddrSpaceCast => {
                    self.scalar(value)
                }
                _ => Err(refuse(op.keyword())),
            },
            View::Gep(gep) => {
                let terms = self.module.address_terms(gep.element, gep.indices);
                let (offset, terms) = terms.ok_or_else(|| refuse("getelementptr"))?;
                terms.into_iter().try_fold(
                    self.scalar(gep.base)?.wrapping_add(offset as u128),
                    |sum, (index, stride)| {
                        let index = self.integer(index)?.signed() as u128;
                        Ok(sum.wrapping_add(index.wrapping_mul(stride.into())))
                    },
                )
            }
            _ => Err(Refusal::unsupported("this constant expression")),
        }
    }

    fn bytes(&self, value: Value) -> Result<Vec<u8>> {
        let mut bytes = vec![0; self.module.types.layout(self.module.constant_type(value)).size as usize];
        self.write(value, &mut bytes)?;
        Ok(bytes)
    }

    /// Lays a constant out at the start of `bytes`, which are zero.
    fn write(&self, value: Value, bytes: &mut [u8]) -> Result<()> {
        let types = &self.module.types;
        let constant = if let Value::Const(constant) = value { Some(self.module.constant(constant)) } else { None };
        match constant {
            _ if is_blank(value) => {}
            Some(Constant::Bytes(_, text)) => bytes[..text.len()].copy_from_slice(text),
            Some(Constant::Aggregate(ty, members)) => {
                for (&member, (_, at)) in members.iter().zip((0..).map_while(|index| types.member(*ty, index))) {
                    self.write(member, &mut bytes[at as usize..])?;
                }
            }
            Some(Constant::Expr(_, op, args))
                if let View::Cast(view::Cast { op: CastOp::BitCast, value }) = View::of_expression(op, args) =>
            {
                self.write(value, bytes)?
            }
            _ => {
                let size = self.width(value).div_ceil(8) as usize;
                let number = self.scalar(value)?;
                bytes[..size].copy_from_slice(&number.to_le_bytes()[..size]);
            }
        }
        Ok(())
    }

    fn is_scalar(&self, value: Value) -> bool {
        self.module.types.member_count(self.module.constant_type(value)).is_none()
    }

    fn width(&self, value: Value) -> u32 {
        self.module.types.bits(self.module.constant_type(value)).map_or(128, |bits| bits.min(128) as u32)
    }
}

fn read(bytes: &[u8], bits: u32) -> u128 {
    let bytes = &bytes[..bits.div_ceil(8) as usize];
    bytes.iter().rfold(0, |number, &byte| number << 8 | u128::from(byte)) & mask(bits)
}

fn is_blank(value: Value) -> bool {
    matches!(value, Value::Zero(_) | Value::Undef(_) | Value::Poison(_) | Value::Int(_, 0) | Value::Float(_, 0))
}

fn contents(variable: &Variable) -> Option<Value> {
    variable.initializer.filter(|&value| !is_blank(value))
}

fn variables(module: &Module) -> impl Iterator<Item = (Symbol, &Variable)> {
    module.globals().filter_map(|(symbol, _)| Some((symbol, &**module.variable_at(Value::Global(symbol))?)))
}

/// The functions that are named anywhere but as the callee of a call.
fn addressed_functions(module: &Module) -> Vec<Symbol> {
    let mut operands = Vec::new();
    for (_, global) in module.globals() {
        match global {
            Global::Function(function) => {
                for (_, data) in function.instructions() {
                    let is_direct = data.callee().is_some_and(|callee| callee.as_global().is_some());
                    operands.extend(if is_direct { data.call_args() } else { &data.args });
                }
            }
            other => operands.extend(other.operands()),
        }
    }
    let named: FxHashSet<_> = module.symbols_in(operands).into_iter().collect();
    let functions = module.globals().filter(|(_, global)| global.as_function().is_some());
    functions.map(|(symbol, _)| symbol).filter(|symbol| named.contains(symbol)).collect()
}
