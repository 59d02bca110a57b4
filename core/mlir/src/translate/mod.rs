//! The `llvm` dialect to IR. Block arguments become phis, constants move into their uses, and `passthrough` becomes
//! the function's attributes. Nothing is optimised, and items keep their order.

mod attributes;
mod body;
mod constants;
mod instruction;
mod layout;

use super::attr::Attr;
use super::attributes::convention;
use super::tree::{Module, Op, Tables};
use super::types::{Signature, Type};
use super::unsupported;
use coroscope_ir as ir;
use coroscope_ir::bug::Bug;
use coroscope_ir::diag::{Code, Diagnostic, Span};
use coroscope_ir::{Header, Intrinsic, Linkage, Name, Origin, TypeData};
use rustc_hash::FxHashMap;

type Result<T> = std::result::Result<T, Diagnostic>;

/// The elements that the `dense` constants of one module may spell out.
const ELEMENTS: u64 = 1 << 22;

pub fn module(source: &Module, bug: Option<Bug>) -> std::result::Result<ir::Module, Vec<Diagnostic>> {
    let mut module = ir::Module::new(layout::of(&source.attrs).map_err(|error| vec![error])?);
    *module.origins.amend() = source.tables.origins.clone();
    // As `mlir-translate` calls it. The interpreter knows by this that a direct call has its callee's ABI attributes.
    module.source_filename = Some("LLVMDialectModule".into());
    module.triple = Some(source.attrs.text("llvm.target_triple")).filter(|triple| !triple.is_empty()).map(Name::from);
    source.items.iter().for_each(|item| _ = module.symbol(item.symbol()));
    let mut translator = Translator {
        module,
        tables: &source.tables,
        bug,
        span: Span::default(),
        structs: FxHashMap::default(),
        room: ELEMENTS,
    };
    let errors: Vec<_> = source.items.iter().filter_map(|item| translator.item(item).err()).collect();
    if errors.is_empty() { Ok(translator.module) } else { Err(errors) }
}

struct Translator<'m> {
    module: ir::Module,
    tables: &'m Tables,
    bug: Option<Bug>,
    /// Of the operation in hand.
    span: Span,
    structs: FxHashMap<Name, ir::Type>,
    /// What is left of [`ELEMENTS`].
    room: u64,
}

impl Translator<'_> {
    /// Many operations come from one of the source, but each instruction has an origin of its own.
    fn origin(&mut self, shared: Origin) -> Origin {
        self.module.new_origin(self.tables.span(shared))
    }

    fn error(&self, code: Code, message: String) -> Diagnostic {
        Diagnostic::error(code, self.span, message)
    }

    fn item(&mut self, item: &Op) -> Result<()> {
        self.span = self.tables.span(item.origin);
        let linkage = item.attrs.text("linkage").parse().unwrap_or(Linkage::External);
        let mut header = Header::new(item.symbol(), linkage, self.origin(item.origin));
        let is_set = |word: &&str| {
            item.attrs.has(word) || [item.attrs.text("visibility_"), item.attrs.text("unnamed_addr")].contains(word)
        };
        let words = ["dso_local", "hidden", "protected", "thread_local", "local_unnamed_addr", "unnamed_addr"];
        header.qualifiers = words.into_iter().filter(is_set).collect();
        // MLIR lets a local symbol have a visibility, which means nothing and which LLVM's parser refuses.
        header.qualifiers.retain(|word| !(linkage.is_local() && matches!(*word, "hidden" | "protected")));
        header.qualifiers.dedup_by(|later, earlier| earlier.ends_with(*later));
        header.section = Some(item.attrs.text("section")).filter(|name| !name.is_empty()).map(Name::from);
        header.align = alignment(item);
        match item.name() {
            "llvm.func" => self.function(item, header),
            "llvm.mlir.alias" => self.alias(item, header),
            _ if let Some(lists) = item.structor_lists() => {
                self.structors(lists.map(|it| item.attrs.array(it)), header)
            }
            _ => self.variable(item, header),
        }
    }

    fn alias(&mut self, item: &Op, header: Header) -> Result<()> {
        let (ty, target) =
            (self.ty(item.attrs.ty("alias_type").unwrap_or(&Type::Void))?, self.evaluate(&item.body()[0])?);
        self.module.define(ir::Global::Alias(ir::Alias { header, ty, target, is_ifunc: false }.into()));
        Ok(())
    }

    /// `@llvm.global_ctors` or `@llvm.global_dtors`.
    fn structors(&mut self, [functions, priorities, data]: [&[Attr]; 3], header: Header) -> Result<()> {
        let entry = self.module.types.tuple(vec![ir::Type::I32, ir::Type::PTR, ir::Type::PTR]);
        let mut entries = Vec::new();
        for ((function, priority), data) in functions.iter().zip(priorities).zip(data) {
            let mut fields = vec![self.constant(priority, ir::Type::I32)?];
            for symbol in [function, data] {
                fields.push(symbol.as_text().map_or(Ok(ir::Value::NULL), |name| self.address(name))?);
            }
            entries.push(self.module.intern(ir::Constant::Aggregate(entry, fields)));
        }
        let ty = self.module.types.array(entry, entries.len() as u64);
        let initializer = Some(self.module.intern(ir::Constant::Aggregate(ty, entries)));
        let header = Header { linkage: Linkage::Appending, ..header };
        self.module.define(ir::Variable { header, ty, constant: false, initializer });
        Ok(())
    }

    fn function(&mut self, item: &Op, header: Header) -> Result<()> {
        if Intrinsic::from_name(item.symbol()).is_some() {
            let message = format!("`@{}` is an intrinsic, so it can be declared but not defined", item.symbol());
            return if item.body().is_empty() { Ok(()) } else { Err(self.error(Code::IntrinsicSignature, message)) };
        }
        let signature = self.signature(&item.signature())?;
        let mut function = ir::Function::new(header, signature, &self.module.types);
        function.convention = convention(item);
        function.attrs = self.attributes(item, function.params.len())?;
        function.params_end = self.span;
        if item.attrs.has("personality") {
            function.personality = Some(self.address(item.attrs.text("personality"))?);
        }
        self.body(item.body(), &mut function)?;
        self.module.define(function);
        Ok(())
    }

    fn variable(&mut self, item: &Op, header: Header) -> Result<()> {
        if item.attrs.int("addr_space").is_some_and(|space| space != 0) {
            return Err(unsupported(self.span, "globals in other address spaces"));
        }
        let ty = self.sized(item.attrs.ty("global_type").unwrap_or(&Type::Void))?;
        let initializer = match (item.attrs.get("value"), item.body()) {
            (Some(value), _) => Some(self.constant(value, ty)?),
            (None, [block]) => Some(self.evaluate(block)?),
            _ if matches!(header.linkage, Linkage::External | Linkage::ExternWeak) => None,
            _ if header.linkage == Linkage::Common => Some(self.module.zero(ty)),
            _ => Some(ir::Value::Undef(ty)),
        };
        self.module.define(ir::Variable { header, ty, constant: item.attrs.has("constant"), initializer });
        Ok(())
    }

    fn address(&mut self, name: &str) -> Result<ir::Value> {
        if Intrinsic::from_name(name).is_some() {
            return Err(
                self.error(Code::IntrinsicSignature, format!("`@{name}` is an intrinsic, so it has no address"))
            );
        }
        Ok(ir::Value::Global(self.module.symbol(name)))
    }

    fn ty(&mut self, ty: &Type) -> Result<ir::Type> {
        let data = match ty {
            Type::Int(bits) => TypeData::Int(*bits),
            Type::F32 => TypeData::Float,
            Type::F64 => TypeData::Double,
            Type::Ptr(space, _) => TypeData::Pointer { space: *space },
            Type::Token => TypeData::Token,
            Type::Void => TypeData::Void,
            Type::Array(length, element) => TypeData::Array(self.ty(element)?, *length),
            Type::Vector(shaped) => TypeData::Vector(self.ty(&shaped.element)?, ty.count().unwrap_or(1) as u32),
            Type::LlvmFunction(signature) => return self.signature(signature),
            Type::Struct(body) => match (&body.fields, body.name.clone()) {
                (Some(fields), name) => {
                    TypeData::Struct(ir::StructType { name, fields: self.types(fields)?, packed: body.packed })
                }
                (None, name) => TypeData::Opaque(name.unwrap_or_default()),
            },
            _ => return Err(self.error(Code::TypeMismatch, format!("`{ty}` is not an LLVM type"))),
        };
        let own = self.module.types.intern(data);
        if let Type::Struct(body) = ty
            && let Some(name) = &body.name
            && *self.structs.entry(name.clone()).or_insert(own) != own
        {
            return Err(
                self.error(Code::DuplicateName, format!("the struct `{name}` has other fields here than before"))
            );
        }
        Ok(own)
    }

    fn types(&mut self, types: &[Type]) -> Result<Vec<ir::Type>> {
        types.iter().map(|ty| self.ty(ty)).collect()
    }

    /// A type that memory can hold.
    fn sized(&mut self, ty: &Type) -> Result<ir::Type> {
        let own = self.ty(ty)?;
        let message = || format!("memory cannot hold a `{ty}`: it has no size, or too large a one");
        if self.module.types.is_sized(own) { Ok(own) } else { Err(self.error(Code::TypeMismatch, message())) }
    }

    /// The type of a value.
    fn value_type(&mut self, ty: &Type) -> Result<ir::Type> {
        if *ty == Type::Token { Ok(ir::Type::TOKEN) } else { self.sized(ty) }
    }

    fn signature(&mut self, signature: &Signature) -> Result<ir::Type> {
        let result = signature.results.first().map_or(Ok(ir::Type::VOID), |ty| self.value_type(ty))?;
        let params = signature.params.iter().map(|ty| self.value_type(ty)).collect::<Result<_>>()?;
        Ok(self.module.types.intern(TypeData::Function(ir::Signature { result, params, variadic: signature.variadic })))
    }
}

fn alignment(op: &Op) -> Option<u64> {
    op.attrs.int("alignment").filter(|&bytes| bytes > 0).map(|bytes| bytes as u64)
}
