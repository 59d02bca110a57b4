//! Types and functions as a programmer spells them: `const std::string&`, `int (*)(int)`, `first<int>(int)`.
//!
//! A typedef keeps its name if a programmer would write it, as `size_t` or one of the program's own. The library's
//! `std::vector<int>::value_type` gives way to `int`. What the metadata lacks is spelled `?`.

use super::tidy::{instance, split_template, tidied};
use super::{DebugInfo, File, Qualifier, Scope, ScopeKind, StructKeyword, TemplateValue, Type, TypeKind};

/// How many types one name may mention before the rest is `…`. Shared types could double a name at each level, and
/// broken metadata may have cycles. This also bounds the recursion.
const MOST_TYPES: u32 = 200;

impl DebugInfo {
    /// As in a cast: `char[64]`, `task<int>::promise_type`. A closure's type is `(lambda on line 7)`.
    pub fn type_name(&self, ty: Type) -> String {
        Speller::new(self).ty(ty)
    }

    /// A subprogram's name with its scope and its parameters: `app::task<int>::start(int) const`, `lambda on line 7`.
    pub fn function_name(&self, function: Scope) -> Option<String> {
        let ScopeKind::Subprogram { name: Some(name), ty, .. } = &self.scopes[function].kind else { return None };
        let mut speller = Speller::new(self);
        if let Some(closure) = self.closure_of(function) {
            return Some(speller.lambda(closure));
        }
        let name = speller.qualifier(self.scopes[function].parent) + &speller.text(name);
        // With `-gline-tables-only`, functions have names but no types.
        matches!(self.types[*ty].kind, TypeKind::Subroutine { result, .. } if result != Type::UNKNOWN)
            .then(|| name + &speller.parameters(*ty))
    }

    /// A subprogram's name with its class, but with no template argument, parameter or needless namespace: `task::start`.
    pub fn short_function_name(&self, function: Scope) -> Option<String> {
        if let Some(closure) = self.closure_of(function) {
            return Some(Speller::new(self).lambda(closure));
        }
        let name = Speller::new(self).text(self.bare_name(function)?);
        let qualifier = self.qualifiers.get(&function).map_or("", String::as_str);
        Some(match self.class_of(function).and_then(|class| self.class_name(class)) {
            Some(class) => format!("{qualifier}{class}::{name}"),
            None => format!("{qualifier}{name}"),
        })
    }

    /// A subprogram's own name, without its template arguments: `await_ready`, `~task`, `operator+`.
    pub fn bare_name(&self, function: Scope) -> Option<&str> {
        let ScopeKind::Subprogram { name: Some(name), .. } = &self.scopes[function].kind else { return None };
        // The brackets in `operator std::vector<int>` are part of the name.
        let template = split_template(name).filter(|_| !name.starts_with("operator ") || name.contains("co_await"));
        Some(template.map_or(name, |(before, ..)| before.trim_end()))
    }

    /// The class of a member function.
    pub fn class_of(&self, function: Scope) -> Option<Type> {
        if let ScopeKind::Type(class) = self.scopes[self.scopes[function].parent?].kind { Some(class) } else { None }
    }

    /// The closure's type, if this subprogram is the body of a lambda.
    pub fn closure_of(&self, function: Scope) -> Option<Type> {
        self.class_of(function)
            .filter(|&class| self.is_closure(class) && self.bare_name(function) == Some("operator()"))
    }

    /// Whether a scope is, or lies in, `std` or another namespace of the library's.
    pub fn is_in_library(&self, scope: Scope) -> bool {
        let outermost = self.scopes_around(scope).last().map(|outer| &self.scopes[outer].kind);
        matches!(outermost, Some(ScopeKind::Namespace { name: Some(name), .. }) if &**name == "std" || is_reserved(name))
    }
}

/// Whether only the compiler and its library may declare this name.
fn is_reserved(name: &str) -> bool {
    name.strip_prefix('_').is_some_and(|rest| rest.starts_with(|next: char| next == '_' || next.is_uppercase()))
}

fn has_reserved_name(spelling: &str) -> bool {
    spelling.split(|letter: char| !letter.is_alphanumeric() && letter != '_').any(is_reserved)
}

struct Speller<'a> {
    info: &'a DebugInfo,
    types_left: u32,
}

impl Speller<'_> {
    fn new(info: &DebugInfo) -> Speller<'_> {
        Speller { info, types_left: MOST_TYPES }
    }

    fn ty(&mut self, ty: Type) -> String {
        let (before, after) = self.halves(ty);
        before + &after
    }

    /// What stands before and after the name in a declaration of this type: `int (*` and `)[3]`.
    fn halves(&mut self, ty: Type) -> (String, String) {
        let Some(left) = self.types_left.checked_sub(1) else { return ("…".into(), String::new()) };
        self.types_left = left;
        let data = &self.info.types[ty];
        let whole = match (&data.kind, &data.name) {
            (TypeKind::Typedef(base), Some(name)) => return self.typedef(name, data.scope, *base),
            (TypeKind::Struct { .. }, Some(name)) => self.class(name, ty),
            (TypeKind::Enum { .. }, Some(name)) => self.qualifier(data.scope) + name,
            (_, Some(name)) if &**name == "decltype(nullptr)" => "std::nullptr_t".into(),
            // Coro names each type in full.
            (_, Some(name)) => name.to_string(),
            (TypeKind::Typedef(base), None) => return self.halves(*base),
            (TypeKind::Pointer(base), None) => return self.indirect(*base, "*"),
            (TypeKind::Reference(base), None) => return self.indirect(*base, "&"),
            (TypeKind::RvalueReference(base), None) => return self.indirect(*base, "&&"),
            (TypeKind::MemberPointer { base, class }, None) => {
                let sign = format!(" {}::*", self.ty(*class));
                return self.indirect(*base, &sign);
            }
            (TypeKind::Qualified(qualifier, base), None) => return self.qualified(*qualifier, *base),
            (TypeKind::Array { element, counts }, None) => {
                let (before, after) = self.halves(*element);
                let bound = |count: &Option<u64>| count.map_or("[]".into(), |count| format!("[{count}]"));
                return (before, counts.iter().map(bound).collect::<String>() + &after);
            }
            (TypeKind::Subroutine { result, .. }, None) => {
                let (before, after) = self.halves(*result);
                return (before, self.parameters(ty) + &after);
            }
            (TypeKind::Struct { keyword: StructKeyword::Class, .. }, None) => format!("({})", self.lambda(ty)),
            (TypeKind::Struct { keyword: StructKeyword::Struct, .. }, None) => "(unnamed struct)".into(),
            (TypeKind::Struct { keyword: StructKeyword::Union, .. }, None) => "(unnamed union)".into(),
            (TypeKind::Enum { .. }, None) => "(unnamed enum)".into(),
            (TypeKind::Void, None) => "void".into(),
            (TypeKind::Unknown | TypeKind::Basic(_), None) => "?".into(),
        };
        (whole, String::new())
    }

    /// A pointer to an array or a function needs parentheses.
    fn indirect(&mut self, base: Type, sign: &str) -> (String, String) {
        let (before, after) = self.halves(base);
        match after.starts_with(['[', '(']) {
            true => (format!("{before} ({}", sign.trim_start()), format!("){after}")),
            false => (before + sign, after),
        }
    }

    fn qualified(&mut self, qualifier: Qualifier, base: Type) -> (String, String) {
        let (before, after) = self.halves(base);
        let word = match qualifier {
            Qualifier::Const => "const",
            Qualifier::Volatile => "volatile",
            Qualifier::Atomic => return (format!("_Atomic({before}{after})"), String::new()),
            Qualifier::Restrict => return (before, after),
        };
        let is_pointer = before.trim_end_matches(" volatile").ends_with('*');
        (if is_pointer { format!("{before} {word}") } else { format!("{word} {before}") }, after)
    }

    fn typedef(&mut self, name: &str, scope: Option<Scope>, base: Type) -> (String, String) {
        let is_library = scope.is_some_and(|scope| self.info.is_in_library(scope));
        let is_member = scope.is_some_and(|scope| !matches!(self.info.scopes[scope].kind, ScopeKind::Namespace { .. }));
        if !is_reserved(name) && !(is_library && (is_member || name.contains('<'))) {
            return (self.qualifier(scope) + &self.text(name), String::new());
        }
        let meant = self.halves(base);
        // The name `std::map<int, int>::iterator` is better than that of the class behind it.
        let own = (!is_reserved(name) && has_reserved_name(&meant.0)).then(|| self.qualifier(scope) + &self.text(name));
        own.filter(|own| !has_reserved_name(own)).map_or(meant, |own| (own, String::new()))
    }

    /// Only the list of arguments says which are defaults, and only the name spells those that are not types.
    fn class(&mut self, name: &str, ty: Type) -> String {
        let data = &self.info.types[ty];
        let qualifier = self.qualifier(data.scope);
        let (TypeKind::Struct { arguments, .. }, Some((template, texts, ""))) = (&data.kind, split_template(name))
        else {
            return self.text(&(qualifier + name));
        };
        let mut flat = Vec::new();
        for argument in arguments.iter().take(texts.len() + 1) {
            match &argument.value {
                TemplateValue::Pack(pack) => flat.extend(pack.iter().take(texts.len() + 1)),
                _ => flat.push(argument),
            }
        }
        if flat.len() != texts.len() {
            return self.text(&(qualifier + name));
        }
        let written = flat.iter().rposition(|argument| !argument.is_default).map_or(flat.len(), |last| last + 1);
        let spell = |index: usize| match flat[index].value {
            TemplateValue::Type(ty) if ty != Type::UNKNOWN => self.ty(ty),
            TemplateValue::Int(..) => self.text(texts[index].trim_end_matches(is_suffix_of(texts[index]))),
            _ => self.text(texts[index]),
        };
        instance(&tidied(&(qualifier + template)), (0..written).map(spell).collect())
    }

    /// `app::task<int>::`, for what is declared in that scope. What a function declares is known by its own name.
    fn qualifier(&mut self, scope: Option<Scope>) -> String {
        let mut qualifier = String::new();
        for scope in scope.into_iter().flat_map(|scope| self.info.scopes_around(scope)).take(MOST_TYPES as usize) {
            match &self.info.scopes[scope].kind {
                ScopeKind::Namespace { name: Some(name), is_inline: false } => {
                    qualifier = format!("{name}::{qualifier}")
                }
                ScopeKind::Namespace { .. } => {}
                ScopeKind::Type(class) => return format!("{}::{qualifier}", self.ty(*class)),
                _ => break,
            }
        }
        qualifier
    }

    /// `(int, char) const`.
    fn parameters(&mut self, function: Type) -> String {
        let TypeKind::Subroutine { parameters, is_variadic, has_this, .. } = &self.info.types[function].kind else {
            return String::new();
        };
        let written = parameters.iter().skip(usize::from(*has_this)).take(MOST_TYPES as usize);
        let mut list: Vec<_> = written.map(|&parameter| self.ty(parameter)).collect();
        list.extend(is_variadic.then(|| "...".into()));
        let object = parameters.first().filter(|_| *has_this).and_then(|&this| self.info.pointee(this));
        let is_const =
            object.is_some_and(|it| matches!(self.info.types[it].kind, TypeKind::Qualified(Qualifier::Const, _)));
        format!("({}){}", list.join(", "), if is_const { " const" } else { "" })
    }

    fn lambda(&self, closure: Type) -> String {
        match self.info.types[closure].kind {
            TypeKind::Struct { place: Some((file, line)), .. } => self.lambda_at(Some(file), "", line),
            _ => "lambda".into(),
        }
    }

    fn lambda_at(&self, file: Option<File>, path: &str, line: u32) -> String {
        let data = file.map(|file| &self.info.files[file]);
        match file.and_then(|file| self.info.own_line(file, line)) {
            Some(key) => format!("lambda on {}", self.info.line_words(key)),
            None => format!("lambda on line {line} of {}", file_name(data.map_or(path, |data| &data.name))),
        }
    }

    /// A name that Clang printed, in which a closure is `(lambda at /src/main.cpp:7:12)`.
    fn text(&self, mut rest: &str) -> String {
        let mut text = String::new();
        while let Some((before, after)) = rest.split_once("(lambda at ")
            && let Some((place, after)) = after.split_once(')')
            && let [_, line, path] = place.rsplitn(3, ':').collect::<Vec<_>>()[..]
            && let Ok(line) = line.parse()
        {
            text = format!("{text}{before}({})", self.lambda_at(self.own_file(path, line), path, line));
            rest = after;
        }
        tidied(&(text + rest))
    }

    /// Of the user's files that have the name and the line, the one whose path ends most like `path`.
    fn own_file(&self, path: &str, line: u32) -> Option<File> {
        let named = self.info.files.iter().filter(|(_, data)| file_name(&data.name) == file_name(path));
        let shared = |name: &str| name.rsplit('/').zip(path.rsplit('/')).take_while(|(a, b)| a == b).count();
        let own = named.filter(|&(file, _)| self.info.own_line(file, line).is_some());
        own.max_by_key(|(_, data)| shared(&data.name)).map(|(file, _)| file)
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// Matches the letters behind the digits of `64UL`, and none of an enumerator's name.
fn is_suffix_of(argument: &str) -> impl Fn(char) -> bool {
    let is_number = argument.starts_with(|first: char| first.is_ascii_digit() || first == '-');
    move |letter| is_number && matches!(letter, 'U' | 'L')
}
