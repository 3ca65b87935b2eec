//! Sums and products of sizes at the type level, for shapes that depend on other shapes.
//!
//! Stable Rust cannot write `Matrix<T, R, { A + B }, L>`. So the sum is a parameter of its own,
//! which the compiler infers: sizes go to `typenum`, are added there, and come back.

use core::ops::{Add, Mul, Sub};

use typenum::{Diff, Prod, Sum};

/// A size as a type. See [`Plus`].
#[derive(Clone, Copy, Debug)]
pub struct Const<const N: usize>;

/// `Const<A>: Plus<B, Output = Const<S>>` says that `A + B = S`, for sizes up to 128.
///
/// With known sizes it is inferred and never seen. Only a function that stacks or extends
/// matrices of generic size repeats the bound.
///
/// ```
/// use laymat::{Const, Plus, Vector};
///
/// fn lift<const N: usize, const M: usize>(point: Vector<f32, N>) -> Vector<f32, M>
/// where
///     Const<N>: Plus<1, Output = Const<M>>,
/// {
///     point.extend(1.0)
/// }
///
/// assert_eq!(lift(Vector::from([7.0])).to_array(), [7.0, 1.0]);
/// ```
#[diagnostic::on_unimplemented(
    message = "the size `{Self}` + {B} cannot be worked out",
    note = "computed sizes go up to 128; beyond that, start from `zeros()` and use `set_block`",
    note = "with generic sizes, repeat the bound `Const<A>: Plus<B, Output = Const<S>>`"
)]
pub trait Plus<const B: usize> {
    /// The sum, as a [`Const`].
    type Output;
}

#[diagnostic::do_not_recommend]
impl<const A: usize, const B: usize> Plus<B> for Const<A>
where
    Const<A>: Size,
    Const<B>: Size,
    Number<A>: Add<Number<B>, Output: ToSize>,
{
    type Output = <Sum<Number<A>, Number<B>> as ToSize>::Size;
}

/// `Const<S>: Minus<B, Output = Const<A>>` says that `S - B = A`. See [`Plus`].
#[diagnostic::on_unimplemented(
    message = "the size `{Self}` - {B} cannot be worked out",
    note = "computed sizes go from 0 to 128; beyond that, use `block`",
    note = "with generic sizes, repeat the bound `Const<S>: Minus<B, Output = Const<A>>`"
)]
pub trait Minus<const B: usize> {
    /// The difference, as a [`Const`].
    type Output;
}

#[diagnostic::do_not_recommend]
impl<const S: usize, const B: usize> Minus<B> for Const<S>
where
    Const<S>: Size,
    Const<B>: Size,
    Number<S>: Sub<Number<B>, Output: ToSize>,
{
    type Output = <Diff<Number<S>, Number<B>> as ToSize>::Size;
}

/// `Const<A>: Times<B, Output = Const<P>>` says that `A · B = P`. See [`Plus`].
#[diagnostic::on_unimplemented(
    message = "the size `{Self}` · {B} cannot be worked out",
    note = "computed sizes go up to 128; beyond that, use `from_fn`",
    note = "with generic sizes, repeat the bound `Const<A>: Times<B, Output = Const<P>>`"
)]
pub trait Times<const B: usize> {
    /// The product, as a [`Const`].
    type Output;
}

#[diagnostic::do_not_recommend]
impl<const A: usize, const B: usize> Times<B> for Const<A>
where
    Const<A>: Size,
    Const<B>: Size,
    Number<A>: Mul<Number<B>, Output: ToSize>,
{
    type Output = <Prod<Number<A>, Number<B>> as ToSize>::Size;
}

type Number<const N: usize> = <Const<N> as Size>::Number;

pub trait Size {
    type Number;
}

pub trait ToSize {
    type Size;
}

macro_rules! sizes {
    ($($number:ident)*) => {$(
        impl Size for Const<{ <typenum::$number as typenum::Unsigned>::USIZE }> {
            type Number = typenum::$number;
        }

        impl ToSize for typenum::$number {
            type Size = Const<{ <typenum::$number as typenum::Unsigned>::USIZE }>;
        }
    )*};
}

sizes!(
    U0 U1 U2 U3 U4 U5 U6 U7 U8 U9 U10 U11 U12 U13 U14 U15 U16 U17 U18 U19 U20 U21 U22 U23 U24 U25
    U26 U27 U28 U29 U30 U31 U32 U33 U34 U35 U36 U37 U38 U39 U40 U41 U42 U43 U44 U45 U46 U47 U48
    U49 U50 U51 U52 U53 U54 U55 U56 U57 U58 U59 U60 U61 U62 U63 U64 U65 U66 U67 U68 U69 U70 U71
    U72 U73 U74 U75 U76 U77 U78 U79 U80 U81 U82 U83 U84 U85 U86 U87 U88 U89 U90 U91 U92 U93 U94
    U95 U96 U97 U98 U99 U100 U101 U102 U103 U104 U105 U106 U107 U108 U109 U110 U111 U112 U113 U114
    U115 U116 U117 U118 U119 U120 U121 U122 U123 U124 U125 U126 U127 U128
);
