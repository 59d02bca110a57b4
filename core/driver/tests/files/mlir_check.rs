//! The check of MLIR's passes can fail: each pass is spoiled in turn, and that very pass is blamed.

use coroscope_driver::{Behaviour, Check, CheckOptions, Compilation, Level, StageId, Verdict};
use coroscope_ir as ir;
use coroscope_mlir::attr::Attr;
use coroscope_mlir::tree::{Module, Op};
use coroscope_mlir::{Pass, lower, read};
use coroscope_passes::coro;

/// Every pass changes this program.
const PROGRAM: &str = r#"
async.func @halve(%x: i32) -> !async.value<i32> {
  %two = arith.constant 2 : i32
  %is_small = arith.cmpi slt, %x, %two : i32
  %rest = arith.remsi %x, %two : i32
  %is_even = arith.cmpi ult, %rest, %two : i32
  cf.assert %is_even, "never"
  %half = arith.divsi %x, %two : i32
  return %half : i32
}

func.func @difference(%a: index, %b: index) -> index {
  %difference = arith.subi %a, %b : index
  return %difference : index
}

func.func @show(%value: !async.value<i32>) {
  %x = async.await %value : !async.value<i32>
  vector.print %x : i32
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %seven = arith.constant -7 : i32
  %grid = memref.alloc() : memref<3x3xi32>
  linalg.fill ins(%seven : i32) outs(%grid : memref<3x3xi32>)
  %token, %sum = async.execute -> !async.value<i32> {
    %total = scf.for %i = %c0 to %c3 step %c1 iter_args(%so_far = %seven) -> i32 {
      %next = arith.addi %so_far, %seven : i32
      memref.store %next, %grid[%i, %c1] : memref<3x3xi32>
      scf.yield %next : i32
    }
    async.yield %total : i32
  }
  call @show(%sum) : (!async.value<i32>) -> ()
  call @show(%sum) : (!async.value<i32>) -> ()
  %last = call @difference(%c3, %c1) : (index, index) -> index
  vector.print %last : index
  %corner = memref.load %grid[%last, %c0] : memref<3x3xi32>
  %middle = memref.load %grid[%c1, %c1] : memref<3x3xi32>
  %both = arith.addi %corner, %middle : i32
  %half = async.call @halve(%both) : (i32) -> !async.value<i32>
  call @show(%half) : (!async.value<i32>) -> ()
  scf.parallel (%i) = (%c0) to (%c3) step (%c1) {
    vector.print %i : index
  }
  memref.dealloc %grid : memref<3x3xi32>
  return
}"#;

/// Changes each operation of this name in the function `@symbol`.
fn change(module: &mut Module, symbol: &str, name: &str, change: &dyn Fn(&mut Op)) {
    let mut found = 0;
    for item in module.items.iter_mut().filter(|item| item.symbol() == symbol) {
        item.walk_mut(&mut |op| {
            if op.is(name) {
                found += 1;
                change(op);
            }
        });
    }
    assert!(found > 0, "`@{symbol}` has no `{name}`");
}

/// A mistake that the author of this pass could make, and that leaves the module valid.
fn spoil(pass: Pass, module: &mut Module) {
    let swap_edges = &|op: &mut Op| op.edges.swap(0, 1);
    match pass {
        Pass::AsyncParallelFor => change(module, "parallel_compute_fn", "arith.muli", &|op| op.rename("arith.addi")),
        Pass::AsyncFuncToAsyncRuntime => change(module, "halve", "cf.cond_br", swap_edges),
        Pass::AsyncToAsyncRuntime => {
            change(module, "async_execute_fn", "async.coro.suspend", &|op| op.edges.swap(1, 2));
        }
        Pass::ConvertLinalgToLoops => change(module, "main", "memref.store", &|op| op.operands[3] = op.operands[2]),
        Pass::ConvertScfToCf => change(module, "main", "cf.cond_br", swap_edges),
        Pass::AsyncRuntimeRefCounting => {
            change(module, "show", "async.runtime.drop_ref", &|op| {
                op.attrs.set("count", Attr::int(3, coroscope_mlir::types::I64))
            });
        }
        Pass::AsyncRuntimeRefCountingOpt => {
            let main = module.items.iter_mut().find(|item| item.symbol() == "main").unwrap();
            main.regions[0].iter_mut().for_each(|block| block.ops.retain(|op| !op.is("async.runtime.add_ref")));
        }
        Pass::ConvertAsyncToLlvm => change(module, "async_execute_fn", "cf.switch", &|op| op.edges.swap(1, 2)),
        Pass::ConvertVectorToLlvm => change(module, "show", "llvm.sext", &|op| op.rename("llvm.zext")),
        Pass::FinalizeMemrefToLlvm => change(module, "async_execute_fn", "llvm.add", &|op| op.rename("llvm.sub")),
        Pass::ConvertArithToLlvm => change(module, "halve", "llvm.sdiv", &|op| op.rename("llvm.udiv")),
        Pass::ConvertFuncToLlvm => change(module, "difference", "llvm.func", &|op| op.regions[0][0].args.swap(0, 1)),
        Pass::ConvertCfToLlvm => change(module, "show", "llvm.cond_br", swap_edges),
        Pass::ReconcileUnrealizedCasts => {
            change(module, "difference", "llvm.sub", &|op| op.operands[1] = op.operands[0])
        }
    }
}

fn translated(text: &str, spoiled: Option<Pass>) -> ir::Module {
    let run = |pass: Pass, module: &mut Module| {
        let remarks = pass.run(module);
        spoiled.filter(|&spoiled| spoiled == pass).into_iter().for_each(|pass| spoil(pass, module));
        remarks
    };
    lower(read(text, None).unwrap(), None, &run).unwrap()
}

fn check(mut module: ir::Module, every_stage: bool) -> Check {
    coro::set_markers(&mut module, true);
    let options = CheckOptions { every_stage, budget: 20_000_000, ..CheckOptions::default() };
    Compilation::of_module(module, Level::O0.into()).check(options)
}

fn behaviours(check: &Check) -> Vec<Behaviour> {
    check.front.iter().map(|mark| mark.behaviour).collect()
}

#[test]
fn sound_passes_are_each_run_and_found_the_same() {
    let check = check(translated(PROGRAM, None), true);
    assert_eq!(check.verdict, Verdict::Same, "{:?}", check.diagnostics);
    assert_eq!(behaviours(&check), [Behaviour::Same; Pass::ALL.len() + 1]);
    assert_eq!(check.input.unwrap().output.text(coroscope_interp::Stream::Stdout), "-28\n-28\n2\n-14\n0\n1\n2\n");
}

#[test]
fn a_spoiled_pass_is_the_one_that_is_blamed() {
    for (index, &pass) in Pass::ALL.iter().enumerate() {
        for every_stage in [false, true] {
            let check = check(translated(PROGRAM, Some(pass)), every_stage);
            assert_eq!((check.verdict, check.culprit), (Verdict::Differs, Some(StageId::Mlir(pass))), "{pass:?}");
            assert_eq!(behaviours(&check)[..=index], [vec![Behaviour::Same; index], vec![Behaviour::Differs]].concat());
        }
    }
}

#[test]
fn a_wrong_translation_is_blamed() {
    let mut module = translated(PROGRAM, Some(Pass::ConvertArithToLlvm));
    module.front_stages = translated(PROGRAM, None).front_stages;
    let check = check(module, true);
    assert_eq!((check.verdict, check.culprit), (Verdict::Differs, Some(StageId::Translate)));
    assert_eq!(behaviours(&check), [vec![Behaviour::Same; Pass::ALL.len()], vec![Behaviour::Differs]].concat());
}

/// The interpreter cannot run `atexit`, so nothing is known of any pass, be it spoiled or not.
#[test]
fn what_cannot_be_run_is_neither_the_same_nor_blamed() {
    let registers = "func.func private @atexit(() -> ()) -> i32
        func.func @last() { return }
        func.func @main() {
          %handler = func.constant @last : () -> ()
          %status = call @atexit(%handler) : (() -> ()) -> i32";
    for spoiled in [None, Some(Pass::ConvertArithToLlvm)] {
        let check = check(translated(&PROGRAM.replace("func.func @main() {", registers), spoiled), true);
        assert_eq!((check.verdict, check.culprit), (Verdict::NotChecked, None));
        assert!(check.reason().unwrap().message.contains("hands a function to `@atexit`"));
        assert_eq!(behaviours(&check), [Behaviour::NotChecked; Pass::ALL.len() + 1]);
    }
}
