//! An object was used after its death. The mistakes differ in how the coroutine came by its pointer.

use super::fixes;
use super::story::{Case, Story};
use super::words::{Words, verb};
use coroscope_interp::Call;
use coroscope_interp::post_mortem::{Dangling, Death, Holder, Storage, Use};
use coroscope_ir::InstData;
use coroscope_ir::debug_info::{End, Implicit, Role, VariableData};
use coroscope_ir::diag::Diagnostic;
use std::iter::successors;

const CATALOGUE: [fn(&Case, &Dangling) -> Option<Diagnostic>; 5] =
    [dead_closure, dead_argument, dead_captured_variable, dead_this, dead_awaiter];

pub fn diagnose(case: &Case, facts: &Dangling) -> Diagnostic {
    CATALOGUE.iter().find_map(|recognise| recognise(case, facts)).unwrap_or_else(|| plain(case, facts))
}

/// `[x]() -> Task { co_await …; use(x); }();`
fn dead_closure(case: &Case, facts: &Dangling) -> Option<Diagnostic> {
    let words = case.words;
    let (holder, _) =
        holders(words, facts).find(|(it, this)| is_this(this) && it.is_direct && words.is_lambda(&it.coroutine))?;
    let capture = holder.field.as_ref().map_or("a capture".into(), |(name, _)| format!("its capture `{name}`"));
    let message = format!("{} uses {capture} after its closure has died", words.function(&holder.coroutine));
    Some(tell(case, facts, case.begin(message)).cure(
        "A lambda's captures live in its closure, even those by value, and the coroutine's frame only points to the \
         closure. Capture nothing and pass what the lambda needs as parameters, which are copied into the frame. Or \
         keep the closure alive until the coroutine has finished.",
    ))
}

/// `auto f = [&x]() -> Task { … };`, where `f` outlives `x`.
fn dead_captured_variable(case: &Case, facts: &Dangling) -> Option<Diagnostic> {
    let words = case.words;
    // The variable may have died even before the lambda was called.
    let is_closure = |it: &&Holder| is_this(&words.info.variables[it.variable]) && words.is_lambda(&it.coroutine);
    let holder = facts.holders.iter().filter(is_closure).find(|holder| !holder.is_direct)?;
    let (name, ty) = holder.field.as_ref()?;
    let (how, cure) = match &**name {
        "this" => ("`this`".into(), "Capture a copy of the object with `[*this]`".into()),
        _ if words.info.is_reference(*ty) => (format!("`{name}` by reference"), format!("Capture `{name}` by value")),
        _ => (format!("`{name}`, which only points to its data"), "Capture something that owns the data".to_owned()),
    };
    let message = format!("{} captures {how}, and {}", words.function(&holder.coroutine), has_died(words, facts));
    let cure = format!(
        "The closure is alive, but what it refers to is not. {cure}, or keep the original alive until the coroutine \
         has finished."
    );
    Some(tell(case, facts, case.begin(message)).cure(cure))
}

/// `Task f(const std::string& s)`, or a view or a pointer, with an argument that dies first.
fn dead_argument(case: &Case, facts: &Dangling) -> Option<Diagnostic> {
    let words = case.words;
    let is_parameter = |it: &VariableData| matches!(it.role, Role::Parameter | Role::ParameterCopy(_)) && !is_this(it);
    let parameters = || holders(words, facts).filter(|(holder, it)| holder.is_direct && is_parameter(it));
    let (holder, parameter) = parameters().next()?;
    let (name, info) = (parameter.name.as_ref()?, words.info);
    let (is_reference, is_freed) = (info.is_reference(parameter.ty), is_freed_without_owner(facts));
    let is_pointer = !is_reference && info.pointee(parameter.ty).is_some();
    // `delete p; use(*p);` is no fault of the caller's.
    if is_pointer && is_freed && words.own_calls(&facts.died).next()?.0.function == holder.coroutine {
        return None;
    }
    let (kind, cure) = match info.std_name(parameter.ty) {
        _ if is_reference => ("reference parameter", format!("Take `{name}` by value")),
        Some("basic_string_view") => ("parameter", format!("Make `{name}` a `std::string`, taken by value")),
        Some("span" | "initializer_list") => ("parameter", format!("Make `{name}` a `std::vector`, taken by value")),
        _ if is_pointer => ("pointer parameter", "Pass the data itself by value".into()),
        _ => ("parameter", "Pass something that owns the data, by value".into()),
    };
    let coroutine = words.function(&holder.coroutine);
    let message = format!("{coroutine} uses its {kind} `{name}` after {}", has_died(words, facts));
    let kept = match words.ty(parameter.ty) {
        _ if is_reference => "the reference".into(),
        ty => ty.map_or(format!("`{name}`"), |ty| format!("the {ty}")),
    };
    // The argument itself may be alive, as a vector is that has grown, or may be only a view.
    let dead = facts.owner.unwrap_or(facts.object);
    let otherwise = match is_reference {
        _ if is_freed => "do nothing that frees or moves the data".into(),
        true => "keep the argument alive".into(),
        false if words.is_temporary(dead) => "keep the data in a variable".into(),
        false => format!("keep {} alive", words.object(dead)),
    };
    let cure = format!(
        "The coroutine's frame keeps only {kept}, and not what it refers to. {cure}, or {otherwise} until the \
         coroutine has finished."
    );
    let is_certain = parameters().all(|(other, it)| other.coroutine == holder.coroutine && it.name == parameter.name)
        && words.is_temporary(dead);
    let fix = is_certain.then(|| fixes::by_value(words, &holder.coroutine, parameter)).flatten();
    let borrows = format!("`{name}` does not own what it refers to");
    let story = tell(case, facts, case.begin(message).label(parameter.span, &borrows));
    Some(story.label(words.span(holder.called_at), "the coroutine is called here").fix(fix).cure(cure))
}

/// `Widget().run()`, where `run` is a coroutine.
fn dead_this(case: &Case, facts: &Dangling) -> Option<Diagnostic> {
    let words = case.words;
    let (holder, _) = holders(words, facts).find(|(holder, this)| is_this(this) && holder.is_direct)?;
    let member = holder.field.as_ref().map_or("`this`".into(), |(name, _)| format!("`this->{name}`"));
    let death = if is_freed_without_owner(facts) { "its object has been freed".into() } else { has_died(words, facts) };
    let message = format!("{} uses {member} after {death}", words.function(&holder.coroutine));
    Some(tell(case, facts, case.begin(message)).cure(
        "The frame of a member coroutine keeps only the pointer `this`, and not the object. Keep the object alive \
         until the coroutine has finished, or make the coroutine a static function that takes the object by value.",
    ))
}

/// `void await_suspend(handle h) { h.resume(); use(member); }`
fn dead_awaiter(case: &Case, facts: &Dangling) -> Option<Diagnostic> {
    let words = case.words;
    words.variable(facts.object.origin).filter(|variable| matches!(variable.role, Role::Awaiter(_)))?;
    let (user, _) = words.own_calls(&case.stack).next()?;
    // If another thread has resumed the coroutine, `await_suspend` is not among the calls at the awaiter's death.
    let is_own = || facts.died.iter().any(|it| it.function == user.function) || uses_member(words, user);
    if words.bare_name(&user.function) != "await_suspend" || !is_own() {
        return None;
    }
    let message = format!("{} uses its awaiter after the coroutine has gone on", words.function(&user.function));
    Some(tell(case, facts, case.begin(message)).cure(
        "The awaiter dies when its coroutine is resumed or destroyed. Hand the handle on as the last thing that \
         `await_suspend` does, or first copy the members that it needs into local variables.",
    ))
}

/// Whether a call stands at a read, a write or a member function of a part of `*this`.
fn uses_member(words: Words, call: &Call) -> bool {
    let Some(function) = words.definition(&call.function) else { return false };
    let holder = |data: &InstData| {
        let address = data.as_store().map(|store| store.address).or(data.call_args().first().copied());
        let base = successors(address, |&it| Some(function.definition(it)?.as_gep()?.base)).last()?;
        words.variable(function.definition(function.definition(base)?.as_load()?.address)?.origin)
    };
    function.instructions().any(|(_, data)| data.origin == call.origin && holder(data).is_some_and(is_this))
}

fn plain(case: &Case, facts: &Dangling) -> Diagnostic {
    let (words, subject) = (case.words, subject(case.words, facts));
    let message = match (facts.attempt, facts.death) {
        (Use::Free, Death::Freed) => format!("this frees {subject} a second time"),
        (attempt, Death::Freed) => format!("this {} {subject} after it was freed", verb(attempt)),
        (attempt, _) => format!("this {} {subject} after it has died", verb(attempt)),
    };
    let is_written = |it: &VariableData| it.role == Role::Local && !it.is_artificial;
    let alias = facts.holders.iter().map(|it| &words.info.variables[it.variable]).find(|it| is_written(it));
    let story = tell(case, facts, case.begin(message).label(alias.and_then(|it| it.span), "this still refers to it"));
    story.cure(match facts.death {
        _ if facts.attempt == Use::Free => "Let one owner free it, and only once.",
        Death::WithFrame => "A coroutine's variables die with its frame. Copy the value while the coroutine is alive.",
        Death::WithThread => "Each thread has its own `thread_local` variables. Copy the value before the thread ends.",
        _ if dies_with_statement(words, facts) => {
            "A temporary dies at the end of the statement that makes it. Keep it in a variable that lives for as long \
             as it is used."
        }
        _ if is_freed_without_owner(facts) => "Use no pointer, reference or iterator into memory once that is freed.",
        _ => "Declare the variable where it outlives every use, or keep a copy of its value.",
    })
}

/// The variables that lead to the object, in coroutines that were called while it was alive.
fn holders<'a>(words: Words<'a>, facts: &'a Dangling) -> impl Iterator<Item = (&'a Holder, &'a VariableData)> {
    let older = facts.holders.iter().filter(|holder| holder.is_older_than_death);
    older.map(move |holder| (holder, &words.info.variables[holder.variable]))
}

fn is_this(variable: &VariableData) -> bool {
    variable.name.as_deref() == Some("this")
}

/// By `delete`, or by a container or a smart pointer that lives on.
fn is_freed_without_owner(facts: &Dangling) -> bool {
    facts.death == Death::Freed && facts.owner.is_none()
}

fn subject(words: Words, facts: &Dangling) -> String {
    facts.owner.map_or_else(|| words.object(facts.object), |owner| format!("the memory of {}", words.object(owner)))
}

fn has_died(words: Words, facts: &Dangling) -> String {
    match facts.owner.unwrap_or(facts.object) {
        object if object.storage == Storage::Heap => "the memory that it refers to has been freed".into(),
        object => format!("{} has died", words.object(object)),
    }
}

fn dies_with_statement(words: Words, facts: &Dangling) -> bool {
    let dying = words.module.origins.get(facts.owner.unwrap_or(facts.object).origin).and_then(|it| it.variable);
    facts.died.iter().any(|call| match words.info.implicit.get(&call.origin) {
        Some(&Implicit::Destroys(variable, End::Statement)) => Some(variable) == dying,
        _ => false,
    })
}

/// Where the object was made, where it died, and where it was used.
fn tell<'a>(case: &Case<'a>, facts: &Dangling, story: Story<'a>) -> Story<'a> {
    let words = case.words;
    let when = if dies_with_statement(words, facts) { " at the end of the statement that made it" } else { "" };
    let (birth, made) = match facts.object.storage {
        Storage::Heap => ("allocated here", "the memory was allocated".into()),
        _ => ("made here", format!("{} was made", words.object_with_type(facts.object))),
    };
    let (death, died) = match (facts.owner, facts.death) {
        (Some(owner), _) => {
            ("freed here", format!("its owner, {}, died{when}, and freed it", words.object_with_type(owner)))
        }
        (None, Death::Freed) => ("freed here", format!("it was freed{}", by_library(words, facts))),
        (None, Death::WithFrame) => ("its frame is freed here", "it died with its coroutine's frame".into()),
        (None, Death::WithThread) => ("its thread ends here", "it died when its thread ended".into()),
        (None, Death::Returned) => ("it dies here", "it died when its function ended".into()),
        (None, Death::OutOfScope) if !when.is_empty() => ("it dies after this statement", format!("it died{when}")),
        (None, Death::OutOfScope) => ("it dies here", "its lifetime ended".into()),
    };
    let story = story.scene(birth, &made, &facts.made).scene(death, &died, &facts.died);
    case.conclude(story, "after that, it was used")
}

/// Names the member function of the library, such as `push_back`, that the user's code called.
fn by_library(words: Words, facts: &Dangling) -> String {
    let called = facts.died.iter().take_while(|call| words.span(call.origin).is_none()).last();
    let member =
        called.filter(|call| words.subprogram(&call.function).and_then(|it| words.info.class_of(it)).is_some());
    member.map(|call| format!(" by {}", words.function(&call.function))).unwrap_or_default()
}
