//! The calls whose cost `operations.py` measures, each in `I16F16` and in `f32`.
//!
//! A row exports two functions for each scalar. `draw` writes random arguments to memory, and `call`
//! reads them from there and stores its result. The emulator runs them apart, so the optimiser knows
//! no argument and can drop no result.

#![no_std]

mod arguments;

use core::mem::MaybeUninit;

use fixed::types::I16F16;
use laymat::Real;
use laymat::column_major::*;

use arguments::{Draw, Fraction, PositiveDefinite, Random};

/// Room for any row's result.
#[repr(C, align(8))]
struct Slot([MaybeUninit<u8>; 1024]);

impl Slot {
    fn store<R>(&mut self, result: R) {
        const { assert!(size_of::<R>() <= size_of::<Self>() && align_of::<R>() <= 8) };
        // SAFETY: the slot is large enough and aligned, as just asserted.
        unsafe { self.0.as_mut_ptr().cast::<R>().write(result) }
    }
}

macro_rules! export {
    ($name:tt, $scalar:ident, |$($argument:tt: $type:ty),*| $body:expr) => {
        #[cfg(any(not(filtered), operation = $name))]
        const _: () = {
            type T = $scalar;
            type Arguments = ($($type,)*);

            #[unsafe(export_name = concat!("draw ", $name, " in ", stringify!($scalar)))]
            extern "C" fn draw(slot: &mut Slot, seed: u32) {
                let random = &mut Random::new(seed);
                slot.store::<Arguments>(($(<$type>::draw(random),)*));
            }

            /// Returns whether the operation succeeded.
            #[unsafe(export_name = concat!("call ", $name, " in ", stringify!($scalar)))]
            extern "C" fn call(&($($argument,)*): &Arguments, slot: &mut Slot) -> bool {
                let mut attempt = || -> Result<(), Error> {
                    slot.store($body);
                    Ok(())
                };
                attempt().is_ok()
            }
        };
    };
}

/// A row is a name, the target for `I16F16`'s instructions over `f32`'s, and the call.
/// `operations.py` reads the names and targets from this file's text.
macro_rules! rows {
    ($($name:tt, $target:literal: |$($argument:tt: $type:ty),*| $body:expr;)*) => {$(
        export!($name, I16F16, |$($argument: $type),*| $body);
        export!($name, f32, |$($argument: $type),*| $body);
    )*};
}

type Vector6<T> = Vector<T, 6>;

rows! {
    "length", 1: |v: Vector3<T>| v.length();
    "normalize", 1: |v: Vector3<T>| v.normalize()?;
    "sin", 1: |x: T| Real::sin(&x);
    "atan2", 1: |y: T, x: T| Real::atan2(&y, x);
    "slerp", 1: |p: Quaternion<T>, q: Quaternion<T>, t: Fraction<T>| p.slerp(q, t.0);
    "look_at", 1: |eye: Vector3<T>, at: Vector3<T>, up: Vector3<T>| Matrix4::look_at(eye, at, up)?;
    "quaternion * vector", 1: |q: Quaternion<T>, v: Vector3<T>| q * v;
    "4x4 product", 1: |a: Matrix4<T>, b: Matrix4<T>| a * b;
    "quaternion product", 1: |p: Quaternion<T>, q: Quaternion<T>| p * q;
    "rigid product", 1: |a: Rigid<T>, b: Rigid<T>| a * b;
    "3x3 inverse", 2: |a: Matrix3<T>| a.inverse()?;
    "4x4 inverse", 2: |a: Matrix4<T>| a.inverse()?;
    "6x6 solve", 3: |a: Matrix<T, 6, 6>, b: Vector6<T>| a.solve(b)?;
    "6x6 cholesky and solve", 3: |a: PositiveDefinite<T>, b: Vector6<T>| a.0.cholesky()?.solve(b)?;
    "6x6 normal equations", 3: |a: Matrix6<T>, b: Vector6<T>| (a.transpose_mul(&a) + Matrix::identity()).cholesky()?.solve(b)?;
    "3x3 svd", 3: |a: Matrix3<T>| a.svd()?;
    "lerp", 3: |v: Vector3<T>, w: Vector3<T>, t: Fraction<T>| v.lerp(w, t.0);
    "from_trs", 3: |t: Vector3<T>, r: Quaternion<T>, s: Vector3<T>| Matrix4::from_trs(t, r, s);
    "sphere in frustum", 3: |f: Frustum<T>, c: Vector3<T>, r: Fraction<T>| f.intersects_sphere(c, r.0);
    "sqrt", 3: |x: T| Real::sqrt(&x.abs());
    "acos", 3: |x: Fraction<T>| Real::acos(&x.0);
    "cross", 3: |v: Vector3<T>, w: Vector3<T>| v.cross(w);
    "transform_point", 3: |a: Matrix4<T>, p: Vector3<T>| a.transform_point(p);
    "4x4 determinant", 3: |a: Matrix4<T>| a.determinant();
    "from_rotation_vector", 3: |v: Vector3<T>| Quaternion::from_rotation_vector(v)?;
    "between", 3: |v: Vector3<T>, w: Vector3<T>| Quaternion::between(v, w)?;
    "to_quaternion", 3: |a: Rigid<T>| a.to_quaternion();
    "renormalize", 3: |q: Quaternion<T>| q.renormalize();
    "to_euler", 3: |q: Quaternion<T>| q.to_euler(EulerOrder::Zyx);
    "rigid inverse", 3: |a: Rigid<T>| a.inverse();
}

#[cfg(target_os = "none")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    // SAFETY: the instruction only raises a fault, which stops the emulator.
    unsafe { core::arch::asm!("udf 0", options(noreturn)) }
}
