//! Sine and arctangent in integers.
//!
//! Each reduces its argument by symmetry and sums a Taylor series, in fractions of 127 bits.
//! The error is a few units of 2^-126, times the argument if that is above one.

use super::wide::Wide;
use crate::scalar::Number;
use crate::scalar::exact_sum::full_product;

const UNIT: u128 = 1 << 127;
const HALF_PI: Wide = Wide::PI.scaled(-1);

/// `1/n!`. The terms after these are below 2^-127 for angles up to π/4.
const INVERSE_FACTORIALS: [u128; 32] = {
    let mut table = [UNIT; 32];
    let mut n = 1;
    while n < table.len() {
        table[n] = table[n - 1] / n as u128;
        n += 1;
    }
    table
};

/// `1/(2n + 1)`. The terms after these are below 2^-127 for tangents up to 7/16.
const INVERSE_ODDS: [u128; 51] = {
    let mut table = [0; 51];
    let mut n = 0;
    while n < table.len() {
        table[n] = UNIT / (2 * n as u128 + 1);
        n += 1;
    }
    table
};

/// `c₀ - c₁x² + c₂x⁴ - …` for `|x| < 1` and decreasing coefficients.
fn series<'a>(x: Wide, coefficients: impl DoubleEndedIterator<Item = &'a u128>) -> Wide {
    let Some(square) = (x * x).to_number().and_then(|square| square.to_steps(128)) else {
        return Wide::NAN;
    };
    let sum = coefficients.rev().fold(0, |sum, c| c - full_product(square, sum).0);
    Wide::new(false, sum, -127)
}

/// The sine of `angle` plus some quarter turns.
pub(super) fn sine(angle: Wide, quarter_turns: i128) -> Wide {
    let Some(whole) = (angle / HALF_PI).to_number().and_then(|turns| turns.to_steps(0)) else {
        return Wide::NAN;
    };
    let rest = angle - Wide::from(Number::signed(whole, 0)) * HALF_PI;
    let quadrant = whole.wrapping_add(quarter_turns) & 3;
    let value = match quadrant {
        0 | 2 => rest * series(rest, INVERSE_FACTORIALS[1..].iter().step_by(2)),
        _ => series(rest, INVERSE_FACTORIALS.iter().step_by(2)),
    };
    if quadrant < 2 { value } else { -value }
}

/// The angle of the point `(x, y)`.
pub(super) fn angle_of(x: Wide, y: Wide) -> Wide {
    if y < Wide::ZERO {
        -angle_of(x, -y)
    } else if x < Wide::ZERO {
        Wide::PI - angle_of(-x, y)
    } else if y > x {
        HALF_PI - angle_of(y, x)
    } else if y > x * const { Wide::new(false, 7, -4) } {
        HALF_PI.scaled(-1) + small_angle((y - x) / (y + x))
    } else if x == Wide::ZERO {
        y
    } else {
        small_angle(y / x)
    }
}

fn small_angle(tangent: Wide) -> Wide {
    tangent * series(tangent, INVERSE_ODDS.iter())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn identities_hold_to_nearly_every_bit() {
        let close =
            |a: Wide, b: Wide| assert!((a - b).magnitude() < Wide::EPS.scaled(2), "{a} {b}");
        close(sine(Wide::PI / Wide::new(false, 6, 0), 0), Wide::ONE.scaled(-1));
        for sixteenths in -50..=50 {
            let angle = Wide::from(Number::signed(sixteenths, 4));
            let (sin, cos) = (sine(angle, 0), sine(angle, 1));
            close(sin * sin + cos * cos, Wide::ONE);
            close(angle_of(cos, sin), angle);
        }
    }
}
