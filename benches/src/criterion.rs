//! The same rows under criterion, for confidence intervals and comparison between commits.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};

fn rows(criterion: &mut Criterion) {
    for spec in laymat_benches::families().into_iter().flat_map(|family| family.specs) {
        let row = (spec.build)();
        let mut group = criterion.benchmark_group(spec.name);
        for mut contender in row.ours.into_iter().chain(row.peers) {
            group.throughput(Throughput::Elements(contender.count as u64));
            group.bench_function(contender.name, |bencher| bencher.iter(&mut contender.run));
        }
    }
}

criterion_group!(benches, rows);
criterion_main!(benches);
