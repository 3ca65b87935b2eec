//! The attitude filter as firmware for a Cortex-M0 with the memory that `memory.x` describes.
//!
//! `.ci/chip attitude` builds it and runs it in an emulator, which also plays the sensor. On a board,
//! your sensor's driver takes the place of the registers below.

#![cfg_attr(target_os = "none", no_std)]
#![no_main]

mod filter;

use laymat::{Real, Vector3};

use filter::Filter;

#[cfg(not(feature = "float"))]
type Number = fixed::types::I16F16;
#[cfg(feature = "float")]
type Number = f32;

/// Not zero when the sensor has a new reading.
const READY: *const u32 = 0x4000_0000 as _;
/// Three registers, in 1,024ths of a radian a second.
const GYROSCOPE: *const i16 = 0x4000_0004 as _;
/// Three registers, in 1,024ths of the Earth's gravity.
const ACCELEROMETER: *const i16 = 0x4000_000A as _;
/// Four registers that take the quaternion's x, y, z and w, in 16,384ths.
const ATTITUDE: *mut i16 = 0x4000_0010 as _;

#[cortex_m_rt::entry]
fn main() -> ! {
    run::<Number>()
}

fn run<T: Real>() -> ! {
    let mut filter = Filter::<T>::level();
    loop {
        // SAFETY: this and the other addresses are those of the sensor's registers.
        while unsafe { READY.read_volatile() } == 0 {}
        let [gyroscope, accelerometer] = [GYROSCOPE, ACCELEROMETER].map(|registers| {
            // SAFETY: as above.
            let counts = Vector3::from_fn(|axis| unsafe { registers.add(axis).read_volatile() });
            counts.map(|count| T::from_i16(count).unwrap_or_default()) * T::lit(1.0 / 1024.0)
        });
        let Ok(attitude) = filter.step(gyroscope, accelerometer) else { continue };
        for (index, part) in attitude.to_xyzw().into_iter().enumerate() {
            let count = (part * T::lit(16384.0)).to_i16().unwrap_or_default();
            // SAFETY: as above.
            unsafe { ATTITUDE.add(index).write_volatile(count) }
        }
    }
}

#[cfg(target_os = "none")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    // SAFETY: the instruction only raises a fault.
    unsafe { core::arch::asm!("udf 0", options(noreturn)) }
}
