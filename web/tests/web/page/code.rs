//! The Code view: when it opens, its folds and changes, and what it shares with the IR, the frame and the debugger.

use super::{Page, example, examples};
use coroscope_driver::{Abi, Language, Level, Options};
use coroscope_harness::{File, page_clang};
use coroscope_web::examples::EXAMPLES;
use coroscope_web::protocol::debug::{Granularity, Move};
use coroscope_web::protocol::{CodeRow, Heading, Row, RowChange, StageId, Stop, Tab, Translation};
use coroscope_web::scene::{Scene, embedded, link};
use coroscope_web::state::{
    Action, Choice, ClangAction, ClangStatus, DebugAction, Detail, Export, Marks, Outline, Piece, Upcoming,
};
use std::collections::BTreeSet;

impl Page {
    /// The C++ example of tasks, compiled by the page's Clang.
    fn with_task() -> Page {
        Page::with_cpp("assets/examples/task.cpp")
    }

    fn with_cpp(path: &str) -> Page {
        let (mut page, file) = (Page::open(), File::at(path));
        page.act(Action::OpenFile { name: "main.cpp".into(), text: file.text() });
        page.act(Action::Clang(ClangAction::Status(ClangStatus::Ready)));
        let page_clang::Translation { ir, messages } = page_clang::translate(file.path());
        page.act(Action::Clang(ClangAction::Translated(Translation { ir, messages })));
        page
    }

    fn outline(&self) -> Outline<'_> {
        Outline { rows: &self.view().listing.rows, opened: &self.state.panes.opened }
    }

    fn in_sight(&self) -> Vec<usize> {
        self.outline().pieces(|_| false).iter().flat_map(Piece::rows).collect()
    }

    #[track_caller]
    fn row_with(&self, text: &str) -> usize {
        let found = self.view().listing.rows.iter().position(|row| row.text.contains(text));
        found.unwrap_or_else(|| panic!("no `{text}` in {:#?}", self.rows(|_| true)))
    }

    fn pick(&mut self, row: usize) {
        let lines = self.view().listing.rows[row].line.into_iter().collect();
        self.act(Action::Detail(Detail::PickRow(row, Marks { lines, ..Marks::default() })));
    }

    fn counterparts(&self) -> Vec<&str> {
        let rows = self.outline().rows_of(&self.state.panes.picked);
        rows.into_iter().map(|row| self.view().listing.rows[row].text.trim()).collect()
    }

    fn open_fold(&mut self, row: usize) {
        let fold = self.view().listing.rows[row].heading().unwrap().fold;
        self.act(Action::Detail(Detail::Fold { fold, open: true, row }));
    }

    /// Every stop from the LLVM IR of the input onwards, but for the passes that leave the function alone.
    fn stops(&self) -> Vec<Stop> {
        let rail = &self.view().rail;
        let first = rail.iter().position(|card| card.stage == StageId::Translate).unwrap_or(0);
        let cards = rail[first..].iter().filter(|card| !card.quiet);
        let steps = |count| [None].into_iter().chain((0..count).map(Some));
        cards.flat_map(|card| steps(card.steps.len()).map(|step| Stop { stage: card.stage, step })).collect()
    }

    fn show(&mut self, stop: Stop, tab: Tab) {
        self.dispatch(Action::Go(stop));
        self.act(Action::ShowTab(tab));
    }
}

#[test]
fn coro_opens_on_code_and_ir_on_its_changes() {
    let mut page = Page::open();
    assert!(page.view().tab == Tab::Code && page.view().listing.is_code);
    for (language, tab) in [(Language::Llvm, Tab::Changes), (Language::Mlir, Tab::Changes), (Language::Cpp, Tab::Code)]
    {
        page.act(Action::Pick(Choice::Tab(language)));
        assert_eq!(page.state.selection.tab, tab, "{language:?}");
    }
    // A learner who has turned to the IR stays there.
    page.act(Action::ShowTab(Tab::Ir));
    page.act(Action::Pick(Choice::Tab(Language::Coro)));
    assert_eq!(page.view().tab, Tab::Ir);
}

#[test]
fn changes_stay_shown_from_code_to_ir_and_past_a_diagram() {
    let mut page = Page::open();
    assert_eq!(page.state.as_text_tab(Tab::Changes), Tab::Ir);
    page.act(Action::ShowTab(Tab::CodeChanges));
    page.act(Action::ShowTab(Tab::Graph));
    assert_eq!(page.state.as_text_tab(Tab::Ir), Tab::Changes);
}

#[test]
fn a_scene_that_names_no_tab_shows_the_changes_of_the_ir() {
    let tab = |attributes: &str| {
        let json = format!(r#"{{"text":"fn main() {{}}","file":null,"attributes":{{{attributes}}}}}"#);
        Page::showing(&embedded(&json).unwrap().scene).view().tab
    };
    assert_eq!(tab(""), Tab::Changes);
    assert_eq!(tab(r#""views":"changes code""#), Tab::Changes);
    assert_eq!(tab(r#""views":"source code""#), Tab::Code);
    let scene = link::decode(&link::encode(&Scene::new(Language::Coro, "fn main() {}")).unwrap()).unwrap();
    assert_eq!(Page::showing(&scene).view().tab, Tab::Changes);
}

/// Without the title of the frame's struct, which is not folded at the step that lays it out.
fn texts(page: &Page, without: RowChange) -> Vec<String> {
    let rows = page.view().listing.rows.iter().filter(|row| row.change != without);
    let is_struct_title = |row: &Row| row.heading().is_some_and(|heading| heading.fold == u32::MAX);
    rows.filter(|row| !is_struct_title(row)).map(|row| row.text.replacen("// ", "", 1)).collect()
}

#[test(each = examples().filter(|example| example.stem() != "mistake"))]
fn the_changes_of_each_stop_lead_from_the_last_code_to_the_next(example: File) {
    for level in Level::ALL {
        let mut page = Page::with(&example.text());
        page.set_level(level);
        let (mut last, mut before_pass) = (None, None);
        for stop in page.stops() {
            page.show(stop, Tab::Code);
            assert!(page.rows(|change| change != RowChange::Same).is_empty());
            let plain = texts(&page, RowChange::Removed);
            page.show(stop, Tab::CodeChanges);
            assert_eq!(texts(&page, RowChange::Removed), plain, "{level:?} {stop}");
            // The first step of a pass starts where the pass does.
            let earlier = if stop.step == Some(0) { before_pass.clone() } else { last.take() };
            if let Some(earlier) = &earlier {
                assert_eq!(texts(&page, RowChange::Added), *earlier, "{level:?} {stop}");
            }
            (before_pass, last) = (earlier, Some(plain));
        }
    }
}

#[test]
fn the_struct_of_the_frame_comes_with_its_step() {
    let mut page = Page::open();
    for function in ["fib", "fib.resume"] {
        page.act(Action::Open(function.into()));
        page.go("coro-split", Some(1));
        assert!(!page.rows(|_| true).iter().any(|row| row.starts_with("struct")));
        page.go("coro-split", Some(2));
        assert!(page.in_sight().contains(&page.row_with("struct fib_frame")));
        for stop in ["coro-split/spills", "coro-cleanup", "wasm"] {
            page.show(stop.parse().unwrap(), Tab::Code);
            assert!(!page.in_sight().contains(&page.row_with("struct fib_frame")), "{stop}");
            assert!(page.view().listing.rows[0].text.contains("40 bytes"), "{stop}");
        }
    }
}

#[test]
fn a_function_that_is_not_there_has_a_caption() {
    let mut page = Page::open();
    let caption = |page: &Page| page.view().listing.caption.clone().unwrap();
    page.act(Action::Open("fib.resume".into()));
    assert!(caption(&page).contains("not made yet") && page.view().listing.is_code);

    let mut page =
        Page::with("define internal void @unused() {\n  ret void\n}\ndefine i32 @main() {\n  ret i32 0\n}\n");
    page.set_level(Level::O2);
    page.show(StageId::Wasm.into(), Tab::Code);
    assert!(caption(&page).contains("is deleted by") && page.view().listing.rows.is_empty());

    let mut page = Page::with(EXAMPLES[example("One await")].text);
    page.act(Action::ShowTab(Tab::Code));
    assert!(caption(&page).contains("still MLIR") && page.view().listing.is_mlir);
    page.row_with("async.");
    page.act(Action::Go(StageId::Translate.into()));
    assert!(page.view().listing.is_code);
}

#[test]
fn a_picked_row_is_found_in_the_other_tab() {
    let mut page = Page::open();
    page.pick(page.row_with("a + b"));
    page.act(Action::ShowTab(Tab::Changes));
    assert_eq!(page.state.marks.lines, [6]);
    assert!(page.counterparts().iter().any(|row| row.starts_with("%next = add")), "{:?}", page.counterparts());
    assert!(!page.counterparts().iter().any(|row| row.contains("icmp")));
    page.assert_seen_by(&mut Page::unanswered());

    page.pick(page.row_with("icmp"));
    page.act(Action::ShowTab(Tab::Code));
    assert!(matches!(page.counterparts()[..], [row] if row.contains("n > 0")), "{:?}", page.counterparts());
    // At another stop the instructions are others, and only the source line stays marked.
    page.act(Action::Forward);
    assert!(page.counterparts().is_empty() && !page.state.marks.lines.is_empty());
}

#[test]
fn a_variable_has_the_colour_and_the_value_of_its_slot() {
    let mut page = Page::open();
    page.act(Action::Open("fib.resume".into()));
    page.go("coro-cleanup", None);
    let (view, mut seen) = (page.view(), BTreeSet::new());
    for row in &view.listing.rows {
        for mention in &row.code.as_ref().unwrap().mentions {
            let Some(slot) = mention.slot.map(|index| &view.slots()[index]) else { continue };
            assert!(row.text[mention.column..].starts_with(&slot.key), "{row:?}");
            assert_eq!(Marks::from(view.listing.values[&mention.name]).slot_among(view.slots()), mention.slot);
            seen.insert(&*slot.key);
        }
    }
    assert!(seen.is_superset(&["a", "b", "n"].into()), "{seen:?}");
}

#[test]
fn folds_are_closed_at_first_and_stay_open_from_pass_to_pass() {
    let mut page = Page::with_task();
    let (title, handler) = (page.row_with("if anything throws"), page.row_with("unhandled_exception()"));
    assert!(page.in_sight().contains(&title) && page.outline().stand_in(handler) == title);
    let (before, heading) = (page.in_sight().len(), page.view().listing.rows[title].heading().unwrap());
    page.open_fold(title);
    assert_eq!(page.in_sight().len(), before + heading.lines);
    assert_eq!(link::decode(&link::encode(&page.state.scene()).unwrap()).unwrap().panes.opened, [heading.fold]);

    page.go("coro-early", None);
    assert!(page.in_sight().contains(&page.row_with("unhandled_exception()")));
    page.act(Action::Detail(Detail::Fold { fold: heading.fold, open: false, row: 0 }));
    assert!(!page.in_sight().contains(&page.row_with("unhandled_exception()")));
}

#[test]
fn an_aside_leads_to_its_label() {
    let page = Page::with_task();
    let rows = &page.view().listing.rows;
    let asides = rows.iter().flat_map(|row| &row.code.as_ref().unwrap().asides);
    let leading: Vec<_> = asides.filter_map(|aside| Some((&aside.action, aside.leads_to?))).collect();
    assert!(!leading.is_empty());
    for (action, (fold, row)) in leading {
        assert_eq!(format!("goto {}", rows[row].text.trim()), format!("{action}:"));
        assert_eq!(rows[page.outline().stand_in(row)].heading().unwrap().fold, fold);
    }
}

#[test]
fn a_co_await_stands_for_its_steps() {
    let mut page = Page::with_task();
    let step = page.row_with("await_ready");
    let (summary, rows) = (page.outline().summary_of(step), page.view().listing.rows.clone());
    assert!(rows[summary].text.contains("co_await") && !page.in_sight().contains(&step));
    assert!(rows[step].instructions.iter().all(|it| rows[summary].instructions.contains(it)));
    assert_eq!(page.outline().rows_of(&rows[step].instructions), [summary]);
    page.open_fold(page.outline().stand_in(step));
    page.open_fold(summary);
    assert!(page.in_sight().contains(&step));
    assert_eq!(page.outline().rows_of(&rows[step].instructions), [step]);
}

#[test]
fn a_step_of_a_co_await_within_a_fold_needs_both_open() {
    let row = |under, heading: Option<(u32, bool)>| {
        let heading = heading.map(|(fold, is_summary)| Heading { fold, is_summary, lines: 1, changed: 0 });
        Row {
            code: Some(CodeRow { under, heading, ..CodeRow::default() }),
            ..Row::new(RowChange::Same, "".into(), None)
        }
    };
    let rows = [row(None, Some((4, false))), row(Some(0), Some((5, true))), row(Some(1), None)];
    for (opened, stand_in) in [(&[][..], 0), (&[5], 0), (&[4], 1), (&[4, 5], 2)] {
        assert_eq!(Outline { rows: &rows, opened }.stand_in(2), stand_in, "{opened:?}");
    }
    // The debugger's row is shown even so.
    assert_eq!(Outline { rows: &rows, opened: &[] }.pieces(|row| row == 1), [Piece::Row(0), Piece::Row(1)]);
}

#[test]
fn a_closed_fold_counts_its_changes() {
    let mut page = Page::open();
    page.show("coro-split".parse().unwrap(), Tab::CodeChanges);
    let hidden = (0..page.view().listing.rows.len()).filter(|&row| row != 0 && page.outline().stand_in(row) == 0);
    let heading = page.view().listing.rows[0].heading().unwrap();
    assert!(heading.changed > 0 && heading.changed == hidden.count());
}

#[test]
fn the_debugger_marks_the_row_that_has_the_instruction_of_the_ir() {
    for (abi, level) in [Abi::Switch, Abi::Retcon, Abi::Async].into_iter().flat_map(|it| Level::ALL.map(|at| (it, at)))
    {
        let mut page = Page::open();
        page.act(Action::Set(Options { abi, level, ..Options::default() }));
        let stops = page.stops();
        for &stop in if level == Level::O0 { &stops[..] } else { &stops[stops.len() - 2..] } {
            page.act(Action::Go(stop));
            page.dispatch(Action::ShowTab(Tab::Code));
            page.act(Move::Close.into());
            for _ in 0..30 {
                page.act(Move::Forward(Granularity::Instruction).into());
                let Some(instruction) = page.state.debugger.now().unwrap().instruction.clone() else { break };
                assert_eq!(page.view().tab, Tab::Code);
                if instruction.function == page.view().function {
                    let row = page.state.debugger.row_in(page.view());
                    page.pick(row.unwrap_or_else(|| panic!("{abi:?} {level:?} {stop}: {instruction:?}")));
                    page.act(Action::ShowTab(Tab::Ir));
                    let has_text = instruction.in_code.position == instruction.position;
                    assert!(!has_text || page.counterparts().contains(&&*instruction.text), "{abi:?} {level:?} {stop}");
                    page.act(Action::ShowTab(Tab::Code));
                }
            }
        }
    }
}

#[test]
fn the_debugger_has_a_row_in_cpp_and_in_translated_mlir() {
    for mut page in [Page::with_task(), Page::with(EXAMPLES[example("One await")].text)] {
        let stops = page.stops();
        for stop in [stops[0], stops[stops.len() - 1]] {
            page.show(stop, Tab::Code);
            page.act(Move::Close.into());
            let mut marked = 0;
            for _ in 0..300 {
                page.act(Move::Forward(Granularity::Instruction).into());
                let Some(instruction) = &page.state.debugger.now().unwrap().instruction else { break };
                if instruction.function == page.view().function {
                    assert!(page.state.debugger.row_in(page.view()).is_some(), "{stop}: {instruction:?}");
                    marked += 1;
                }
            }
            assert!(marked > 0 && page.view().listing.is_code, "{stop}");
        }
    }
}

#[test]
fn the_debugger_marks_the_copy_of_a_clean_up_that_runs() {
    let mut page = Page::with_cpp("web/tests/web/page/clean-ups.cpp");
    for stop in ["input", "coro-cleanup"] {
        page.show(stop.parse().unwrap(), Tab::Code);
        page.act(Move::Close.into());
        let (mut ways, mut last) = (Vec::new(), None);
        loop {
            page.act(Move::Forward(Granularity::Instruction).into());
            let Some(instruction) = &page.state.debugger.now().unwrap().instruction else { break };
            let row = page.state.debugger.row_in(page.view()).filter(|_| instruction.function.contains("walk"));
            let (Some(row), rows) = (row, &page.view().listing.rows) else { continue };
            if last.replace(row) != Some(row) && rows[row].text.contains("~Log") {
                // A copy is known by the row above it.
                let above = |text| rows[row - 1].text.contains(text);
                let known = [("keep(", "round"), ("==", "break"), ("throw", "throw")];
                ways.push(known.into_iter().find(|(text, _)| above(*text)).map_or("destroy", |(_, way)| way));
            }
        }
        assert_eq!(ways, ["round", "break", "round", "throw", "destroy"], "{stop}");
    }
}

#[test]
fn the_debugger_says_what_is_next_in_the_terms_of_the_view() {
    let mut page = Page::open();
    page.act(Action::Debug(DebugAction::Toggle(6)));
    page.act(Move::Forward(Granularity::Breakpoint).into());
    let row = page.view().listing.rows[page.row_with("a + b")].text.trim().to_owned();
    assert_eq!(page.state.upcoming(), Some(Upcoming::Code(row)));
    page.act(Action::ShowTab(Tab::Ir));
    assert!(matches!(page.state.upcoming(), Some(Upcoming::Instruction(text)) if text.starts_with("%next = add")));
    page.dispatch(Action::ShowTab(Tab::Code));
    page.act(Action::Open("main".into()));
    assert_eq!(page.state.upcoming(), Some(Upcoming::Elsewhere("fib".into())));
}

#[test]
fn the_words_around_the_code_have_no_names_of_the_ir() {
    for mut page in [Page::open(), Page::with_task()] {
        page.set_level(Level::O2);
        let mut has_ir = [false; 2];
        for stop in page.stops() {
            for (tab, has_ir) in [Tab::CodeChanges, Tab::Changes].into_iter().zip(&mut has_ir) {
                page.show(stop, tab);
                let notes = page.view().description.notes.iter().map(|note| &note.text);
                let is_ir = |text: &String| ["`@", "`%", "`coro.", "`noalias"].iter().any(|it| text.contains(it));
                *has_ir |= notes.chain(&page.view().listing.caption).any(is_ir);
            }
        }
        assert_eq!(has_ir, [false, true]);
    }
}

#[test]
fn a_breakpoint_is_shown_on_the_row_where_it_stops() {
    let mut page = Page::with_task();
    page.act(Action::Go("coro-cleanup".parse().unwrap()));
    page.act(Action::Debug(DebugAction::Toggle(48)));
    page.act(Move::Forward(Granularity::Breakpoint).into());
    let call = Some(page.row_with("= square("));
    assert_eq!([page.outline().breakpoint_row(48), page.state.debugger.row_in(page.view())], [call; 2]);
}

#[test]
fn a_breakpoint_is_set_and_cleared_from_a_row() {
    let mut page = Page::open();
    let line = page.view().listing.rows[page.row_with("a + b")].line.unwrap();
    page.act(Action::Debug(DebugAction::Toggle(line)));
    page.act(Move::Forward(Granularity::Breakpoint).into());
    assert_eq!(page.state.debugger.row_in(page.view()), Some(page.row_with("a + b")));
    page.act(Action::Debug(DebugAction::Toggle(line)));
    assert!(page.state.panes.breakpoints.is_empty());
}

#[test]
fn only_coro_that_is_wholly_lowered_is_offered_as_cpp() {
    let mut page = Page::open();
    assert!(page.state.has_cpp());
    page.act(Action::Export(Export::Cpp));
    let file = page.state.exported.clone().unwrap();
    let text = String::from_utf8_lossy(&file.bytes);
    assert!(file.name == "program.cpp" && text.contains("fib_resume(") && text.contains(" main("), "{text}");

    page.act(Action::Set(Options::default().with_passes("coro-early".parse().unwrap())));
    assert!(!page.state.has_cpp());
    assert!(!Page::with(EXAMPLES[example("C++")].text).state.has_cpp());
}
