//! `frames`: each coroutine's frame as a column of boxes, with the reason beside each, or as JSON.

use crate::args::{Input, Passes};
use crate::calls::{changed_lines, clang_says, paragraphs};
use crate::choice;
use crate::lines::show_json;
use crate::program::Text;
use crate::status::{Result, Status};
use crate::terminal::{self, BOLD, DIM, harmless, wrap};
use clap::builder::styling::{AnsiColor, Style};
use coroscope_explain::calls::Call;
use coroscope_explain::report::{self, FrameQuery, FrameReport, SlotReport};
use coroscope_explain::second_opinion::{CallOpinion, FrameOpinion, Opinion};
use coroscope_ir::diag::Source;
use serde_json::{Value, json};
use std::collections::HashMap;

const BOOKKEEPING: Style = AnsiColor::Cyan.on_default();
const VALUE: Style = AnsiColor::Green.on_default().bold();
/// However narrow the terminal is, a reason gets this many columns.
const NARROWEST_PROSE: usize = 30;
/// A longer name goes on in the next line of its box.
const WIDEST_NAME: usize = 24;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    passes: Passes,
    /// Show only this coroutine, by its name in the source or in the IR
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// Add the names that the coroutines and their slots have in the IR
    #[arg(long)]
    ir_names: bool,
    /// Print the frames as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let (text, level) = (Text::read(&args.input, &args.passes)?, args.passes.level);
    let optimising = text.clang.as_ref().and_then(|clang| clang.optimise_with_remarks(level).ok());
    let program = text.compile(args.json)?;
    let lowering = program.lower_for(args.json)?;
    let query = FrameQuery { function: args.function.as_deref(), ir_names: args.ir_names };
    let calls = coroscope_explain::calls::of(program.compilation);
    let mut frames = report::frames(program.compilation, &calls, query);
    match (query.function, frames.len()) {
        (Some(wanted), 0) => return Err(Status::FAILED.because(choice::none_named(&program, lowering, wanted))),
        (Some(wanted), 2..) => terminal::note(choice::several_named(lowering, &frames, wanted) + "\n"),
        _ => {}
    }
    // The frames are worth showing even if Clang's optimiser fails.
    let optimised = optimising.and_then(|job| job.wait().ok()).zip(program.clang.as_ref());
    let opinion = optimised.map(|(optimised, clang)| program.explainer.second_opinion(&optimised, clang.level(level)));
    let opinion = opinion.unwrap_or_default();
    let calls: Vec<_> = calls
        .iter()
        .enumerate()
        .map(|(index, call)| (call, opinion.calls.get(index).and_then(Option::as_ref)))
        .collect();
    if args.json {
        return show_json(program.source(), frames.iter().map(|frame| json_of(frame, &calls, &opinion)).collect());
    }
    if frames.is_empty() {
        terminal::note("No coroutine was split, so there are no frames.\n");
        if program.clang.is_some() {
            terminal::note(format_args!("{}.\n", choice::ONLY_IF_USED));
        }
    }
    let source = program.source();
    let library = if query.function.is_none() { choice::without_library(lowering, &mut frames) } else { String::new() };
    let clangs = |frame: &FrameReport| opinion.frame(frame.function).map(|it| clang_says(&it.text, it.differs, 0));
    let drawing = |frame| {
        [
            heading(frame, args.ir_names),
            clangs(frame).unwrap_or_default(),
            boxes(frame),
            others(frame),
            savings(frame, source),
        ]
        .concat()
    };
    let drawings = frames.iter().map(drawing).collect::<Vec<_>>().join("\n") + &library;
    let shows_all = query.function.is_none() && library.is_empty();
    let is_chosen = |call: &Call| shows_all || frames.iter().any(|frame| call.is_of(frame.function));
    let calls: Vec<_> = calls.into_iter().filter(|(call, _)| is_chosen(call)).collect();
    terminal::show(&(drawings + &paragraphs(program.compilation, &calls)))
}

/// The frame and each of its calls gain a `clang`, if Clang has an opinion of them.
fn json_of(frame: &FrameReport, calls: &[(&Call, Option<&CallOpinion>)], opinion: &Opinion) -> Value {
    let mut json = json!(frame);
    if let Some(FrameOpinion { size, align, allocated, differs, text, .. }) = opinion.frame(frame.function) {
        json["clang"] =
            json!({ "level": opinion.level, "size": size, "align": align, "differs": differs, "text": text });
        json["clang"]["allocated"] = json!(allocated);
        for (index, (_, clang)) in calls.iter().filter(|(call, _)| call.is_of(frame.function)).enumerate() {
            clang.iter().for_each(|clang| json["calls"][index]["clang"] = json!(clang));
        }
    }
    json
}

fn heading(frame: &FrameReport, ir_names: bool) -> String {
    let mut title = format!("{BOLD}{}{BOLD:#}", harmless(&frame.name));
    // The name of a lambda has its header already.
    title.extend(
        frame
            .file
            .filter(|_| !frame.name.starts_with("lambda on line "))
            .map(|header| format!(", in {}", harmless(header))),
    );
    if ir_names && !frame.name.starts_with('@') {
        title += &format!("  {DIM}@{}{DIM:#}", harmless(frame.function));
    }
    let (abi, size) = (frame.abi, bytes(frame.size));
    let summary = format!("{abi} ABI: {size} aligned to {}, {}", frame.align, harmless(&frame.home));
    format!("{title}\n{}\n", wrap(&summary, terminal::width()).join("\n"))
}

/// A slot, a member of one, or padding: the name and size inside the box, and the paragraphs beside it.
struct Row {
    /// Where its box starts. A member lies within the box above it.
    offset: Option<u64>,
    size: u64,
    name: String,
    style: Style,
    prose: Vec<String>,
}

/// The slots, with the padding between and behind them.
fn rows(frame: &FrameReport) -> Vec<Row> {
    let padding = |offset, end: u64| {
        let name = "(padding)".into();
        (offset < end).then(|| Row { offset: Some(offset), size: end - offset, name, style: DIM, prose: Vec::new() })
    };
    let (mut rows, mut end) = (Vec::new(), 0);
    for slot in &frame.slots {
        rows.extend(padding(end, slot.offset));
        let style = if slot.is_bookkeeping { BOOKKEEPING } else { VALUE };
        let shares =
            if slot.offset < end { " It shares bytes with a slot above, never needed at the same time." } else { "" };
        let prose = facts(slot).into_iter().chain([format!("{}{shares}", slot.reason)]).collect();
        rows.push(Row { offset: Some(slot.offset), size: slot.size, name: slot.name.clone(), style, prose });
        rows.extend(slot.members.iter().map(|member| Row {
            offset: None,
            size: member.size,
            name: format!("  .{}", member.name),
            style: Style::new(),
            prose: vec![format!("{}, at {}", member.ty, member.offset)],
        }));
        end = end.max(slot.offset + slot.size);
    }
    rows.extend(padding(end, frame.size));
    rows
}

/// A slot's type and role, as far as its reason does not give them.
fn facts(slot: &SlotReport) -> Option<String> {
    let role = slot.role.split(':').next().filter(|role| !slot.reason.contains(&format!("he {role}")));
    let role = role.filter(|_| !slot.is_bookkeeping).map(String::from);
    let ir = slot.ir.as_ref().filter(|_| !slot.is_bookkeeping).map(|name| format!("%{name}"));
    let facts: Vec<String> = [slot.ty.clone(), role, ir].into_iter().flatten().collect();
    (!facts.is_empty()).then(|| facts.join(", "))
}

fn boxes(frame: &FrameReport) -> String {
    let rows = rows(frame);
    let name_lines = |name: &str| match harmless(name) {
        short if short.chars().count() <= WIDEST_NAME || short.starts_with(' ') => vec![short],
        long => wrap(&long, WIDEST_NAME),
    };
    let widths = rows.iter().flat_map(|row| name_lines(&row.name)).map(|line| line.chars().count());
    let Some(names) = widths.max() else { return String::new() };
    let (margin, sizes) = (frame.size.to_string().len() + 2, frame.size.to_string().len() + 2);
    let inside = names + 2 + sizes;
    let width = terminal::width().saturating_sub(margin + inside + 6).max(NARROWEST_PROSE);
    let rule = |offset: u64, left, right| format!("{offset:>margin$} {left}{}{right}\n", "─".repeat(inside + 2));

    let mut drawing = "\n".to_owned();
    for (index, Row { offset, size, name, style, prose }) in rows.iter().enumerate() {
        drawing.extend(offset.map(|at| if index == 0 { rule(at, '┌', '┐') } else { rule(at, '├', '┤') }));
        let name = name_lines(name);
        let prose: Vec<String> = prose.iter().flat_map(|paragraph| wrap(&harmless(paragraph), width)).collect();
        for line in 0..name.len().max(prose.len()) {
            let [name, prose] = [&name, &prose].map(|lines| lines.get(line).map_or("", String::as_str));
            let size = if line == 0 { format!("{size} B") } else { String::new() };
            drawing += format!("{:margin$} │ {style}{name:names$}{style:#}  {size:>sizes$} │ {prose}", "").trim_end();
            drawing += "\n";
        }
    }
    drawing + &rule(frame.size, '└', '┘')
}

/// The variables that have no slot of their own. Those with the same reason share a line.
fn others(frame: &FrameReport) -> String {
    let (mut groups, mut indices) = (Vec::<(&str, Vec<&str>)>::new(), HashMap::new());
    for variable in &frame.others {
        let index = *indices.entry(&variable.reason).or_insert_with(|| {
            groups.push((&variable.reason, Vec::new()));
            groups.len() - 1
        });
        groups[index].1.push(&variable.name);
    }
    let lines = groups.iter().map(|(reason, names)| paragraph(&format!("{}: {reason}", names.join(", "))));
    section("Not in the frame", lines.collect())
}

fn savings(frame: &FrameReport, source: &Source) -> String {
    let cures = frame.savings.iter().map(|saving| paragraph(&saving.cure.text) + &changed_lines(&saving.cure, source));
    section("To make it smaller", cures.collect())
}

fn section(title: &str, body: String) -> String {
    if body.is_empty() { body } else { format!("\n  {title}:\n{body}") }
}

fn paragraph(text: &str) -> String {
    format!("    {}\n", wrap(&harmless(text), terminal::width().saturating_sub(6)).join("\n      "))
}

fn bytes(count: u64) -> String {
    format!("{count} byte{}", if count == 1 { "" } else { "s" })
}
