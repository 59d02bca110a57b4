//! Runs many random programs, and saves each one that fails, shrunk.

use clap::Parser;
use coroscope_driver::Language;
use coroscope_fuzz::oracle::{Checked, Stages};
use coroscope_fuzz::{Against, Case, Node, cpp};
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(Parser)]
#[command(name = "./dev fuzz", about)]
struct Args {
    /// How many programs to run
    count: u64,
    /// The first program's seed
    #[arg(long, default_value_t = 0)]
    from: u64,
    #[arg(long, value_enum, default_value = "o0")]
    against: Against,
    /// Make only programs in Coro, which has the most to explain
    #[arg(long)]
    coro: bool,
    /// Check only the reasons, and the values and lines of the last stage and a random one
    #[arg(long)]
    claims_only: bool,
    /// Instead, have Clang compile the Code view of programs in Coro, under each ABI and at both levels
    #[arg(long, conflicts_with_all = ["against", "claims_only"])]
    code: bool,
    /// The folder for the programs that fail
    #[arg(long, default_value = "found")]
    out: PathBuf,
    /// Stop once this many have failed
    #[arg(long, default_value_t = 5)]
    failures: usize,
}

fn main() -> std::io::Result<ExitCode> {
    let args = Args::parse();
    let (mut node, mut passed, mut failed) = (Node::start(), 0, 0);
    let (mut checked, language) = (Checked::default(), args.coro.then_some(Language::Coro));
    for seed in args.from..args.from + args.count {
        let stages =
            if args.claims_only { Stages::LastAnd(fastrand::Rng::with_seed(seed).usize(..)) } else { Stages::Every };
        let case = Case { seed, against: args.against, language, stages, claims_only: args.claims_only };
        match if args.code { cpp::random(seed).map(|()| Checked::default()) } else { case.run(&mut node) } {
            Ok(claims) => {
                checked += claims;
                passed += 1;
            }
            Err(failure) => {
                let path = args.out.join(&failure.file_name);
                std::fs::create_dir_all(&args.out)?;
                std::fs::write(&path, failure.text)?;
                println!("{}: {}", path.display(), failure.problem);
                failed += 1;
            }
        }
        if failed >= args.failures {
            break;
        } else if (passed + failed) % 1000 == 0 {
            eprintln!("{} of {}", passed + failed, args.count);
        }
    }
    let claims = if args.code { String::new() } else { format!("; {checked}") };
    println!("{passed} passed, {failed} failed{claims}");
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
