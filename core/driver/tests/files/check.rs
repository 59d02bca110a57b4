//! The stage check: it passes right passes, and names a broken one.

use crate::support::compile;
use coroscope_driver::{Behaviour, Check, CheckOptions, Compilation, Level, Mark, Options, Pass, StageId, Verdict};
use coroscope_harness::{File, files};
use coroscope_interp::{Ending, Outcome, Output, Stream};
use coroscope_ir::diag::Code;
use coroscope_ir::{BinaryOp, Function, Op, Value};
use coroscope_passes::{Item, Kind, Needs, PassContext, Row, Scope};

const HALVE: &str = include_str!("../../../../tests/run/coroutines/switch-alloc-elision.ll");

fn checked(compilation: &Compilation, every_stage: bool) -> Check {
    compilation.check(CheckOptions { every_stage, ..CheckOptions::default() })
}

fn behaviours(check: &Check) -> Vec<Behaviour> {
    check.marks.iter().map(|mark| mark.behaviour).collect()
}

/// A pass from outside the table, which does `damage` to one function.
fn vandal(name: &'static str, damage: fn(&mut Function)) -> Pass {
    let run = Box::leak(Box::new(move |context: &mut PassContext, symbol| {
        let mut function = Function::clone(context.module.function(symbol).unwrap());
        if &**function.name() == name {
            damage(&mut function);
            context.set(symbol, function);
        }
    }));
    let row =
        Row { name: "vandal", purpose: "", kind: Kind::Lowering, needs: Needs::Nothing, scope: Scope::Function(run) };
    Pass::Custom(Box::leak(Box::new(row)))
}

/// With the vandal among the passes of `-O0`, behind `after`.
fn broken(after: Pass, name: &'static str, damage: fn(&mut Function)) -> Compilation {
    broken_in(HALVE, after, name, damage)
}

fn broken_in(text: &str, after: Pass, name: &'static str, damage: fn(&mut Function)) -> Compilation {
    let mut passes: Vec<_> = Options::default().plan().passes().collect();
    passes.insert(passes.iter().position(|&pass| pass == after).unwrap() + 1, vandal(name, damage));
    compile(text, Options::default().with_passes(passes.into_iter().collect()))
}

#[test]
fn a_pass_that_makes_an_attribute_false_is_blamed() {
    let text = "define i32 @f() {\nret i32 0\n}\ndefine i32 @main() {\n%n = call i32 @f()\nret i32 %n\n}";
    let lie = |function: &mut Function| function.attrs.function_mut().add(coroscope_ir::AttrKind::NoReturn);
    let check =
        checked(&compile(text, Options::default().with_passes([vandal("f", lie)].into_iter().collect())), false);
    assert_eq!(
        (check.verdict, check.culprit.map(|it| it.name().to_string())),
        (Verdict::Differs, Some("vandal".into()))
    );
    assert!(check.reason().unwrap().message.contains("breaks `noreturn`"), "{:?}", check.diagnostics);
}

fn multiply_for_divide(function: &mut Function) {
    let divisions = function.insts.values_mut().filter(|data| data.op == Op::Binary(BinaryOp::SDiv));
    divisions.for_each(|data| data.op = Op::Binary(BinaryOp::Mul));
}

#[test(each = files(["tests/run/coroutines/*.ll"]))]
fn every_pass_keeps_the_behaviour_at_both_levels(file: File) {
    let text = file.text();
    for level in Level::ALL {
        let options = CheckOptions { every_stage: true, ..CheckOptions::default() };
        let check = compile(&text, level).check(options);
        assert_eq!((check.verdict, &check.diagnostics[..]), (Verdict::Same, &[][..]));
        let is_good = |mark: &Mark| matches!(mark.behaviour, Behaviour::Same | Behaviour::Unchanged);
        assert!(check.marks.iter().all(|mark| mark.verified && is_good(mark)));
        // Only arithmetic on addresses excuses a wrong backend.
        let mut check = check;
        check.compare_wasm(&Outcome { ending: Ending::Exited(99), ..check.input.clone().unwrap() });
        assert!(check.verdict == Verdict::Differs || text.contains("ptrtoint"), "{:?}", check.diagnostics);
    }
}

#[test]
fn only_what_was_run_is_marked_the_same() {
    use Behaviour::*;
    let compilation = compile(HALVE, Level::O0);
    assert_eq!(behaviours(&checked(&compilation, false)), [Unchanged, NotChecked, NotChecked, Same]);
    assert_eq!(behaviours(&checked(&compilation, true)), [Unchanged, Same, Same, Same]);
}

#[test]
fn a_pass_that_changes_the_output_is_named_with_the_first_differing_line() {
    for (pass, function) in [(Pass::CORO_SPLIT, "halve.resume"), (Pass::CORO_CLEANUP, "halve")] {
        for every_stage in [false, true] {
            let check = checked(&broken(pass, function, multiply_for_divide), every_stage);
            assert_eq!((check.verdict, check.culprit.map(StageId::name)), (Verdict::Differs, Some("vandal")));
            let first = check.marks.iter().find(|mark| mark.behaviour == Behaviour::Differs);
            assert_eq!(first.map(|mark| mark.stage.name()), Some("vandal"));
            let difference = check.difference.unwrap();
            let lines = (difference.line, difference.expected.unwrap(), difference.found.unwrap());
            match pass {
                _ if pass == Pass::CORO_SPLIT => assert_eq!(lines, (4, "value -25\n".into(), "value -100\n".into())),
                _ => assert_eq!(lines, (3, "value -50\n".into(), "value -200\n".into())),
            }
        }
    }
}

#[test]
fn a_pass_is_named_among_the_rounds_of_o2_too() {
    let mut passes = Level::O2.pipeline();
    let Item::Cgscc(walk) = &mut passes.0[1] else { panic!("{passes}") };
    walk.insert(2, Item::Repeat(2, vec![Item::Pass(vandal("halve", multiply_for_divide))]));
    let check = checked(&compile(HALVE, Options::from(Level::O2).with_passes(passes)), false);
    assert_eq!((check.verdict, check.culprit.unwrap().to_string()), (Verdict::Differs, "vandal".into()));
    assert!(check.reason().unwrap().message.starts_with("vandal changes what the program does"));
}

#[test]
fn addresses_excuse_only_what_they_can_explain() {
    let with_main = |before: &str, after: &str| {
        let main = format!("%a = alloca i8\n%b = alloca i8\n{before}\n%r = call i32 @old()\n{after}\nret i32 %r");
        let shown = "@shown = constant [4 x i8] c\"%p\\0A\\00\"";
        format!("{}\n{shown}\ndefine i32 @main() {{\n{main}\n}}", HALVE.replace("@main", "@old"))
    };
    let (order, bits) = ("icmp ult ptr %a, %b", "%n = ptrtoint ptr %a to i64\nicmp eq i64 %n, 1\n");
    let print = "call i32 (ptr, ...) @printf(ptr @shown, ptr %a)";
    // Each choice falls alike in both runs, is masked, or comes after the difference.
    for text in [with_main(order, ""), with_main(bits, ""), with_main(print, ""), with_main("", order)] {
        let check = checked(&broken_in(&text, Pass::CORO_SPLIT, "halve.resume", multiply_for_divide), false);
        assert_eq!((check.verdict, check.culprit.map(StageId::name)), (Verdict::Differs, Some("vandal")));
    }
    let low_bits = |mask| {
        format!("%c = alloca i64, align 8\n%n = ptrtoint ptr %c to i64\n%low = and i64 %n, {mask}\nicmp eq i64 %low, 0")
    };
    let (fixed, open) = (low_bits(7), low_bits(15));
    let cases = [
        (order, "", Verdict::NotChecked),
        ("", order, Verdict::Differs),
        (print, "", Verdict::Differs),
        (&fixed, "", Verdict::Differs),
        (&open, "", Verdict::NotChecked),
    ];
    for (before, after, verdict) in cases {
        let mut check = checked(&compile(&with_main(before, after), Level::O0), false);
        check.compare_wasm(&Outcome { output: Output::default(), ending: Ending::Exited(0) });
        assert_eq!(check.verdict, verdict, "{before} {after}");
    }
}

#[test]
fn a_pass_that_changes_only_the_exit_status_is_named() {
    let exit_with_3 = |main: &mut Function| {
        let returns = main.insts.values_mut().filter(|data| data.op == Op::Ret);
        returns.for_each(|data| data.args[0] = Value::Int(coroscope_ir::Type::I32, 3));
    };
    let check = checked(&broken(Pass::CORO_EARLY, "main", exit_with_3), false);
    assert_eq!(
        (check.verdict, check.culprit.map(StageId::name), check.difference),
        (Verdict::Differs, Some("vandal"), None)
    );
    assert!(check.diagnostics[0].message.contains("exits with status 3"));
}

#[test]
fn a_pass_that_forgets_its_spills_is_named() {
    let no_stores = |function: &mut Function| {
        let insts = function.insts.clone();
        let is_spill = |inst| matches!(insts[inst].op, Op::Store(_)) && !insts[inst].args[0].is_constant();
        function.blocks.values_mut().for_each(|block| block.insts.retain(|&inst| !is_spill(inst)));
    };
    let check = checked(&broken(Pass::CORO_SPLIT, "halve", no_stores), false);
    assert_eq!((check.verdict, check.culprit.map(StageId::name)), (Verdict::Differs, Some("vandal")));
    assert_eq!(check.diagnostics.last().unwrap().code, Code::UndefinedValue);
}

#[test]
fn a_pass_that_breaks_the_ir_is_named() {
    let no_result = |main: &mut Function| {
        main.insts.values_mut().filter(|data| data.op == Op::Ret).for_each(|data| data.args.clear());
    };
    let check = checked(&broken(Pass::CORO_EARLY, "main", no_result), false);
    assert_eq!((check.verdict, check.culprit.map(StageId::name)), (Verdict::Invalid, Some("vandal")));
    assert!(check.diagnostics[0].message.starts_with("vandal broke `@main`"), "{:?}", check.diagnostics);
    assert!(check.marks[2..].iter().all(|mark| !mark.verified && mark.behaviour == Behaviour::NotChecked));
}

#[test]
fn a_run_that_is_cut_off_is_never_the_same() {
    let compilation = compile(HALVE, Level::O0);
    let verdict = |options| compilation.check(options).verdict;
    let verdicts: Vec<_> =
        (0..30).map(|n| verdict(CheckOptions { budget: n * n * 50, ..Default::default() })).collect();
    assert_eq!(
        verdicts.chunk_by(|a, b| a == b).map(|run| run[0]).collect::<Vec<_>>(),
        [Verdict::NotChecked, Verdict::Same]
    );
    let starved = compilation.check(CheckOptions { budget: 10, ..Default::default() });
    assert_eq!(starved.reason().map(|reason| reason.code), Some(Code::NotChecked));
    assert_eq!(verdict(CheckOptions { may_go_on: &|| false, ..Default::default() }), Verdict::NotChecked);

    let endless = |main: &mut Function| {
        let (entry, spin) = (main.entry(), main.append_block("spin", Default::default()));
        let (jump, last) = (coroscope_ir::InstData::jump(spin, Default::default()), main.terminator(entry));
        main[last] = jump.clone();
        main.append(spin, jump);
    };
    assert_eq!(checked(&broken(Pass::CORO_CLEANUP, "main", endless), false).verdict, Verdict::NotChecked);
}

#[test]
fn the_wasm_is_one_more_stage() {
    let check = checked(&compile(HALVE, Level::O0), false);
    let input = check.input.clone().unwrap();
    let mut wrong = Output::default();
    wrong.write(Stream::Stdout, b"value 91\n");
    let cases = [
        (input.clone(), Verdict::Same, None),
        (Outcome { ending: Ending::CutOff, output: Output::default() }, Verdict::NotChecked, None),
        (Outcome { ending: Ending::Exited(1), ..input.clone() }, Verdict::Differs, Some("wasm")),
        (Outcome { ending: Ending::CutOff, output: wrong }, Verdict::Differs, Some("wasm")),
    ];
    for (wasm, verdict, pass) in cases {
        let mut check = check.clone();
        check.compare_wasm(&wasm);
        assert_eq!((check.verdict, check.culprit.map(StageId::name)), (verdict, pass));
    }
}

#[test]
fn a_program_may_print_its_frame_sizes_and_count_its_allocations() {
    let telling = HALVE.replace("  %p = call ptr @malloc", "  call void @tell(i64 %n)\n  %p = call ptr @malloc");
    for (level, allocations) in [(Level::O0, 2), (Level::O2, 1)] {
        let compilation = compile(&format!("{telling}\ndeclare void @tell(i64)"), level);
        let check = compilation.check(CheckOptions { every_stage: true, ..Default::default() });
        assert_eq!(check.verdict, Verdict::Same, "{:?}", check.diagnostics);
        assert_eq!(check.depends_on_elision(), allocations == 1);
        let told = format!("tell({})", compilation.lowered().unwrap().frames().next().unwrap().1.size);
        assert_eq!(check.input.unwrap().output.text(Stream::Stdout).matches(&told).count(), allocations);
    }
}
