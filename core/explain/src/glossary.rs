//! The meanings of the words that a reader of IR may not know: intrinsics, attributes, the less common instructions,
//! MLIR's `async` operations, and mangled C++ names.

use crate::names;
use coroscope_ir::{AttrKind, Intrinsic, Module};
use std::collections::BTreeMap;

/// Words, and what each means.
pub type Terms = BTreeMap<String, String>;

/// Overloads may be shortened to the same name. Its entry lists at most this many of them.
const OVERLOADS: usize = 3;

/// Adds the words of a text of LLVM IR.
pub fn add_llvm(terms: &mut Terms, text: &str) {
    for word in text.split(|c| !is_in_word(c)).filter(|word| word.len() > 2) {
        if !terms.contains_key(word) {
            terms.extend(llvm_meaning(word).map(|meaning| (word.to_owned(), meaning)));
        }
    }
}

/// Adds the operations of a text of MLIR.
pub fn add_mlir(terms: &mut Terms, text: &str) {
    let used = MLIR_OPERATIONS.iter().filter(|(word, _)| text.contains(word));
    terms.extend(used.map(|&(word, meaning)| (word.into(), meaning.into())));
}

/// Gives a line of LLVM IR with short, readable names in place of the mangled ones, and adds each name in full.
pub fn shorten_cpp_names(module: &Module, terms: &mut Terms, line: &str) -> String {
    let mut parts = line.split("@_Z");
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (rest, after) = part.split_at(part.find(|c| !is_in_word(c)).unwrap_or(part.len()));
        let mangled = format!("_Z{rest}");
        let is_in_string = text.matches('"').count() % 2 == 1;
        match names::readable(module, &mangled).filter(|full| !is_in_string && !full.contains('"')) {
            Some(full) => {
                let name = format!("@\"{}\"", names::shortened(&full));
                text += &name;
                let (meanings, meaning) = (terms.entry(name).or_default(), format!("{full}, written @{mangled}. "));
                if !meanings.contains(&meaning) && meanings.matches(", written @").count() < OVERLOADS {
                    *meanings += &meaning;
                }
            }
            None => text += &format!("@{mangled}"),
        }
        text += after;
    }
    text
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || "_.$@%".contains(c)
}

fn llvm_meaning(word: &str) -> Option<String> {
    if let Some(name) = word.strip_prefix('@') {
        return Intrinsic::from_name(name).map(|it| it.meaning().into()).or_else(|| coroscope_llvm::demangle(name));
    }
    let meaning = match word {
        "alloca" => "Makes room on the stack until the function returns, and gives its address.",
        "phi" => "Gives the value that is paired with the block that control came from.",
        "getelementptr" => "Works out an address from a pointer and indices. It reads no memory.",
        "invoke" => "A call with two ways on: one if it returns, and one if it throws.",
        "landingpad" => "Where an exception arrives. Gives the exception, and which clause it matched.",
        "resume" => "Sends an exception on to the caller. It has nothing to do with resuming a coroutine.",
        "musttail" => "The callee takes this function's place on the stack, so a chain of such calls cannot fill it.",
        "unreachable" => "Control never gets here; if it does, the behaviour is undefined.",
        "poison" => "A value that is no value. It may be copied, but nothing may depend on it.",
        "token" => "Ties intrinsics together. It cannot be stored, or chosen by a phi.",
        "personality" => "The routine that decides which landing pad takes an exception.",
        _ => AttrKind::from_keyword(word)?.meaning(),
    };
    Some(meaning.into())
}

const MLIR_OPERATIONS: &[(&str, &str)] = &[
    ("async.execute", "Runs its region as a task. Gives a token, and an async value for each thing that it yields."),
    ("async.func", "A function that may wait. It starts at once, and returns its results before they are ready."),
    (
        "async.await",
        "Waits until a token or a value is ready: by suspending in a coroutine, and by blocking elsewhere.",
    ),
    ("async.await_all", "Waits until every member of a group is ready."),
    ("async.coro.id", "Makes this function a switch coroutine."),
    ("async.coro.begin", "Allocates the frame, and gives the coroutine's handle."),
    ("async.coro.save", "From here on the coroutine counts as suspended, and others may resume it."),
    (
        "async.coro.suspend",
        "Leads to its first block as it suspends, its second when resumed, its third when destroyed.",
    ),
    ("async.coro.free", "Frees the frame."),
    ("async.coro.end", "Where a resumed coroutine returns to whoever resumed it."),
    ("async.runtime.create", "Makes a token or a value that is not ready yet."),
    ("async.runtime.resume", "Puts the coroutine in the runtime's queue."),
    ("async.runtime.await", "Blocks, and runs queued tasks until its operand is ready or has failed."),
    ("async.runtime.await_and_resume", "Resumes the coroutine once the operand is ready, which may be at once."),
    ("async.runtime.set_available", "Marks its operand ready, and resumes all who wait for it."),
    ("async.runtime.set_error", "Marks its operand failed, and resumes all who wait for it."),
    ("builtin.unrealized_conversion_cast", "Stands between code that is converted and code that is not yet."),
];
