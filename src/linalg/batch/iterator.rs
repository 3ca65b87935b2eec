//! The iterator behind every batch. It takes the problems a group at a time, solves the group, and
//! hands out the answers one by one.

use core::iter::Fuse;
use core::marker::PhantomData;
use core::ops::Range;

use num_traits::Zero;

use super::group::{Flags, Group, LANES};
use super::sealed::System;
use crate::kernels::arrays::from_fn;
use crate::kernels::avx2::with_avx2;
use crate::scalar::{Kind, Precision, Working, precision};
use crate::{Error, Layout, Matrix, Real, Vector};

/// The numbers that a group of `T` computes in.
pub(in crate::linalg) type InLanes<T> = Group<Working<T>>;

/// The most entries of a problem that runs in lanes: an 8x8 matrix and a vector.
const PROBLEM_ENTRIES: usize = 72;

/// The entries of a group's problems.
pub(in crate::linalg) type Problems<T> = Table<T, PROBLEM_ENTRIES>;

/// What is kept of a group's work. The most is the three parts of a 4x4 SVD.
pub(in crate::linalg) type Answers<T> = Table<T, 36>;

/// The answer to one kind of problem: a matrix, and a vector that only a solution uses.
pub(in crate::linalg) trait Answer<T: Real, const R: usize, const C: usize, L: Layout>:
    Sized
{
    /// The most rows or columns that run in lanes.
    const LARGEST: usize = 4;

    /// The single call.
    fn alone(matrix: &Matrix<T, R, C, L>, vector: &Vector<T, R>) -> Result<Self, Error>;

    /// Runs the quick path of the single call, and says which lanes stayed on it.
    fn abreast(problems: &Problems<T>, answers: &mut Answers<T>) -> Flags;

    /// Finishes a lane that stayed on the quick path.
    fn of_lane(answers: &Answers<T>, lane: usize) -> Result<Self, Error>;
}

/// A row for each entry, and a lane for each problem. Its size is fixed, since an iterator over
/// large matrices would otherwise hold eight of them for nothing.
#[repr(align(32))]
pub(in crate::linalg) struct Table<T, const ROWS: usize>([[T; LANES]; ROWS]);

impl<T: Real, const ROWS: usize> Table<T, ROWS> {
    #[inline(always)]
    pub(in crate::linalg) fn entry(&self, row: usize) -> InLanes<T> {
        Group::from_fn(|lane| precision::<T>().widen(self.0[row][lane]))
    }

    /// `K` lines of `M` entries, from row `first` on.
    #[inline(always)]
    pub(in crate::linalg) fn lines<const M: usize, const K: usize>(
        &self,
        first: usize,
    ) -> [[InLanes<T>; M]; K] {
        let mut lines = [[InLanes::<T>::zero(); M]; K];
        for k in 0..K * M {
            lines.as_flattened_mut()[k] = self.entry(first + k);
        }
        lines
    }

    /// One lane of [`lines`](Self::lines).
    #[inline(always)]
    pub(in crate::linalg) fn lane<const M: usize, const K: usize>(
        &self,
        first: usize,
        lane: usize,
    ) -> [[T; M]; K] {
        from_fn(|k| from_fn(|i| self.0[first + k * M + i][lane]))
    }

    /// Writes entries from row `first` on.
    #[inline(always)]
    pub(in crate::linalg) fn write(&mut self, first: usize, entries: &[InLanes<T>]) {
        for (row, entry) in self.0[first..].iter_mut().zip(entries) {
            *row = Group::from_fn(|lane| precision::<T>().round(entry.0[lane])).0;
        }
    }
}

/// The answers to the items, in their order.
pub(super) struct Batch<A, I, T, const R: usize, const C: usize, L> {
    items: Fuse<I>,
    problems: Problems<T>,
    answers: Answers<T>,
    is_solved: Flags,
    /// The lanes whose answers have not been handed out.
    waiting: Range<usize>,
    answer: PhantomData<fn() -> (A, L)>,
}

impl<A, I, T, const R: usize, const C: usize, L> Batch<A, I, T, R, C, L>
where
    A: Answer<T, R, C, L>,
    I: Iterator<Item: System<T, R, C, L>>,
    T: Real,
    L: Layout,
{
    const RUNS_IN_LANES: bool = matches!(Kind::of::<T>(), Kind::F32 | Kind::F64)
        && R * C > 0
        && R <= A::LARGEST
        && C <= A::LARGEST;

    #[inline]
    pub(super) fn new(items: I) -> Self {
        let (problems, answers) = (Table([[T::zero(); _]; _]), Table([[T::zero(); _]; _]));
        let (items, is_solved) = (items.fuse(), false.into());
        Self { items, problems, answers, is_solved, waiting: 0..0, answer: PhantomData }
    }

    /// Takes the next group and solves it. Lanes that it does not fill keep what they held.
    #[inline(never)]
    fn advance(&mut self) {
        self.waiting = 0..0;
        for (lane, item) in (0..LANES).zip(&mut self.items) {
            let (matrix, vector) = item.parts();
            let rows = &mut self.problems.0;
            for j in 0..C {
                for i in 0..R {
                    rows[j * R + i][lane] = matrix[(i, j)];
                }
            }
            (0..R).for_each(|i| rows[R * C + i][lane] = vector[i]);
            self.waiting.end = lane + 1;
        }
        if !self.waiting.is_empty() {
            self.is_solved = with_avx2(
                #[inline(always)]
                || A::abreast(&self.problems, &mut self.answers),
            );
        }
    }

    #[cold]
    fn redo(&self, lane: usize) -> Result<A, Error> {
        let [vector] = self.problems.lane(R * C, lane);
        A::alone(&Matrix::from_columns(self.problems.lane(0, lane)), &vector.into())
    }
}

impl<A, I, T, const R: usize, const C: usize, L> Iterator for Batch<A, I, T, R, C, L>
where
    A: Answer<T, R, C, L>,
    I: Iterator<Item: System<T, R, C, L>>,
    T: Real,
    L: Layout,
{
    type Item = Result<A, Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if const { Self::RUNS_IN_LANES } {
            if self.waiting.is_empty() {
                self.advance();
            }
            let lane = self.waiting.next()? % LANES;
            Some(if self.is_solved.has(lane) {
                A::of_lane(&self.answers, lane)
            } else {
                self.redo(lane)
            })
        } else {
            let item = self.items.next()?;
            let (matrix, vector) = item.parts();
            Some(A::alone(matrix, vector))
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let ((least, most), waiting) = (self.items.size_hint(), self.waiting.len());
        (least.saturating_add(waiting), most.and_then(|most| most.checked_add(waiting)))
    }
}
