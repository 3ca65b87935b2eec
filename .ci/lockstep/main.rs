//! Prints the hash of the lockstep workload in each layout.
//!
//! Without the `std` feature it has no allocator, so it links only if laymat needs none.

#![cfg_attr(not(feature = "std"), no_std, no_main)]

#[path = "../../tests/lockstep/workload/mod.rs"]
mod workload;

use laymat::{ColumnMajor, RowMajor};

#[cfg(feature = "std")]
fn main() {
    println!("{:016x} {:016x}", workload::hash::<RowMajor>(), workload::hash::<ColumnMajor>());
}

#[cfg(all(not(feature = "std"), target_arch = "wasm32"))]
mod bare {
    use super::*;

    #[unsafe(no_mangle)]
    extern "C" fn hash(row_major: bool) -> u64 {
        if row_major { workload::hash::<RowMajor>() } else { workload::hash::<ColumnMajor>() }
    }

    #[panic_handler]
    fn panic(_: &core::panic::PanicInfo) -> ! {
        core::arch::wasm32::unreachable()
    }
}

#[cfg(all(not(feature = "std"), not(target_arch = "wasm32")))]
mod bare {
    use core::ffi::{c_char, c_int};

    use super::*;

    #[link(name = "c")]
    unsafe extern "C" {
        fn printf(format: *const c_char, ...) -> c_int;
        safe fn abort() -> !;
    }

    #[unsafe(no_mangle)]
    extern "C" fn main() -> c_int {
        let (rows, columns) = (workload::hash::<RowMajor>(), workload::hash::<ColumnMajor>());
        // SAFETY: the format asks for two 64-bit integers.
        unsafe { printf(c"%016llx %016llx\n".as_ptr(), rows, columns) };
        0
    }

    /// The precompiled `core` names this, though with `panic = "abort"` nothing calls it.
    #[unsafe(no_mangle)]
    extern "C" fn rust_eh_personality() {}

    #[panic_handler]
    fn panic(_: &core::panic::PanicInfo) -> ! {
        abort()
    }
}
