//! Counts instructions with valgrind, which unlike time do not depend on what else is running.

use std::hint::black_box;
use std::io::{Error, Result};
use std::process::Command;
use std::{env, fs, process};

use laymat_benches::{Contender, Spec};

/// The argument with which this program runs itself under valgrind.
pub const UNDER_VALGRIND: &str = "--under-valgrind";

/// valgrind writes out its count each time that this is called.
#[inline(never)]
fn mark() {
    black_box(());
}

/// Runs each contender once between two marks, after one that shows what the loop itself costs.
pub fn run_marked<'a>(specs: impl Iterator<Item = &'a Spec>) {
    let mut idle = Contender::each("idle", &[0.0; 128], |&x: &f32| x);
    let run = |contender: &mut Contender| {
        mark();
        (contender.run)();
        mark();
    };
    run(&mut idle);
    for spec in specs {
        let row = (spec.build)();
        row.ours.into_iter().chain(row.peers).for_each(|mut contender| run(&mut contender));
    }
}

/// The counts of [`run_marked`], in its order.
pub struct Counts {
    totals: std::vec::IntoIter<f64>,
    idle: f64,
}

impl Counts {
    pub fn take(filters: &[String]) -> Result<Self> {
        let folder = env::temp_dir().join(format!("laymat-instructions-{}", process::id()));
        fs::create_dir_all(&folder)?;
        let status = Command::new("valgrind")
            .args(["--quiet", "--tool=callgrind", "--dump-before=table::instructions::mark"])
            .arg(format!("--callgrind-out-file={}", folder.join("count").display()))
            .arg(env::current_exe()?)
            .arg(UNDER_VALGRIND)
            .args(filters)
            .status()
            .map_err(|error| {
                Error::other(format!("counting instructions needs valgrind: {error}"))
            })?;
        let dumps =
            (1..).map_while(|n| fs::read_to_string(folder.join(format!("count.{}", 2 * n))).ok());
        let total = |dump: String| {
            dump.lines().find_map(|line| line.strip_prefix("totals: ")?.parse().ok())
        };
        let totals: Option<Vec<f64>> = dumps.map(total).collect();
        fs::remove_dir_all(folder)?;
        let mut totals = totals.filter(|_| status.success()).unwrap_or_default().into_iter();
        let idle = totals.next().ok_or_else(|| Error::other("valgrind gave no counts"))? / 128.0;
        Ok(Self { totals, idle })
    }

    /// The instructions that each of the next contenders takes for one operation.
    pub fn of(&mut self, contenders: &[Contender]) -> Vec<f64> {
        let each =
            |(contender, total): (&Contender, f64)| total / contender.count as f64 - self.idle;
        contenders.iter().zip(&mut self.totals).map(each).collect()
    }
}
