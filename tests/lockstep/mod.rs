//! One workload over every operation: it allocates nothing, and its results know no layout.

#![cfg(all(feature = "fixed", feature = "serde"))]

mod workload;

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;

use laymat::{ColumnMajor, RowMajor};

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

#[allow(unsafe_code)]
// SAFETY: it leaves all the work to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are passed on unchanged.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: as in `alloc`.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations_in<R>(work: impl FnOnce() -> R) -> usize {
    let before = ALLOCATIONS.get();
    black_box(work());
    ALLOCATIONS.get() - before
}

#[test]
fn no_operation_allocates() {
    assert_eq!(allocations_in(|| Box::new(1)), 1);
    assert_eq!(allocations_in(workload::hash::<RowMajor>), 0);
    assert_eq!(allocations_in(workload::hash::<ColumnMajor>), 0);
}

#[test]
fn both_layouts_give_the_same_bits() {
    assert_eq!(workload::hash::<RowMajor>(), workload::hash::<ColumnMajor>());
}
