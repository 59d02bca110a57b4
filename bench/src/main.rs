//! Prints each figure as a ratio of the `coroscope` command, whose path is the argument, to LLVM 22. Lower is better.
//!
//! With `growth` as a second argument, it measures how cost grows instead. A third picks the shapes by name.

mod grading;
mod growth;
mod inputs;
mod process;

use inputs::{Program, WASM32, X64_O0, X64_O2, clang};
use process::Scratch;
use std::io::{Error, Result};

const WASI_HOST: &str = "
    const wasi = new (require('node:wasi').WASI)({ version: 'preview1' });
    const module_ = new WebAssembly.Module(require('node:fs').readFileSync(process.argv[1]));
    process.exitCode = wasi.start(new WebAssembly.Instance(module_, wasi.getImportObject()));";

/// A ratio for each thing measured.
type Ratios = Vec<(String, f64)>;

struct Bench {
    scratch: Scratch,
    command: String,
}

fn main() -> Result<()> {
    let mut args = std::env::args().skip(1);
    let command = args.next().ok_or_else(|| Error::other("usage: coroscope-bench COROSCOPE [growth [SHAPE]]"))?;
    let scratch = Scratch(std::env::temp_dir().join(format!("coroscope-bench-{}", std::process::id())));
    std::fs::create_dir_all(&scratch.0)?;
    let bench = Bench { scratch, command };
    let outcome = match args.next().as_deref() {
        Some("growth") => growth::report(&bench.scratch, &bench.command, &args.next().unwrap_or_default()),
        _ => bench.all(),
    };
    std::fs::remove_dir_all(&bench.scratch.0).and(outcome)
}

fn report(figure: &str, ratios: &Ratios) {
    let mean = (ratios.iter().map(|(_, ratio)| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    match ratios.iter().max_by(|a, b| a.1.total_cmp(&b.1)).filter(|_| ratios.len() > 1) {
        Some((name, worst)) => println!("{figure:<36}{mean:6.2}   mean of {}; worst {worst:.2}, {name}", ratios.len()),
        None => println!("{figure:<36}{mean:6.2}"),
    }
}

fn each(programs: &[Program], ratio: impl Fn(&Program) -> Result<f64>) -> Result<Ratios> {
    programs.iter().map(|program| Ok((program.name.clone(), ratio(program)?))).collect()
}

impl Bench {
    fn all(&self) -> Result<()> {
        let plain = inputs::programs(&self.scratch, "../tests/run/cpp", X64_O0)?;
        let optimised = inputs::programs(&self.scratch, "../tests/run/cpp", X64_O2)?;
        for (level, programs) in [(0, &plain), (2, &optimised)] {
            report(&format!("frame bytes at -O{level}"), &self.frames(programs, level)?);
            let time = |program: &Program| {
                self.scratch.cpu_ratio(&self.ours(&program.ir, level), &self.theirs(&program.ir, level))
            };
            report(&format!("compile time at -O{level}"), &each(&programs[..5], time)?);
            report(&format!("ten times the suspends at -O{level}"), &vec![(String::new(), self.growth(level)?)]);
        }
        report("heap allocations at -O2", &each(&optimised, |program| self.allocations(program))?);
        report("peak memory at -O2", &each(&optimised[..1], |program| self.memory(program))?);
        let loops = inputs::programs(&self.scratch, "programs", WASM32)?;
        report("run time of the wasm at -O2", &each(&loops, |program| self.run_time(program))?);
        grading::report(&self.scratch, &self.command)
    }

    fn ours(&self, ir: &str, level: u8) -> Vec<String> {
        words![self.command, "opt", format!("-O{level}"), ir, "-o", self.scratch.path("lowered.ll")]
    }

    fn theirs(&self, ir: &str, level: u8) -> Vec<String> {
        words!["opt-22", format!("-passes=default<O{level}>"), "-S", ir, "-o", self.scratch.path("lowered.ll")]
    }

    /// Of the coroutines that both split.
    fn frames(&self, programs: &[Program], level: u8) -> Result<Ratios> {
        let mut ratios = Ratios::new();
        for program in programs {
            let remarks = self
                .scratch
                .run(&[self.theirs(&program.ir, level), words!["-pass-remarks=coro-split"]].concat())?
                .stderr;
            let ours =
                self.scratch.run(&words![self.command, "frames", "--json", format!("-O{level}"), program.ir])?.stdout;
            ratios.extend(serde_json::from_str::<Vec<serde_json::Value>>(&ours)?.iter().filter_map(|frame| {
                let name = frame["function"].as_str()?;
                let theirs: f64 =
                    remarks.split_once(&format!("'{name}' (frame_size="))?.1.split_once(',')?.0.parse().ok()?;
                Some((format!("{} {name}", program.name), frame["size"].as_f64()? / theirs))
            }));
        }
        Ok(ratios)
    }

    /// Calls of `operator new`, plus one so that none is no zero.
    fn allocations(&self, program: &Program) -> Result<f64> {
        let (counter, lowered, executable) =
            (self.scratch.path("counter.o"), self.scratch.path("lowered.ll"), self.scratch.path("program"));
        if !std::fs::exists(&counter)? {
            self.scratch
                .run(&clang(&[], words!["-c", concat!(env!("CARGO_MANIFEST_DIR"), "/count_new.cpp"), "-o", counter]))?;
        }
        let count = |lower: Vec<String>| -> Result<f64> {
            self.scratch.run(&lower)?;
            self.scratch.run(&clang(&[], words![lowered, counter, "-o", executable]))?;
            let (_, done) = self.scratch.run_any(&words![executable])?;
            done.stderr.lines().last().unwrap_or_default().parse::<f64>().map(|calls| calls + 1.0).map_err(Error::other)
        };
        Ok(count(self.ours(&program.ir, 2))? / count(self.theirs(&program.ir, 2))?)
    }

    fn memory(&self, program: &Program) -> Result<f64> {
        let peak = |words: Vec<String>| self.scratch.run(&words).map(|done| done.peak_bytes as f64);
        Ok(peak(self.ours(&program.ir, 2))? / peak(self.theirs(&program.ir, 2))?)
    }

    /// Against ourselves: 5,000 suspends to 500.
    fn growth(&self, level: u8) -> Result<f64> {
        let [large, small] = ["large.ll", "small.ll"].map(|name| self.scratch.path(name));
        std::fs::write(&large, inputs::long_coroutine(5000))?;
        std::fs::write(&small, inputs::long_coroutine(500))?;
        self.scratch.cpu_ratio(&self.ours(&large, level), &self.ours(&small, level))
    }

    fn run_time(&self, program: &Program) -> Result<f64> {
        let [ours, theirs] = ["ours.wasm", "theirs.wasm"].map(|name| self.scratch.path(name));
        self.scratch.run(&words![self.command, "build", "-O2", program.ir, "-o", ours])?;
        self.scratch.run(&clang(WASM32, words![program.source, "-o", theirs]))?;
        let [ours, theirs] = [ours, theirs].map(|module| words!["node", "--no-warnings", "-e", WASI_HOST, module]);
        if self.scratch.run(&ours)?.stdout != self.scratch.run(&theirs)?.stdout {
            return Err(Error::other(format!("{} prints something else than under Clang", program.name)));
        }
        self.scratch.cpu_ratio(&ours, &theirs)
    }
}
