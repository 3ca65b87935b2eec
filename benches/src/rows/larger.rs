//! Sizes and decompositions that only nalgebra has too.

use super::both_layouts;
use crate::input::{ours, some, theirs};
use crate::{Contender, Row};

pub fn product<const N: usize>() -> Row {
    let s = some(|r| [r.matrix(), r.matrix()]);
    let ours = both_layouts!(|L, name| {
        Contender::each(name, &s, |m| m.each_ref().map(ours::<f64, N, N, L>), |[a, b]| a * b)
    });
    let peer =
        Contender::each("nalgebra", &s, |m| m.each_ref().map(theirs::<f64, N, N>), |[a, b]| a * b);
    Row::new(1e-12, ours, vec![peer])
}
