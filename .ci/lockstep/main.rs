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

/// QEMU runs the Cortex-M0's code as a Linux process, with a large stack and two system calls.
#[cfg(all(not(feature = "std"), target_os = "none"))]
mod bare {
    use core::fmt::Write;

    use super::*;

    const EXIT: usize = 1;
    const WRITE: usize = 4;

    /// # Safety
    /// The arguments must suit the call that `number` names.
    #[unsafe(naked)]
    unsafe extern "C" fn system_call(first: usize, second: *const u8, third: usize, number: usize) {
        core::arch::naked_asm!("push {{r7, lr}}", "movs r7, r3", "svc 0", "pop {{r7, pc}}")
    }

    fn exit(status: usize) -> ! {
        loop {
            // SAFETY: this call reads no memory.
            unsafe { system_call(status, core::ptr::null(), 0, EXIT) }
        }
    }

    /// A file descriptor.
    struct Output(usize);

    impl Write for Output {
        fn write_str(&mut self, text: &str) -> core::fmt::Result {
            // SAFETY: the call reads only the bytes of `text`.
            unsafe { system_call(self.0, text.as_ptr(), text.len(), WRITE) };
            Ok(())
        }
    }

    #[unsafe(no_mangle)]
    extern "C" fn _start() -> ! {
        let (rows, columns) = (workload::hash::<RowMajor>(), workload::hash::<ColumnMajor>());
        _ = writeln!(Output(1), "{rows:016x} {columns:016x}");
        exit(0)
    }

    #[panic_handler]
    fn panic(panic: &core::panic::PanicInfo) -> ! {
        _ = writeln!(Output(2), "{panic}");
        exit(1)
    }
}

#[cfg(all(not(feature = "std"), unix))]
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
