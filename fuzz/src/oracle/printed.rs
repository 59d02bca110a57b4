//! The other stages are held against the input, and this holds the input against its output: on a line of Coro such as
//! `print(a, b);`, the debugger shows the values that are then printed.

use coroscope_driver::{Compilation, Language};
use coroscope_interp::Stream;
use coroscope_interp::debug::Recording;
use coroscope_ir::debug_info::{Encoding, TypeKind};

/// Gives the number of values that were compared.
pub fn check(compilation: &Compilation, input: &mut Recording) -> Result<usize, String> {
    let (output, mut compared) = (input.outcome().output.text(Stream::Stdout), 0);
    let source: Vec<&str> = compilation.source().text().lines().collect();
    for begun in input.lines_begun().clone().iter().filter(|_| compilation.language() == Language::Coro) {
        let Some(arguments) = plain_arguments(source[begun.start.line as usize - 1]) else { continue };
        input.go_to(begun.moment);
        let Some((printed, _)) = output[input.output_so_far().size()..].split_once('\n') else { break };
        for (name, printed) in arguments.split(", ").zip(printed.split(' ')) {
            let Some(shown) = shown_integer(input, name) else { continue };
            if shown != printed {
                return Err(format!(
                    "line {} prints {printed} for `{name}`, which is shown as {shown}",
                    begun.start.line
                ));
            }
            compared += 1;
        }
    }
    Ok(compared)
}

/// Those of a `print` that has a line to itself, if each prints one word and none calls anything.
fn plain_arguments(line: &str) -> Option<&str> {
    let arguments = line.trim().strip_prefix("print(")?.strip_suffix(");")?;
    (!arguments.contains(['(', '"']) && !arguments.contains("await")).then_some(arguments)
}

/// Nothing if this is not the name of an integer variable.
fn shown_integer(run: &Recording, name: &str) -> Option<String> {
    let info = &run.module().debug_info;
    let is_named = |variable| info.variables[variable].name.as_deref() == Some(name);
    if !info.variables.keys().any(is_named) {
        return None;
    }
    let Some(state) = run.variables_of_activation(0).into_iter().rfind(|state| is_named(state.variable)) else {
        return Some("missing".into());
    };
    let TypeKind::Basic(Encoding::Signed) = info.kind_of(info.variables[state.variable].ty) else { return None };
    let Some(bytes) = run.bytes_of(&state).and_then(|bytes| bytes.into_iter().collect::<Option<Vec<u8>>>()) else {
        return Some(format!("{:?}", state.contents));
    };
    let sign = -i64::from(bytes.last()? >> 7);
    Some(bytes.iter().rfold(sign, |high, &byte| high << 8 | i64::from(byte)).to_string())
}
