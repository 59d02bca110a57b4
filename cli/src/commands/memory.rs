//! `memory`: the stack, the frames and the heap at one place in a run, as text or as JSON.

use super::run::{last_round, pass_parser};
use crate::args::{Input, Passes};
use crate::lines::{LineArgument, show_json};
use crate::program::Text;
use crate::status::{Result, Status};
use crate::terminal::{self, BOLD, DIM, ERROR, harmless};
use coroscope_driver::StageId;
use coroscope_explain::debug::{Arrow, BoxKind, Field, MemoryBox, MemoryReport, Picture, When};
use coroscope_ir::diag::Source;
use serde_json::json;
use std::num::NonZeroUsize;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    passes: Passes,
    /// Stop at this event, as `coroscope events` numbers them
    #[arg(long, value_name = "N", conflicts_with = "line")]
    event: Option<usize>,
    /// Stop before this line runs, such as 12, or task.h:12 in a header
    #[arg(long, value_name = "[FILE:]N")]
    line: Option<LineArgument>,
    /// Stop when that line is reached for the Nth time
    #[arg(long, value_name = "N", requires = "line", default_value = "1")]
    visit: NonZeroUsize,
    /// Run the program as this pass leaves it, and not the input
    #[arg(long, value_name = "PASS", value_parser = pass_parser())]
    after: Option<StageId>,
    /// Print the picture as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let program = Text::read(&args.input, &args.passes)?.compile(args.json)?;
    let stage = args.after.map_or(Ok(StageId::Input), |pass| last_round(program.compilation, pass))?;
    program.lower_for(args.json)?;
    if let Err(errors) = program.compilation.link(stage) {
        return program.refuse(&errors, args.json);
    }
    let source = program.source();
    let line = args.line.as_ref().map(|line| line.key(source)).transpose()?;
    let line = line.map(|line| When::Line { line, visit: args.visit.get() });
    let when = args.event.map(When::Event).or(line).unwrap_or(When::End);
    let report = MemoryReport::of(program.explainer, stage, when).map_err(|why| Status::FAILED.because(why))?;
    if args.json { show_json(source, json!(report)) } else { terminal::show(&text(source, &report)) }
}

fn text(source: &Source, report: &MemoryReport) -> String {
    let picture = &report.picture;
    let of_kind = |kind| picture.boxes.iter().filter(move |it| it.kind == kind).flat_map(box_lines);
    let more = |count: usize| (count > 0).then(|| format!("{DIM}and {count} more{DIM:#}"));
    let sections: [(&str, Vec<String>); 7] = [
        ("Stack", of_kind(BoxKind::Call).chain(more(picture.more_calls)).collect()),
        ("Frames", of_kind(BoxKind::Frame).chain(more(picture.more_frames)).collect()),
        ("Heap", of_kind(BoxKind::Block).collect()),
        ("Globals", picture.boxes.iter().filter(|it| it.kind == BoxKind::Globals).flat_map(fields_of).collect()),
        ("Gone", of_kind(BoxKind::Ghost).collect()),
        ("Arrows", picture.arrows.iter().filter_map(|arrow| arrow_line(source, picture, arrow)).collect()),
        ("Who awaits whom", report.awaits.lines(source).iter().map(|line| harmless(line)).collect()),
    ];
    let mut text = harmless(&report.when) + "\n";
    for (title, lines) in sections.iter().filter(|(_, lines)| !lines.is_empty()) {
        text += &format!("\n{BOLD}{title}{BOLD:#}\n");
        lines.iter().for_each(|line| text += &format!("  {line}\n"));
    }
    if picture.boxes.is_empty() {
        text += "No call or frame is left. To look earlier, use --line or --event.\n";
    }
    text
}

fn box_lines(drawn: &MemoryBox) -> Vec<String> {
    // What a ghost was comes before how it died.
    let notes = if drawn.kind == BoxKind::Ghost { [&drawn.place, &drawn.state] } else { [&drawn.state, &drawn.place] };
    let notes = notes.into_iter().filter(|note| !note.is_empty());
    let heading =
        notes.fold(format!("{BOLD}{}{BOLD:#}", harmless(&drawn.title)), |text, it| text + ", " + &harmless(it));
    let fields = if is_turn(drawn) { Vec::new() } else { fields_of(drawn) };
    std::iter::once(heading).chain(fields.iter().map(|line| format!("  {line}"))).collect()
}

/// Whether this is the call of a coroutine that has a frame. Its name already says which.
fn is_turn(drawn: &MemoryBox) -> bool {
    drawn.kind == BoxKind::Call && matches!(&drawn.fields[..], [only] if only.value == format!("→ {}", drawn.title))
}

fn fields_of(drawn: &MemoryBox) -> Vec<String> {
    let more = (drawn.more_fields > 0).then(|| format!("{DIM}and {} more{DIM:#}", drawn.more_fields));
    drawn.fields.iter().flat_map(field_lines).chain(more).collect()
}

/// A class whose short text leaves members out is opened.
fn field_lines(field: &Field) -> Vec<String> {
    let is_opened = field.value.starts_with('{') && field.value.contains('…') && !field.members.is_empty();
    let ty = if field.ty.is_empty() { String::new() } else { format!("{DIM}: {}{DIM:#}", harmless(&field.ty)) };
    let value = if is_opened { String::new() } else { format!(" = {}", harmless(&field.value)) };
    let members = field.members.iter().filter(|_| is_opened).flat_map(field_lines);
    let more = (is_opened && field.more_members > 0).then(|| format!("{DIM}and {} more{DIM:#}", field.more_members));
    let first = format!("{}{ty}{value}", harmless(&field.name));
    std::iter::once(first).chain(members.chain(more).map(|line| format!("  {line}"))).collect()
}

fn arrow_line(source: &Source, picture: &Picture, arrow: &Arrow) -> Option<String> {
    let [from, to] = [&arrow.from, &arrow.to].map(|end| {
        let owner = &picture.boxes[end.owner];
        let field = if end.name.is_empty() { String::new() } else { format!("{} in ", end.name) };
        // A block has no name, and many may have one type.
        let line = owner.line.filter(|_| owner.kind == BoxKind::Block);
        let born = line.map(|line| format!(" (allocated on {})", source.line_words(line))).unwrap_or_default();
        harmless(&format!("{field}{}{born}", owner.title))
    });
    let mark = if arrow.is_dangling { format!(" {ERROR}(dangling){ERROR:#}") } else { String::new() };
    (!is_turn(&picture.boxes[arrow.from.owner])).then(|| format!("{from} → {to}{mark}"))
}
