//! What was measured of one row, and how it is printed.

use std::fmt;

use laymat_benches::Spec;

use crate::instructions::Counts;
use crate::timing;

/// One contender's result. Its cost is in nanoseconds or instructions.
pub struct Side {
    pub name: &'static str,
    pub cost: f64,
    pub error: Option<f64>,
}

pub struct Line {
    pub name: &'static str,
    pub ours: Vec<Side>,
    /// The fastest comes first.
    pub peers: Vec<Side>,
    pub target: Option<f64>,
    pub unit: &'static str,
}

impl Line {
    pub fn measure(spec: &Spec, ceiling: Option<f64>, counts: Option<&mut Counts>) -> Self {
        let row = (spec.build)();
        let count = row.ours.len();
        let mut contenders: Vec<_> = row.ours.into_iter().chain(row.peers).collect();
        let (costs, unit) = match counts {
            Some(counts) => (counts.of(&contenders), "instructions"),
            None => (timing::race(&mut contenders), "ns"),
        };
        let sides = contenders.iter().zip(costs);
        let mut ours =
            Vec::from_iter(sides.map(|(c, cost)| Side { name: c.name, cost, error: c.error }));
        let mut peers = ours.split_off(count);
        peers.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        Self { name: spec.name, ours, peers, target: spec.target.or(ceiling), unit }
    }

    /// Our cost in the worse layout.
    pub fn our_cost(&self) -> f64 {
        self.ours.iter().map(|side| side.cost).fold(0.0, f64::max)
    }

    pub fn worst_ratio(&self) -> f64 {
        self.our_cost() / self.peers[0].cost
    }

    /// A table of each side's cost and error, if the row measures errors.
    pub fn accuracy(&self) -> Option<String> {
        let row = |&Side { name, cost, error }| {
            Some(format!("| {name} | {cost:.1} {} | {:.1e} |\n", self.unit, error?))
        };
        let rows: String = self.ours.iter().chain(&self.peers).map(row).collect::<Option<_>>()?;
        Some(format!("| {} | Cost | Worst error |\n|---|---|---|\n{rows}", self.name))
    }
}

/// A ratio, in bold if it misses its target as it is printed.
pub fn marked(ratio: f64, target: Option<f64>) -> String {
    let misses = target.is_some_and(|target| (ratio * 100.0).round() / 100.0 > target);
    if misses { format!("**{ratio:.2}**") } else { format!("{ratio:.2}") }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, peer) = (self.name, &self.peers[0]);
        let (scale, unit) = if peer.cost > 1e8 { (1e9, "s") } else { (1.0, self.unit) };
        let cost = |side: &Side| {
            let cost = side.cost / scale;
            format!("{cost:.*}", if cost < 10.0 { 2 } else { 1 })
        };
        let ratio = |side: &Side| marked(side.cost / peer.cost, self.target);
        let costs = Vec::from_iter(self.ours.iter().map(cost)).join(" / ");
        let ratios = Vec::from_iter(self.ours.iter().map(ratio)).join(" / ");
        let target = self.target.map(|target| target.to_string()).unwrap_or_default();
        let theirs = format!("{}, {} {unit}", peer.name, cost(peer));
        write!(f, "| {name} | {costs} {unit} | {theirs} | {ratios} | {target} |")
    }
}
