//! Prints the speed table in Markdown. Arguments keep only the rows whose names hold one of them.

mod builds;
mod timing;

use std::fmt;

use builds::{BUILD_ROW, DEBUG_ROW};
use laymat_benches::{Row, all};

/// Times are in nanoseconds.
struct Line {
    name: &'static str,
    ours: Vec<f64>,
    peer: (&'static str, f64),
    targets: [f64; 2],
}

impl Line {
    fn measure(name: &'static str, targets: [f64; 2], row: Row) -> Self {
        let count = row.ours.len();
        let mut contenders: Vec<_> = row.ours.into_iter().chain(row.peers).collect();
        let times = timing::race(&mut contenders);
        let peers = contenders.iter().map(|peer| peer.name).zip(times.iter().copied()).skip(count);
        let peer = peers.min_by(|a, b| a.1.total_cmp(&b.1)).expect("every row has a peer");
        Self { name, ours: times[..count].to_vec(), peer, targets }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, ours, peer: (peer, theirs), targets } = self;
        let (scale, unit) = if *theirs > 1e8 { (1e9, "s") } else { (1.0, "ns") };
        let time =
            |time: f64| format!("{:.*}", if time / scale < 10.0 { 2 } else { 1 }, time / scale);
        let times: Vec<_> = ours.iter().copied().map(time).collect();
        let ratio = |(ours, target): (&f64, &f64)| match (ours / theirs * 100.0).round() / 100.0 {
            ratio if ratio <= *target => format!("{ratio:.2}"),
            missed => format!("**{missed:.2}**"),
        };
        let ratios: Vec<_> = ours.iter().zip(targets).map(ratio).collect();
        let mut targets = targets.map(|target| format!("{target:.2}")).to_vec();
        targets.dedup();
        let [times, ratios, targets] = [times, ratios, targets].map(|cells| cells.join(" / "));
        let theirs = time(*theirs);
        write!(f, "| {name} | {times} {unit} | {peer}, {theirs} {unit} | {ratios} | {targets} |")
    }
}

fn main() -> std::io::Result<()> {
    let filters: Vec<String> = std::env::args().skip(1).collect();
    let wanted =
        |name: &str| filters.is_empty() || filters.iter().any(|filter| name.contains(filter));
    println!("| Operation | laymat, column- / row-major | Fastest peer | Ratio | Target |");
    println!("|---|---|---|---|---|");
    if cfg!(debug_assertions) {
        let mut row = laymat_benches::single_product();
        row.peers.retain(|peer| peer.name == "glam");
        println!("{}", Line::measure(DEBUG_ROW, [2.0; 2], row));
        return Ok(());
    }
    for spec in all().into_iter().filter(|spec| wanted(spec.name)) {
        println!("{}", Line::measure(spec.name, spec.targets, (spec.build)()));
    }
    if wanted(DEBUG_ROW) {
        println!("{}", builds::debug_line()?);
    }
    if wanted(BUILD_ROW) {
        println!("{}", builds::build_line()?);
    }
    Ok(())
}
