//! Exponentials, logarithms and powers in nothing but a working type's own operations.
//!
//! They serve the working types of fixed point, and users' scalars. Each reduces its argument by a
//! power of two and sums a series. The number of terms depends on the type's digits and never on
//! the argument, and no special point is answered by a constant, so a dual number keeps its
//! derivative everywhere.

use super::scaling::top_exponent;
use super::{Floating, Toward, Work};

/// ln 2, to 120 bits. The first part is so short that its product with an exponent is exact.
const LN_2: [f64; 3] = [0.693359375, -2.1219444005469057e-4, -1.1458352726798733e-20];

/// Up to this, multiplying out the whole part of an exponent loses less than a logarithm would.
const LARGEST_WHOLE_PART: u32 = 64;

/// `e^x`, as `2^k · e^r` with `|r| ≤ ½·ln 2`.
pub(crate) fn exponential<W: Work>(x: W) -> W {
    // The range of a float reaches further down than up, but not twice as far.
    let limit = whole::<W>(2 * top_exponent::<W>());
    if x > limit {
        return beyond_range();
    } else if x < -limit {
        return W::zero();
    }
    let half = W::lit(if x < W::zero() { -0.5 } else { 0.5 });
    let Some(k) = (x * W::lit(core::f64::consts::LOG2_E) + half).to_i32() else {
        return x;
    };
    let [high, middle, low] = multiples_of_ln_2(k);
    let r = x - high - middle - low;

    // Term n is smaller than the one before it by at least the factor 23n/8.
    let (mut terms, mut bits) = (0_i32, 0);
    while bits < digits::<W>() {
        terms += 1;
        bits += (23 * terms / 8).ilog2() as i32;
    }
    // Horner's rule on the series times `terms!` has whole coefficients, and needs one division.
    let (mut sum, mut factorial) = (W::one(), W::one());
    for n in (1..=terms).rev() {
        factorial *= whole(n);
        sum = sum * r + factorial;
    }
    finite_or_beyond(W::times_power_of_two(sum / factorial, k))
}

/// `ln x`, as `k·ln 2 + 2·artanh(s)`, where `x = 2^k·m` and `s = (m - 1) / (m + 1)`.
pub(crate) fn logarithm<W: Work>(x: W) -> W {
    if x < W::zero() || !x.is_finite() {
        // The root of a negative number is the type's own NaN, and infinity is its own root.
        return x.sqrt();
    } else if x <= W::zero() {
        return -beyond_range::<W>();
    }
    let (mut k, one) = (W::binary_exponent(x), W::one());
    let mut m = W::times_power_of_two(x, -k);
    if m > W::lit(core::f64::consts::SQRT_2) {
        (k, m) = (k + 1, m * W::lit(0.5));
    }
    // `s²` is below 2^-5, so each term gains five bits.
    let s = (m - one) / (m + one);
    let (square, mut tail) = (s * s, W::zero());
    for n in (1..=digits::<W>() / 5).rev() {
        tail = (tail + one / whole(2 * n + 1)) * square;
    }
    let [high, middle, low] = multiples_of_ln_2::<W>(k);
    high + ((s + s) + ((s + s) * tail + (middle + low)))
}

/// `base^exponent`, by repeated squaring.
#[inline]
pub(crate) fn whole_power<W: Work>(base: W, exponent: i32) -> W {
    let power = raised(base, exponent.unsigned_abs());
    let power = if exponent < 0 { W::one() / power } else { power };
    if !base.is_finite() || (power.is_finite() && power.abs() > W::zero()) {
        return power;
    }
    power_out_of_range(base, exponent, power)
}

#[cold]
fn power_out_of_range<W: Work>(base: W, exponent: i32, power: W) -> W {
    let raised = |base| raised(base, exponent.unsigned_abs());
    // A negative power may fit where its reciprocal does not.
    let power = finite_or_beyond(if exponent < 0 { raised(W::one() / base) } else { power }.abs());
    if base.is_negative() && exponent % 2 != 0 { -power } else { power }
}

#[inline]
pub(crate) fn raised<W: Work>(base: W, exponent: u32) -> W {
    if exponent == 0 { W::one() } else { by_squaring(&base, exponent, |&a, &b| a * b) }
}

/// A positive power, of a number or a matrix. It reads the exponent from its top bit down, so that
/// every product on the way is a lower power and none can overflow needlessly.
#[inline]
pub(crate) fn by_squaring<A: Copy>(base: &A, exponent: u32, times: impl Fn(&A, &A) -> A) -> A {
    let mut power = *base;
    for bit in (0..exponent.ilog2()).rev() {
        power = times(&power, &power);
        if exponent >> bit & 1 == 1 {
            power = times(&power, base);
        }
    }
    power
}

/// `base^exponent`, as `base^n · e^((exponent - n)·ln base)` with a whole `n`. The special cases are
/// those of IEEE 754.
pub(crate) fn power<W: Floating>(base: W, exponent: W) -> W {
    let (zero, one, size) = (W::zero(), W::one(), base.abs());
    let is_whole = |x: W| (x - truncated(x)).abs() <= zero;
    let small = truncated(exponent).to_i32().filter(|n| n.unsigned_abs() <= LARGEST_WHOLE_PART);
    let has_logarithm = size.is_finite() && size > zero;

    if !exponent.is_finite() {
        let is_one = base == one || (size == one && exponent.abs() > one);
        return if is_one { one } else { exponential(exponent * logarithm(size)) };
    }
    let result = match small {
        _ if has_logarithm && base < zero && !is_whole(exponent) => return base.sqrt(),
        _ if has_logarithm => {
            let n = small.unwrap_or(0);
            whole_power(size, n) * W::exponential((exponent - whole(n)) * W::logarithm(size))
        }
        Some(n) if is_whole(exponent) => return whole_power(base, n),
        _ if !size.is_finite() => exponential(exponent * size),
        _ if exponent > zero => zero,
        _ => beyond_range(),
    };
    let is_odd = base < zero && is_whole(exponent) && !is_whole(exponent * W::lit(0.5));
    if is_odd { -result } else { result }
}

/// `√(x² + y²)`, without the squares, which could leave the range.
pub(crate) fn hypotenuse<W: Work>(x: W, y: W) -> W {
    let (x, y) = (x.abs(), y.abs());
    let (long, short) = if x > y { (x, y) } else { (y, x) };
    if long <= W::zero() || !long.is_finite() {
        return long + short;
    }
    let ratio = short / long;
    long * (W::one() + ratio * ratio).sqrt()
}

/// A neighbouring whole number.
pub(crate) fn to_whole<W: Work>(x: W, toward: Toward) -> W {
    let inner = truncated(x);
    let (rest, half) = (x - inner, W::lit(0.5));
    match toward {
        Toward::Floor if rest < W::zero() => inner - W::one(),
        Toward::Ceiling if rest > W::zero() => inner + W::one(),
        Toward::Nearest if rest <= -half => inner - W::one(),
        Toward::Nearest if rest >= half => inner + W::one(),
        _ => inner,
    }
}

/// The whole part. It is made anew from an integer, so that a dual number's derivative is zero.
fn truncated<W: Work>(x: W) -> W {
    /// A whole number of this many bits fits an `i64`.
    const BITS: i32 = 62;
    match x.to_i64().and_then(W::from_i64) {
        Some(whole) => whole,
        None if x.is_finite() && (BITS..digits::<W>()).contains(&W::binary_exponent(x)) => {
            let high = W::times_power_of_two(truncated(W::times_power_of_two(x, -BITS)), BITS);
            high + truncated(x - high)
        }
        None => x,
    }
}

/// Infinity, or the largest value of a type that has none. Unlike NaN, it can be given a sign.
fn beyond_range<W: Work>() -> W {
    let doubled = W::largest() + W::largest();
    if doubled > W::largest() && !doubled.is_finite() { doubled } else { W::largest() }
}

fn finite_or_beyond<W: Work>(size: W) -> W {
    if size.is_finite() { size } else { beyond_range() }
}

#[inline(always)]
fn multiples_of_ln_2<W: Work>(k: i32) -> [W; 3] {
    let k = whole::<W>(k);
    [k * W::lit(LN_2[0]), k * W::lit(LN_2[1]), k * W::lit(LN_2[2])]
}

#[inline(always)]
fn whole<W: Work>(n: i32) -> W {
    W::from_i64(n.into()).unwrap_or_else(W::largest)
}

/// The number of binary digits.
#[inline(always)]
fn digits<W: Work>() -> i32 {
    1 - W::binary_exponent(W::eps())
}
