//! [`Word`]: the unsigned integers of 64 and 128 bits in which fixed point does its work.
//!
//! A word has at least twice the bits of the scalar that it serves. Signed values are held in it
//! as two's complement. Every method here defines its result to the bit, so a processor may
//! compute it in whichever way suits it.

use core::fmt::Debug;
use core::hint::select_unpredictable;
use core::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use super::instructions::{halves, joined, signed_64_high};
use super::{instructions, reciprocal, root};
use crate::kernels::arrays::for_each_index;
use crate::scalar::exact_sum;

/// The bits that [`Bounded`](super::Bounded) keeps before the point, its sign among them.
pub(super) const WHOLE_BITS: u32 = 4;

pub trait Word:
    Copy
    + Ord
    + Debug
    + Send
    + Sync
    + 'static
    + From<u64>
    + From<bool>
    + Into<u128>
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const BITS: u32;
    const ZERO: Self;
    const ONE: Self;
    /// The highest bit alone.
    const TOP: Self;
    /// The leading bits of π, of which the last is cleared.
    const PI: Self;

    /// The leading bits of a 128-bit constant.
    fn leading_part(constant: u128) -> Self;
    fn from_signed(value: i64) -> Self;
    fn low_64(self) -> u64;
    fn wrapping_add(self, other: Self) -> Self;
    fn wrapping_sub(self, other: Self) -> Self;
    fn overflowing_add(self, other: Self) -> (Self, bool);
    fn leading_zeros(self) -> u32;
    /// `self >> count`, for any count.
    fn unbounded_shr(self, count: u32) -> Self;
    /// `self >> count` of a signed value.
    fn signed_shr(self, count: u32) -> Self;

    /// The high and the low word of the product.
    fn full_product(self, other: Self) -> (Self, Self);

    /// The product of two signed values that each fit half a word.
    fn half_product(self, other: Self) -> Self;

    /// The high and the low word of the signed product with a value that fits half a word.
    fn long_product(self, half: Self) -> (Self, Self);

    /// `self << count`, of a signed value that fits half a word.
    #[inline(always)]
    fn half_shl(self, count: u32) -> Self {
        self << count
    }

    /// A sum of products of signed values with [`WHOLE_BITS`] before the point, with those from index
    /// `added` on subtracted instead. Each is within 128 units, times `N` rounded up to a power of two.
    fn bounded_sum<const N: usize>(a: [Self; N], b: [Self; N], added: usize) -> Self;

    /// What [`quotient`](Self::quotient) needs to know of a divisor whose top bit is set.
    fn reciprocal(self) -> u64;

    /// `⌊dividend·2^BITS / self⌋`, for a dividend below `self`.
    fn quotient(self, reciprocal: u64, dividend: Self) -> Self;

    /// [`quotient`](Self::quotient), where no other shares the divisor.
    #[inline(always)]
    fn over(self, divisor: Self) -> Self {
        divisor.quotient(divisor.reciprocal(), self)
    }

    /// `1/√x`, where `x = self / 2^BITS` is at least 1/4. The result has one bit before the point.
    /// It is too small, by less than a share of `2^-(BITS/2 + 9)`.
    fn reciprocal_root(self) -> Self;

    #[inline(always)]
    fn high_product(self, other: Self) -> Self {
        self.full_product(other).0
    }

    /// [`high_product`](Self::high_product), or up to two less. It is the same if the low half of
    /// either factor is zero, and it has one of its top two bits set if both factors have their top one.
    #[inline(always)]
    fn rough_high_product(self, other: Self) -> Self {
        self.high_product(other)
    }

    #[inline(always)]
    fn is_negative(self) -> bool {
        self >= Self::TOP
    }

    /// All ones if `condition` holds, and otherwise zero.
    #[inline(always)]
    fn mask(condition: bool) -> Self {
        Self::ZERO.wrapping_sub(condition.into())
    }

    #[inline(always)]
    fn negated_if(self, condition: bool) -> Self {
        choose(condition, || Self::ZERO.wrapping_sub(self), || self)
    }

    /// The absolute value of a signed value.
    #[inline(always)]
    fn magnitude(self) -> Self {
        self.negated_if(self.is_negative())
    }

    /// A signed value over `2^count`, to the nearest whole number, with ties away from zero.
    #[inline(always)]
    fn rounded_shr(self, count: u32) -> Self {
        if count == 0 {
            return self;
        }
        let half = (Self::ONE << (count - 1)).wrapping_add(self.signed_shr(Self::BITS - 1));
        self.wrapping_add(half).signed_shr(count)
    }
}

/// `if`, for a condition that depends on the data. A desktop processor would guess it wrong half
/// the time, and does better to compute both sides. A microcontroller does better to branch.
#[inline(always)]
pub(crate) fn choose<A>(condition: bool, yes: impl FnOnce() -> A, no: impl FnOnce() -> A) -> A {
    if cfg!(all(target_pointer_width = "64", not(debug_assertions))) {
        select_unpredictable(condition, yes(), no())
    } else if condition {
        yes()
    } else {
        no()
    }
}

#[inline(always)]
fn plus_or_minus<M: Word>(sum: M, is_added: bool, term: M) -> M {
    if is_added { sum.wrapping_add(term) } else { sum.wrapping_sub(term) }
}

/// The items that differ between the words only in their types.
macro_rules! primitives {
    ($word:ident, $signed:ident) => {
        const BITS: u32 = $word::BITS;
        const ZERO: Self = 0;
        const ONE: Self = 1;
        const TOP: Self = 1 << ($word::BITS - 1);
        const PI: Self =
            (0xC90F_DAA2_2168_C234_C4C6_628B_80DC_1CD1_u128 >> (128 - $word::BITS)) as $word & !1;

        #[inline(always)]
        fn leading_part(constant: u128) -> Self {
            (constant >> (128 - $word::BITS)) as _
        }

        #[inline(always)]
        fn from_signed(value: i64) -> Self {
            value as _
        }

        #[inline(always)]
        fn low_64(self) -> u64 {
            self as _
        }

        #[inline(always)]
        fn wrapping_add(self, other: Self) -> Self {
            $word::wrapping_add(self, other)
        }

        #[inline(always)]
        fn wrapping_sub(self, other: Self) -> Self {
            $word::wrapping_sub(self, other)
        }

        #[inline(always)]
        fn overflowing_add(self, other: Self) -> (Self, bool) {
            $word::overflowing_add(self, other)
        }

        #[inline(always)]
        fn unbounded_shr(self, count: u32) -> Self {
            choose(count < $word::BITS, || self.wrapping_shr(count), || 0)
        }

        #[inline(always)]
        fn signed_shr(self, count: u32) -> Self {
            (self as $signed >> count) as _
        }
    };
}

impl Word for u64 {
    primitives!(u64, i64);

    #[inline(always)]
    fn leading_zeros(self) -> u32 {
        instructions::leading_zeros(self)
    }

    #[inline(always)]
    fn full_product(self, other: Self) -> (Self, Self) {
        instructions::unsigned_64(self, other)
    }

    #[inline(always)]
    fn half_product(self, other: Self) -> Self {
        instructions::signed_32(self as i32, other as i32) as u64
    }

    #[inline(always)]
    fn long_product(self, half: Self) -> (Self, Self) {
        instructions::signed_64_by_32(self as i64, half as i32)
    }

    #[inline(always)]
    fn bounded_sum<const N: usize>(a: [Self; N], b: [Self; N], added: usize) -> Self {
        let mut sum = 0;
        for_each_index!(k in N => {
            sum = plus_or_minus(sum, k < added, signed_64_high(a[k] as i64, b[k] as i64));
        });
        sum << WHOLE_BITS
    }

    #[inline(always)]
    fn reciprocal(self) -> u64 {
        reciprocal::of_64(self)
    }

    #[inline(always)]
    fn quotient(self, reciprocal: u64, dividend: Self) -> Self {
        reciprocal::divide_by_64(dividend, self, reciprocal)
    }

    #[inline(always)]
    fn reciprocal_root(self) -> Self {
        root::reciprocal_of_64(self)
    }
}

impl Word for u128 {
    primitives!(u128, i128);

    #[inline(always)]
    fn leading_zeros(self) -> u32 {
        u128::leading_zeros(self)
    }

    #[inline(always)]
    fn full_product(self, other: Self) -> (Self, Self) {
        exact_sum::full_product(self, other)
    }

    /// The product of the low halves is left out, and so are the carries from below the point.
    #[inline(always)]
    fn rough_high_product(self, other: Self) -> Self {
        let ((a_high, a_low), (b_high, b_low)) = (halves(self), halves(other));
        let (high, low) = a_high.full_product(b_high);
        joined(high, low)
            + Self::from(a_high.high_product(b_low))
            + Self::from(b_high.high_product(a_low))
    }

    #[inline(always)]
    fn half_product(self, other: Self) -> Self {
        (i128::from(self as i64) * i128::from(other as i64)) as u128
    }

    #[inline(always)]
    fn long_product(self, half: Self) -> (Self, Self) {
        let low = i128::from(self as u64) * i128::from(half as i64);
        let high = (self >> 64).half_product(half) as i128 + (low >> 64);
        ((high >> 64) as u128, (high as u128) << 64 | u128::from(low as u64))
    }

    /// Shifting each half lets the compiler see that a product of the result has 64-bit factors.
    #[inline(always)]
    fn half_shl(self, count: u32) -> Self {
        let value = self as u64;
        match count {
            0 => self,
            1..64 => joined(value.signed_shr(64 - count), value << count),
            _ => joined(value << (count - 64), 0),
        }
    }

    /// The product of two low halves is left out. Those of a high and a low half are summed in 64
    /// bits, for which the low halves drop their last few.
    #[inline(always)]
    fn bounded_sum<const N: usize>(a: [Self; N], b: [Self; N], added: usize) -> Self {
        let dropped = const { (2 * N).next_power_of_two().ilog2() };
        let (mut leading, mut middle) = (0, 0);
        for_each_index!(k in N => {
            let ((a_high, a_low), (b_high, b_low)) = (halves(a[k]), halves(b[k]));
            let first = signed_64_high(a_high as i64, (b_low >> dropped) as i64);
            let second = signed_64_high(b_high as i64, (a_low >> dropped) as i64);
            middle = plus_or_minus(middle, k < added, first.wrapping_add(second));
            leading = plus_or_minus(leading, k < added, Self::from(a_high).half_product(b_high.into()));
        });
        let middle = Self::from_signed(middle as i64).half_shl(dropped);
        let (high, low) = halves(middle.wrapping_add(leading));
        joined(high << WHOLE_BITS | low >> (64 - WHOLE_BITS), low << WHOLE_BITS)
    }

    #[inline(always)]
    fn reciprocal(self) -> u64 {
        reciprocal::of_128(self)
    }

    #[inline(always)]
    fn quotient(self, reciprocal: u64, dividend: Self) -> Self {
        reciprocal::divide_by_128(dividend, self, reciprocal)
    }

    #[inline(always)]
    fn reciprocal_root(self) -> Self {
        root::reciprocal_of_128(self)
    }
}
