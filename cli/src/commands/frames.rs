//! `frames`: each coroutine's frame as a column of boxes, with the reason beside each, or as JSON.

use crate::args::{Input, Passes};
use crate::program::Program;
use crate::status::Result;
use crate::terminal::{self, BOLD, DIM, harmless, wrap};
use clap::builder::styling::{AnsiColor, Style};
use coroscope_explain::report::{self, FrameReport, LeftOutGroup};
use serde_json::json;

const BOOKKEEPING: Style = AnsiColor::Cyan.on_default();
const VALUE: Style = AnsiColor::Green.on_default().bold();
/// However narrow the terminal is, a reason gets this many columns.
const NARROWEST_PROSE: usize = 30;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    passes: Passes,
    /// Print the frames as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let program = Program::open(&args.input, &args.passes)?;
    let (lowering, calls) = (program.lower()?, coroscope_explain::calls::of(program.compilation));
    let frames = report::frames(lowering, &calls);
    if args.json {
        return terminal::show_json(&json!(frames));
    }
    if frames.is_empty() {
        terminal::note("No coroutine was split, so there are no frames.\n");
    }
    let drawings = frames.iter().map(|frame| [heading(frame), boxes(frame), left_out(frame)].concat());
    terminal::show(&(drawings.collect::<Vec<_>>().join("\n") + &crate::calls::paragraphs(program.compilation, &calls)))
}

fn heading(frame: &FrameReport) -> String {
    let name = harmless(frame.function);
    let title = match &frame.demangled {
        Some(readable) => format!("{BOLD}{}{BOLD:#}  {DIM}@{name}{DIM:#}", harmless(readable)),
        None => format!("{BOLD}@{name}{BOLD:#}"),
    };
    let (abi, size) = (frame.abi, bytes(frame.size));
    let summary = format!("{abi} ABI: {size} aligned to {}, {}", frame.align, frame.home);
    format!("{title}\n{}\n", wrap(&summary, terminal::width()).join("\n"))
}

/// One line of a box, and the prose beside it.
struct Row {
    offset: u64,
    size: u64,
    name: String,
    style: Style,
    reason: String,
}

/// The slots, with the padding between and behind them.
fn rows(frame: &FrameReport) -> Vec<Row> {
    let padding = |offset, end: u64| {
        (offset < end).then(|| Row {
            offset,
            size: end - offset,
            name: "(padding)".into(),
            style: DIM,
            reason: "".into(),
        })
    };
    let (mut rows, mut end) = (Vec::new(), 0);
    for slot in &frame.slots {
        rows.extend(padding(end, slot.offset));
        let style = if slot.is_bookkeeping { BOOKKEEPING } else { VALUE };
        let shares =
            if slot.offset < end { " It shares bytes with a slot above, never needed at the same time." } else { "" };
        let (name, reason) = (harmless(slot.name), harmless(&format!("{}{shares}", slot.reason)));
        rows.push(Row { offset: slot.offset, size: slot.size, name, style, reason });
        end = end.max(slot.offset + slot.size);
    }
    rows.extend(padding(end, frame.size));
    rows
}

fn boxes(frame: &FrameReport) -> String {
    let rows = rows(frame);
    let Some(names) = rows.iter().map(|row| row.name.chars().count()).max() else { return String::new() };
    let (margin, sizes) = (frame.size.to_string().len() + 2, frame.size.to_string().len() + 2);
    let inside = names + 2 + sizes;
    let prose = terminal::width().saturating_sub(margin + inside + 6).max(NARROWEST_PROSE);
    let rule = |offset: u64, left, right| format!("{offset:>margin$} {left}{}{right}\n", "─".repeat(inside + 2));

    let mut drawing = "\n".to_owned();
    for (index, Row { offset, size, name, style, reason }) in rows.iter().enumerate() {
        drawing += &if index == 0 { rule(*offset, '┌', '┐') } else { rule(*offset, '├', '┤') };
        let mut cell = format!("{style}{name:names$}{style:#}  {:>sizes$}", format!("{size} B"));
        for line in wrap(reason, prose) {
            drawing += format!("{:margin$} │ {cell} │ {line}", "").trim_end();
            drawing += "\n";
            cell = " ".repeat(inside);
        }
    }
    drawing + &rule(frame.size, '└', '┘')
}

/// The locals that are not in the frame, grouped by reason.
fn left_out(frame: &FrameReport) -> String {
    let paragraphs = frame.left_out.iter().map(|LeftOutGroup { reason, names }| {
        let names = wrap(&harmless(&names.join(", ")), terminal::width().saturating_sub(4)).join("\n    ");
        format!("\n  Left on the stack ({reason}):\n    {names}\n")
    });
    paragraphs.collect()
}

fn bytes(count: u64) -> String {
    format!("{count} byte{}", if count == 1 { "" } else { "s" })
}
