//! `events`: a run as the steps of its own language, as a table or as JSON.

use crate::args::{Input, Passes};
use crate::lines::show_json;
use crate::program::Text;
use crate::status::{Result, Status};
use crate::terminal::{self, BOLD, DIM, harmless};
use coroscope_explain::debug::{Event, EventList};
use coroscope_interp::Ending;
use coroscope_ir::diag::{Code, Source, count};
use serde_json::json;

/// Steps of the interpreter after which a program is taken not to end.
const STEPS: u64 = 50_000_000;
/// A longer text pushes its own consequence to the right, and not the whole column.
const WIDEST_TEXT: usize = 44;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    passes: Passes,
    /// Print at most this many events
    #[arg(long, value_name = "COUNT", default_value_t = 1000)]
    limit: usize,
    /// Print the events as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let program = Text::read(&args.input, &args.passes)?.compile(args.json)?;
    program.lower_for(args.json)?;
    let list = match EventList::of(program.compilation, args.limit, STEPS) {
        Ok(list) => list,
        Err(errors) => return program.refuse(&errors, args.json),
    };
    if args.json {
        show_json(program.source(), json!(list.report(program.source())))?;
    } else {
        terminal::show(&(table(program.source(), &list.events) + &last_line(&list)))?;
        _ = program.report(&list.diagnostics);
    }
    Ok(Status(list.ending.status()))
}

fn table(source: &Source, events: &[Event]) -> String {
    let cells = |event: &Event| {
        let line = event.line.map(|line| source.line_words(line)).unwrap_or_default();
        [&event.number.to_string(), &event.coroutine, &line, &event.text, &event.consequence].map(|it| harmless(it))
    };
    let rows: Vec<_> = events.iter().map(cells).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let (numbers, names, lines, texts) = (width(0), width(1), width(2), width(3).min(WIDEST_TEXT));
    let row = |[number, name, line, text, consequence]: &[String; 5]| {
        let start = format!("{DIM}{number:>numbers$}{DIM:#}  {BOLD}{name:names$}{BOLD:#}  {DIM}{line:lines$}{DIM:#}");
        match consequence.as_str() {
            "" => format!("{start}  {text}\n"),
            _ => format!("{start}  {text:texts$}  {DIM}{consequence}{DIM:#}\n"),
        }
    };
    rows.iter().map(row).collect()
}

fn last_line(list: &EventList) -> String {
    let ending = match list.ending {
        Ending::Exited(status) => format!("ends with status {status}"),
        Ending::CutOff => format!("is still running after {} million steps", STEPS / 1_000_000),
        Ending::Exhausted(ref stop) if stop.code == Code::Unsupported => "gets to what coroscope cannot run".to_owned(),
        _ => "stops at a fault".to_owned(),
    };
    match list.has_more {
        true => format!(
            "The list stops after {}; raise `--limit` to see more. The program goes on, and {ending}.\n",
            count(list.events.len(), "event")
        ),
        false => format!("The program {ending}.\n"),
    }
}
