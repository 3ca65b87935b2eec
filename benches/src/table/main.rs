//! Prints the speed tables in Markdown: every row, then a summary of each family.
//!
//! Arguments keep only the rows or families whose names hold one of them. With `--instructions`,
//! and always in a debug build, it counts instructions in place of time.

mod builds;
mod instructions;
mod timing;

use std::fmt;

use builds::{BUILD_ROW, DEBUG_ROWS};
use instructions::{Counts, UNDER_VALGRIND};
use laymat_benches::{Spec, families};

/// Costs are in nanoseconds or instructions.
struct Line {
    name: &'static str,
    ours: Vec<f64>,
    peer: (&'static str, f64),
    targets: [f64; 2],
    unit: &'static str,
}

impl Line {
    fn measure(spec: &Spec, counts: Option<&mut Counts>) -> Self {
        let (&Spec { name, targets, .. }, row) = (spec, (spec.build)());
        let count = row.ours.len();
        let mut contenders: Vec<_> = row.ours.into_iter().chain(row.peers).collect();
        let (costs, unit) = match counts {
            Some(counts) => (counts.of(&contenders), "instructions"),
            None => (timing::race(&mut contenders), "ns"),
        };
        let peers = contenders.iter().map(|peer| peer.name).zip(costs.iter().copied()).skip(count);
        let peer = peers.min_by(|a, b| a.1.total_cmp(&b.1)).expect("every row has a peer");
        Self { name, ours: costs[..count].to_vec(), peer, targets, unit }
    }

    /// The ratio in each layout, as it is printed.
    fn ratios(&self) -> impl Iterator<Item = f64> {
        self.ours.iter().map(|ours| (ours / self.peer.1 * 100.0).round() / 100.0)
    }

    fn worst_ratio(&self) -> f64 {
        self.ratios().fold(0.0, f64::max)
    }

    fn misses(&self) -> bool {
        self.ratios().zip(self.targets).any(|(ratio, target)| ratio > target)
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, ours, peer: (peer, theirs), targets, unit } = self;
        let (scale, unit) = if *theirs > 1e8 { (1e9, "s") } else { (1.0, *unit) };
        let time =
            |time: f64| format!("{:.*}", if time / scale < 10.0 { 2 } else { 1 }, time / scale);
        let times: Vec<_> = ours.iter().copied().map(time).collect();
        let ratio = |(ratio, target): (f64, &f64)| {
            if ratio <= *target { format!("{ratio:.2}") } else { format!("**{ratio:.2}**") }
        };
        let ratios: Vec<_> = self.ratios().zip(targets).map(ratio).collect();
        let mut targets = targets.map(|target| format!("{target:.2}")).to_vec();
        targets.dedup();
        let [times, ratios, targets] = [times, ratios, targets].map(|cells| cells.join(" / "));
        let theirs = time(*theirs);
        write!(f, "| {name} | {times} {unit} | {peer}, {theirs} {unit} | {ratios} | {targets} |")
    }
}

/// A family's line of the summary. Each row counts once, with the worse of its layouts.
fn summary(family: &str, lines: &[Line]) -> Option<String> {
    let worst = lines.iter().max_by(|a, b| a.worst_ratio().total_cmp(&b.worst_ratio()))?;
    let (name, ratio, rows) = (worst.name, worst.worst_ratio(), lines.len());
    let mean = (lines.iter().map(|line| line.worst_ratio().ln()).sum::<f64>() / rows as f64).exp();
    let met = lines.iter().filter(|line| !line.misses()).count();
    Some(format!("| {family} | {met} of {rows} | {mean:.2} | {name}: {ratio:.2} |"))
}

fn main() -> std::io::Result<()> {
    let (flags, filters): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|argument| argument.starts_with("--"));
    let has = |flag: &str| flags.iter().any(|given| given == flag);
    let wanted =
        |name: &str| filters.is_empty() || filters.iter().any(|filter| name.contains(filter));
    let mut families = families();
    for (family, specs) in &mut families {
        specs.retain(|spec| wanted(family) || wanted(spec.name));
    }
    if has(UNDER_VALGRIND) {
        instructions::run_marked(families.iter().flat_map(|(_, specs)| specs));
        return Ok(());
    }
    let counts_instructions = cfg!(debug_assertions) || has("--instructions");
    let mut counts = counts_instructions.then(|| Counts::take(&filters)).transpose()?;

    println!("| Operation | laymat, column- / row-major | Fastest peer | Ratio | Target |");
    println!("|---|---|---|---|---|");
    let mut summaries = Vec::new();
    for (family, specs) in &families {
        let measured = specs.iter().map(|spec| Line::measure(spec, counts.as_mut()));
        let lines: Vec<_> = measured.inspect(|line| println!("{line}")).collect();
        summaries.extend(summary(family, &lines));
    }
    if !counts_instructions && wanted(BUILD_ROW) {
        println!("{}", builds::build_line()?);
    }
    println!("\n| Family | Rows that meet their target | Geometric mean | Worst row |");
    println!("|---|---|---|---|\n{}", summaries.join("\n"));
    if !counts_instructions && wanted(DEBUG_ROWS) {
        print!("\n{}", builds::debug_tables()?);
    }
    Ok(())
}
