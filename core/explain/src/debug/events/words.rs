//! The words for each event: its kind, the step itself, and what follows from it.

use super::Event;
use crate::debug::suspends::Suspends;
use crate::source::SourceMap;
use coroscope_driver::Language;
use coroscope_interp::Stream;
use coroscope_interp::debug::events::{Action, Async, Hook, Next, Occurrence, Storage};
use coroscope_ir::Origin;
use coroscope_ir::debug_info::{ConstructKind, Role, SuspendKind, Type, TypeKind, Variable};
use coroscope_ir::diag::count;

pub(super) struct Words<'a> {
    source: SourceMap<'a>,
    language: Language,
    suspends: Suspends<'a>,
}

/// A kind, a text and a consequence.
type Said = (&'static str, String, String);

fn said(kind: &'static str, text: impl Into<String>, consequence: impl Into<String>) -> Said {
    (kind, text.into(), consequence.into())
}

impl<'a> Words<'a> {
    pub fn new(source: SourceMap<'a>, language: Language) -> Words<'a> {
        Words { source, language, suspends: Suspends::new(source, language) }
    }

    pub fn event(&self, number: usize, occurrence: &Occurrence) -> Event {
        let (kind, text, consequence) = self.say(occurrence);
        let (coroutine, line) = (occurrence.actor.to_string(), self.source.line(occurrence.origin));
        Event { number, kind: kind.into(), coroutine, line, text, consequence }
    }

    fn say(&self, Occurrence { action, origin, actor, .. }: &Occurrence) -> Said {
        match action {
            Action::Call { callee, arguments, construct, is_tail } => {
                let manner = match construct {
                    _ if *is_tail => ", by a tail call",
                    Some(ConstructKind::Await) => ", to await it",
                    Some(ConstructKind::For) => ", to loop over its values",
                    _ => "",
                };
                let text = self.call(callee, arguments.as_deref());
                let suspends = if *is_tail && construct.is_some() { "suspends, and " } else { "" };
                said("call", text, format!("{suspends}starts {callee}{manner}"))
            }
            &Action::Allocate { bytes, storage } => allocation(count(bytes as usize, "byte"), storage),
            &Action::Free { bytes, storage } => match storage {
                Storage::Heap => said("free", "frees its frame", count(bytes as usize, "byte")),
                Storage::Elided => said("free", "gives up its frame", "it was elided, so nothing is freed"),
                Storage::Supplied => said("free", "gives up its frame", ""),
                Storage::Buffer => said("free", "loses its frame", "the buffer is freed"),
                Storage::Context => said("free", "loses its frame", "its async context is freed"),
            },
            &Action::CopyParameter(copy) => {
                let info = &self.source.module.debug_info;
                let note = if info.is_reference(info.variables[copy].ty) { REFERENCE } else { "" };
                let name = info.variables[copy].name.as_ref().map(|name| format!("the parameter `{name}`"));
                said("copy", format!("makes its own copy of {}", name.as_deref().unwrap_or("a parameter")), note)
            }
            Action::Hook { hook, arguments, result } => self.hook(*hook, arguments.as_deref(), result.as_deref()),
            Action::AwaitSuspend { is_return, next } => await_suspend(actor, *is_return, next.as_ref()),
            Action::Suspend { is_final, value, back_to } => self.suspend(*origin, *is_final, value.as_deref(), back_to),
            Action::Resume { is_destroy, by, at, through, is_transfer } => {
                let line = self.source.on_line(*at);
                let through = through.as_ref().map(|function| format!(", through `{function}`")).unwrap_or_default();
                let cause = match self.language {
                    Language::Mlir => "by the async runtime".into(),
                    Language::Cpp if *is_transfer => format!("by symmetric transfer from {by}"),
                    _ if *is_transfer => format!("by a tail call from {by}"),
                    Language::Cpp if by == actor => "during its own `await_suspend`".into(),
                    _ => format!("by {by}{line}{through}"),
                };
                if *is_destroy { said("destroy", "is destroyed", cause) } else { said("resume", "is resumed", cause) }
            }
            Action::Return(value) => {
                let verb = if self.language == Language::Coro { "returns" } else { "reaches `coro.end`" };
                let with = if self.language == Language::Coro { "" } else { " with" };
                let text = value.as_ref().map_or(verb.into(), |value| format!("{verb}{with} `{value}`"));
                said("return", text, "it is done")
            }
            Action::Defer => said("defer", "runs a `defer`", ""),
            Action::Throw(Some(what)) => said("throw", format!("throws `{what}`"), ""),
            Action::Throw(None) => said("throw", "throws an exception", ""),
            Action::Rethrow => said("throw", "rethrows an exception", ""),
            Action::Catch => said("catch", "catches the exception", ""),
            Action::Unwind { back_to } => said("unwind", "lets the exception out", format!("it goes on to {back_to}")),
            Action::Print(stream, bytes) => {
                let text = String::from_utf8_lossy(bytes.strip_suffix(b"\n").unwrap_or(bytes)).replace('\n', "\\n");
                let text = if text.is_empty() {
                    "prints a line break".into()
                } else {
                    format!("prints `{}`", text.replace('`', "'"))
                };
                said("print", text, if *stream == Stream::Stderr { "to standard error" } else { "" })
            }
            Action::Async(action) => of_async(actor, action),
        }
    }

    /// `callee` is a name with a number.
    fn call(&self, callee: &str, arguments: Option<&str>) -> String {
        match (callee.rsplit_once(" #").map_or(callee, |(name, _)| name), arguments) {
            (name, _) if self.language == Language::Mlir && name.starts_with("async_execute_fn") => {
                "`async.execute`".into()
            }
            (name, None | Some("")) if name.contains("lambda on line") => format!("calls the {name}"),
            (name, Some(arguments)) if name.contains("lambda on line") => {
                format!("calls the {name} with `{arguments}`")
            }
            (name, arguments) => format!("calls `{name}({})`", arguments.unwrap_or("…")),
        }
    }

    fn hook(&self, hook: Hook, arguments: Option<&str>, result: Option<&str>) -> Said {
        let name = match hook {
            Hook::Named(name) => name,
            Hook::ConstructPromise => return said("construct", "constructs its promise", ""),
            Hook::DestroyPromise => return said("destructor", "destroys its promise", ""),
            Hook::Destructor(variable) => {
                let object = variable.and_then(|variable| self.object(variable));
                return said("destructor", format!("destroys {}", object.as_deref().unwrap_or("an object")), "");
            }
        };
        let consequence = match (name, result) {
            ("await_ready", Some("true")) => "it does not suspend",
            ("unhandled_exception", _) => "an exception has left the body",
            _ => "",
        };
        let result = result.map(|result| format!(" → `{}`", result.trim_start_matches("→ "))).unwrap_or_default();
        said(name, format!("`{name}({})`{result}", arguments.unwrap_or("…")), consequence)
    }

    fn object(&self, variable: Variable) -> Option<String> {
        let info = &self.source.module.debug_info;
        let (data, ty) = (&info.variables[variable], info.variables[variable].ty);
        let whole = match (data.role, &data.name) {
            (Role::ParameterCopy(_), Some(name)) => format!("its copy of `{name}`"),
            (Role::Awaiter(suspend), _) => {
                format!("the awaiter of {}", self.suspends.name(info.suspends[suspend].origin))
            }
            (Role::Temporary, Some(name)) => format!("the temporary `{name}`"),
            (Role::Temporary, None) if ty == Type::UNKNOWN => "a temporary".into(),
            (Role::Temporary, None) => format!("a temporary `{}`", info.type_name(ty)),
            (_, name) => format!("`{}`", name.as_ref()?),
        };
        Some(if matches!(info.kind_of(ty), TypeKind::Array { .. }) { format!("an element of {whole}") } else { whole })
    }

    fn suspend(&self, origin: Origin, is_final: bool, value: Option<&str>, back_to: &str) -> Said {
        let value = value.map(|value| format!(" `{value}`"));
        match self.language {
            Language::Coro => {
                let verb = if self.suspends.kind(origin) == Some(SuspendKind::Await) { "passes on" } else { "yields" };
                let text = value.map_or("yields".into(), |value| format!("{verb}{value}"));
                said("yield", text, format!("suspends; control returns to {back_to}"))
            }
            _ if is_final => said("suspend", "suspends at its final suspend point", "it is done"),
            _ => {
                let yields = value.map(|value| format!("yields{value}")).unwrap_or_default();
                let place = self.suspends.kind(origin).map(|_| format!(" at {}", self.suspends.name(origin)));
                said("suspend", format!("suspends{}", place.unwrap_or_default()), yields)
            }
        }
    }
}

const REFERENCE: &str = "only the reference is copied, not the object";

fn allocation(bytes: String, storage: Storage) -> Said {
    let (text, consequence) = match storage {
        Storage::Heap => ("allocates its frame", format!("{bytes}, on the heap")),
        Storage::Elided => ("allocates nothing", format!("its frame of {bytes} is elided: the caller holds it")),
        Storage::Supplied => ("sets up its frame", format!("{bytes}, in memory that the program supplied")),
        Storage::Buffer => ("sets up its frame", format!("{bytes}, in the caller's buffer")),
        Storage::Context => ("sets up its frame", format!("{bytes}, in its async context")),
    };
    said("allocate", text, consequence)
}

fn await_suspend(actor: &str, is_return: bool, next: Option<&Next>) -> Said {
    let (result, consequence) = match next {
        None => (None, String::new()),
        Some(Next::Back { result, to }) => (*result, format!("control returns to {to}")),
        Some(Next::GoOn) => (Some("false"), "it goes on at once".into()),
        Some(Next::Transfer(Some(next))) if **next == *actor => (Some(actor), "it goes on at once".into()),
        Some(Next::Transfer(Some(next))) => (Some(&**next), format!("symmetric transfer to {next}")),
        Some(Next::Transfer(None)) => (None, "the handle that it returns is of no live coroutine".into()),
    };
    match (is_return, result) {
        (false, Some(result)) => said("await_suspend", format!("`await_suspend()` → `{result}`"), consequence),
        (false, None) => said("await_suspend", "`await_suspend()`", consequence),
        (true, Some(result)) => {
            said("await_suspend returns", format!("`await_suspend` returns `{result}`"), consequence)
        }
        (true, None) => said("await_suspend returns", "`await_suspend` returns", consequence),
    }
}

fn of_async(actor: &str, action: &Async) -> Said {
    // For the task that made it, "the token of f #1" is "its token".
    let own = |object: &str| match object.split_once(' ').and_then(|(_, rest)| rest.split_once(" of ")) {
        Some((noun, maker)) if maker == actor => format!("its {noun}"),
        _ => object.to_owned(),
    };
    match action {
        Async::Enqueue => said("enqueue", "hands itself to the runtime", "suspends until the runtime runs it"),
        Async::Await { object, blocks: false } => {
            said("await", format!("awaits {object}"), "suspends until that is ready")
        }
        Async::Await { object, blocks: true } => {
            said("await", format!("awaits {object}"), "blocks until that is ready")
        }
        Async::Unblock { object } => said("unblock", "goes on", format!("its wait for {object} is over")),
        Async::Ready { object, value } => {
            let holds = value.as_ref().map(|value| format!("it holds `{value}`")).unwrap_or_default();
            said("ready", format!("makes {} ready", own(object)), holds)
        }
        Async::Fail { object } => said("error", format!("sets an error on {}", own(object)), ""),
        Async::Join { object, group } => said("add_to_group", format!("adds {object} to {group}"), ""),
    }
}
