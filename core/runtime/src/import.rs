//! Copies a global of the runtime or of the C++ library into the program's module, which has its own types, constants and symbols.

use super::linker::Linker;
use coroscope_ir::*;
use std::rc::Rc;

impl Linker {
    /// Defines `symbol` as the runtime's global of this name.
    pub(super) fn import(&mut self, name: &str, symbol: Symbol) {
        let source = self.library.parse(name);
        self.copy(&source, source.find(name).expect("it parses"), symbol, Home::Runtime);
    }

    /// Defines `symbol`, if it stands for a global of the C++ library.
    pub(super) fn import_member(&mut self, symbol: Symbol) {
        let Some(archive) = &self.archive else { return };
        if let Some(&member) = archive.members.get(&symbol) {
            self.copy(&Rc::clone(&archive.module), member, symbol, Home::Archive);
        }
    }

    fn copy(&mut self, source: &Module, original: Symbol, symbol: Symbol, home: Home) {
        let mut global = source.global(original).expect("it is there").clone();
        let header = Header {
            align: global.header().align,
            qualifiers: global.header().is_thread_local().then_some("thread_local").into_iter().collect(),
            ..Header::new(self.module.symbol_name(symbol).clone(), Linkage::External, Origin::default())
        };
        let mut import = Import { linker: self, source, home };
        match &mut global {
            Global::Function(function) => import.function(Rc::make_mut(function), header),
            Global::Variable(variable) => {
                let (ty, initializer) = (import.ty(variable.ty), variable.initializer.map(|value| import.value(value)));
                *variable = Rc::new(Variable { header, ty, constant: variable.constant, initializer });
            }
            Global::Alias(alias) => {
                *alias =
                    Rc::new(Alias { header, ty: import.ty(alias.ty), target: import.value(alias.target), ..**alias });
            }
        }
        self.module.set(symbol, Some(global));
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Home {
    Runtime,
    Archive,
}

struct Import<'a> {
    linker: &'a mut Linker,
    source: &'a Module,
    home: Home,
}

impl Import<'_> {
    fn function(&mut self, function: &mut Function, header: Header) {
        function.header = header;
        function.signature = self.ty(function.signature);
        function.result = self.ty(function.result);
        function.attrs = self.attributes(&function.attrs);
        for param in &mut function.params {
            (param.ty, param.origin) = (self.ty(param.ty), Origin::default());
        }
        for block in function.blocks.values_mut() {
            block.origin = Origin::default();
        }
        for data in function.insts.values_mut() {
            (data.ty, data.origin) = (self.result_ty(data.ty), Origin::default());
            data.op = self.op(&data.op);
            data.attrs = self.attributes(&data.attrs);
            data.args.iter_mut().for_each(|arg| *arg = self.value(*arg));
        }
    }

    fn attributes(&mut self, attrs: &Attributes) -> Attributes {
        let mut copy = |attribute: &Attribute| match attribute.value {
            AttrValue::Type(ty) => Attribute { value: AttrValue::Type(self.ty(ty)), ..attribute.kind.into() },
            ref value => Attribute { value: value.clone(), ..attribute.kind.into() },
        };
        let mut sets = attrs.sets().iter().map(|set| set.iter().map(&mut copy).collect());
        Attributes::new(sets.next().unwrap_or_default(), sets.next().unwrap_or_default(), sets.collect())
    }

    fn op(&mut self, op: &Op) -> Op {
        match *op {
            Op::Alloca { element, align } => Op::Alloca { element: self.ty(element), align },
            Op::GetElementPtr(element) => Op::GetElementPtr(self.ty(element)),
            Op::Call(site) => Op::Call(CallSite { signature: self.ty(site.signature), ..site }),
            _ => op.clone(),
        }
    }

    /// The pair that a `landingpad` or an intrinsic gives is never in memory, and stays as it is.
    fn result_ty(&mut self, ty: Type) -> Type {
        let TypeData::Struct(body) = &self.source.types[ty] else { return self.ty(ty) };
        let fields = body.fields.iter().map(|&field| self.ty(field)).collect();
        self.linker.module.types.tuple(fields)
    }

    /// A struct of the runtime becomes packed. It has no gaps, and the program's data layout must not add any.
    fn ty(&mut self, ty: Type) -> Type {
        // Every table starts with the same common types.
        if ty <= Type::DOUBLE {
            return ty;
        }
        let mut data = self.source.types[ty].clone();
        match &mut data {
            TypeData::Array(element, _) | TypeData::Vector(element, _) => *element = self.ty(*element),
            TypeData::Struct(body) => {
                (body.name, body.packed) = (None, body.packed || self.home == Home::Runtime);
                body.fields.iter_mut().for_each(|field| *field = self.ty(*field));
            }
            TypeData::Function(signature) => {
                signature.params.iter_mut().chain([&mut signature.result]).for_each(|part| *part = self.ty(*part));
            }
            _ => {}
        }
        self.linker.module.types.intern(data)
    }

    fn value(&mut self, value: Value) -> Value {
        match value {
            Value::Param(_) | Value::Inst(_) | Value::Float(..) => value,
            Value::Global(symbol) if self.home == Home::Archive => Value::Global(self.linker.archive_symbol(symbol)),
            Value::Global(symbol) => Value::Global(self.linker.runtime_symbol(self.source.symbol_name(symbol))),
            Value::Int(ty, int) => Value::Int(self.ty(ty), int),
            Value::Zero(ty) => Value::Zero(self.ty(ty)),
            Value::Undef(ty) => Value::Undef(self.ty(ty)),
            Value::Poison(ty) => Value::Poison(self.ty(ty)),
            Value::Const(constant) => {
                let constant = self.source.constant(constant);
                let ty = self.ty(constant.ty());
                let operands = constant.operands().iter().map(|&operand| self.value(operand)).collect();
                let copy = match constant {
                    Constant::Wide(_, int) => Constant::Wide(ty, *int),
                    Constant::Bytes(_, bytes) => Constant::Bytes(ty, bytes.clone()),
                    Constant::Aggregate(..) => Constant::Aggregate(ty, operands),
                    Constant::Expr(_, op, _) => Constant::Expr(ty, self.op(op), operands),
                };
                self.linker.module.intern(copy)
            }
        }
    }
}
