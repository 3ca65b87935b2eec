//! Nested arrays, the form in which the kernels see a matrix.

/// `for_each_index!(i in N => step)` runs `step` for each `i` in `0..N`, and is quick in a debug
/// build too: there a `for` loop makes several calls an iteration, and any loop checks its bounds.
macro_rules! for_each_index {
    ($i:ident in $count:ident => $step:expr) => {
        for_each_index!(@ $i, $count, $step, 0 1 2 3)
    };
    (@ $i:ident, $count:ident, $step:expr, $($index:literal)*) => {
        if const { $count <= 4 } {
            $(if const { $index < $count } {
                let $i = $index;
                $step;
            })*
        } else {
            let mut $i = 0;
            while $i < $count {
                $step;
                $i += 1;
            }
        }
    };
}
pub(crate) use for_each_index;

/// `array::from_fn`, which in a debug build costs ten times what this does, and in an optimised one
/// is often left as a call. Only for longer arrays is it the quicker, since it writes each once.
#[inline(always)]
pub(crate) fn from_fn<T: Copy, const N: usize>(mut element: impl FnMut(usize) -> T) -> [T; N] {
    if const { N == 0 || (N > 4 && !cfg!(debug_assertions)) } {
        return core::array::from_fn(element);
    }
    let mut array = [element(0); N];
    for_each_index!(i in N => if i > 0 { array[i] = element(i) });
    array
}

/// A square matrix as it lies in memory.
#[derive(Clone, Copy)]
pub struct Stored<'a, T, const N: usize> {
    pub(crate) arrays: &'a [[T; N]; N],
    /// Whether the arrays are the rows, and not the columns.
    pub(crate) are_rows: bool,
}

impl<'a, T: Copy, const N: usize> Stored<'a, T, N> {
    #[inline(always)]
    pub(crate) fn to_columns(self) -> [[T; N]; N] {
        if self.are_rows { transposed(self.arrays) } else { *self.arrays }
    }

    /// The same matrix, once `N` is known to be `M`.
    #[inline(always)]
    pub(crate) fn sized<const M: usize>(self) -> Stored<'a, T, M> {
        Stored { arrays: reshape(self.arrays), are_rows: self.are_rows }
    }
}

/// The same elements in the same order, cut into arrays of another length.
///
/// # Panics
/// If the two shapes differ in size. The check is on constants, and costs nothing.
#[inline(always)]
#[allow(unsafe_code)]
pub(crate) const fn reshape<T, const A: usize, const B: usize, const X: usize, const Y: usize>(
    arrays: &[[T; A]; B],
) -> &[[T; X]; Y] {
    if const { A * B != X * Y } {
        panic!("reshaping needs A * B == X * Y");
    }
    // SAFETY: both types are `A * B` values of `T` with no padding, aligned as `T` is.
    unsafe { &*(arrays as *const [[T; A]; B] as *const [[T; X]; Y]) }
}

/// Turns rows into columns, or columns into rows.
#[inline(always)]
pub(crate) const fn transposed<T: Copy, const A: usize, const B: usize>(
    arrays: &[[T; A]; B],
) -> [[T; B]; A] {
    let mut result: [[T; B]; A] = *reshape(arrays);
    for_each_index!(a in A => for_each_index!(b in B => result[a][b] = arrays[b][a]));
    result
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reshaping_keeps_the_order_and_transposing_swaps_it() {
        let arrays = [[1_u8, 2, 3], [4, 5, 6]];
        assert_eq!(reshape(&arrays), &[[1, 2], [3, 4], [5, 6]]);
        assert_eq!(transposed(&arrays), [[1, 4], [2, 5], [3, 6]]);
    }

    #[test]
    #[should_panic(expected = "A * B == X * Y")]
    fn reshaping_to_another_size_panics() {
        let _: &[[u8; 2]; 2] = reshape(&[[1, 2, 3]]);
    }
}
