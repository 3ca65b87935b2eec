//! Times contenders against each other on a machine that may be doing other things.

use std::time::{Duration, Instant};

use laymat_benches::Contender;

/// Long against the clock's resolution, short against the scheduler's.
const SAMPLE: Duration = Duration::from_micros(50);
const TIME_PER_ROW: Duration = Duration::from_millis(250);
const LEAST_ROUNDS: usize = 15;

/// The nanoseconds that each takes for one operation. They take turns, so that a slow spell hits
/// all alike, and the fastest sample counts, since noise only ever adds time.
pub fn race(contenders: &mut [Contender]) -> Vec<f64> {
    let once = |contender: &mut Contender| sample(contender, 1).min(sample(contender, 1));
    let passes: Vec<u32> =
        contenders.iter_mut().map(|c| SAMPLE.div_duration_f64(once(c)).ceil() as u32).collect();
    let mut best = vec![f64::INFINITY; contenders.len()];
    let (start, mut rounds) = (Instant::now(), 0);
    while rounds < LEAST_ROUNDS || start.elapsed() < TIME_PER_ROW {
        for ((contender, &passes), best) in contenders.iter_mut().zip(&passes).zip(&mut best) {
            let operations = f64::from(passes) * contender.count as f64;
            *best = best.min(sample(contender, passes).as_nanos() as f64 / operations);
        }
        rounds += 1;
    }
    best
}

fn sample(contender: &mut Contender, passes: u32) -> Duration {
    let start = Instant::now();
    for _ in 0..passes {
        (contender.run)();
    }
    start.elapsed().max(Duration::from_nanos(1))
}
