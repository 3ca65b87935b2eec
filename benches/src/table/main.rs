//! Prints the speed tables in Markdown: every row, then a summary of each family. Bold misses its
//! target.
//!
//! Arguments keep only the rows or families whose names hold one of them. With `--instructions`,
//! and always in a debug build, it counts instructions in place of time. With `--chart` it also
//! draws the whole tasks into `docs/performance.svg`.

mod builds;
mod chart;
mod instructions;
mod line;
mod timing;

use builds::{BUILD_ROW, DEBUG_ROWS};
use instructions::{Counts, UNDER_VALGRIND};
use laymat_benches::{Family, WHOLE_TASKS, families};
use line::{Line, marked};

const CHART: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/performance.svg");

/// A family's line of the summary. Each row counts once, with the worse of its layouts.
fn summary(family: &Family, lines: &[Line]) -> Option<String> {
    let worst = lines.iter().max_by(|a, b| a.worst_ratio().total_cmp(&b.worst_ratio()))?;
    let logarithms: f64 = lines.iter().map(|line| line.worst_ratio().ln()).sum();
    let mean = marked((logarithms / lines.len() as f64).exp(), family.target);
    let target = family.target.map(|target| target.to_string()).unwrap_or_default();
    let worst = format!("{}: {}", worst.name, marked(worst.worst_ratio(), worst.target));
    Some(format!("| {} | {} | {mean} | {target} | {worst} |", family.name, lines.len()))
}

fn main() -> std::io::Result<()> {
    let (flags, filters): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|argument| argument.starts_with("--"));
    let has = |flag: &str| flags.iter().any(|given| given == flag);
    let wanted =
        |name: &str| filters.is_empty() || filters.iter().any(|filter| name.contains(filter));
    let mut families = families();
    for Family { name, specs, .. } in &mut families {
        specs.retain(|spec| wanted(name) || wanted(spec.name));
    }
    if has(UNDER_VALGRIND) {
        instructions::run_marked(families.iter().flat_map(|family| &family.specs));
        return Ok(());
    }
    let counts_instructions = cfg!(debug_assertions) || has("--instructions");
    let mut counts = counts_instructions.then(|| Counts::take(&filters)).transpose()?;

    println!("| Operation | laymat, column- / row-major | Fastest peer | Ratio | Target |");
    println!("|---|---|---|---|---|");
    let (mut summaries, mut tasks, mut others) = (Vec::new(), Vec::new(), Vec::new());
    for family in &families {
        let measure = |spec| Line::measure(spec, family.ceiling, counts.as_mut());
        let lines =
            Vec::from_iter(family.specs.iter().map(measure).inspect(|line| println!("{line}")));
        summaries.extend(summary(family, &lines));
        if family.name == WHOLE_TASKS { &mut tasks } else { &mut others }.extend(lines);
    }
    if has("--chart") {
        std::fs::write(CHART, chart::draw(&tasks, &others))?;
    }
    if !counts_instructions && wanted(BUILD_ROW) {
        println!("{}", builds::build_line()?);
    }
    println!("\n| Family | Rows | Geometric mean | Target | Worst row |");
    println!("|---|---|---|---|---|\n{}", summaries.join("\n"));
    others.iter().filter_map(Line::accuracy).for_each(|table| println!("\n{table}"));
    if let Some(build) = laymat_benches::eigen_build() {
        println!("\n{build}");
    }
    if !counts_instructions && wanted(DEBUG_ROWS) {
        print!("\n{}", builds::debug_tables()?);
    }
    Ok(())
}
