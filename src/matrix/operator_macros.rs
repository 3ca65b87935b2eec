//! Macros that repeat an operator for values, references and each built-in scalar.

/// Stamps out an operator for values and references from one body, which sees references.
/// With a second trait it adds the assigning forms.
macro_rules! operator {
    (
        impl[$($generics:tt)*] $trait:ident::$method:ident($a:ident: $left:ty, $b:ident: $right:ty)
        -> $output:ty $body:block
    ) => {
        operator!(@one [$($generics)*] $trait $method $a $b ($left, &) ($right, &) $output $body);
        operator!(@one [$($generics)*] $trait $method $a $b ($left, &) (&$right,) $output $body);
        operator!(@one [$($generics)*] $trait $method $a $b (&$left,) ($right, &) $output $body);
        operator!(@one [$($generics)*] $trait $method $a $b (&$left,) (&$right,) $output $body);
    };
    (impl[$($generics:tt)*] $trait:ident::$method:ident($left:ty, $right:ty) by $operator:tt) => {
        impl<$($generics)*> $trait<$right> for $left {
            #[inline(always)]
            fn $method(&mut self, other: $right) {
                *self = *self $operator other;
            }
        }

        impl<$($generics)*> $trait<&$right> for $left {
            #[inline(always)]
            fn $method(&mut self, other: &$right) {
                *self = *self $operator *other;
            }
        }
    };
    (
        @one [$($generics:tt)*] $trait:ident $method:ident $a:ident $b:ident
        ($left:ty, $($borrow_left:tt)?) ($right:ty, $($borrow_right:tt)?) $output:ty $body:block
    ) => {
        impl<$($generics)*> $trait<$right> for $left {
            type Output = $output;

            #[inline(always)]
            fn $method(self, other: $right) -> $output {
                let ($a, $b) = ($($borrow_left)? self, $($borrow_right)? other);
                $body
            }
        }
    };
}

/// Stamps out all that matrices and vectors do entry by entry, from their `zeros`, `zip_with` and
/// `plus_or_minus`.
macro_rules! entrywise {
    ($type:ident[$($parameter:ident),*] with [$($generics:tt)*]) => {
        entrywise!(@in $type<T, $($parameter),*>, [T: Scalar, $($generics)*]);
        entrywise!(@left $type [$($parameter),*] [$($generics)*]
            f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
        #[cfg(feature = "fixed")]
        entrywise!(@fixed $type [$($parameter),*] [$($generics)*] FixedI16 FixedI32 FixedI64);
    };
    (@in $type:ty, [$($generics:tt)*]) => {
        operator!(impl[$($generics)*] Add::add(a: $type, b: $type) -> $type { a.plus_or_minus(b, true) });
        operator!(impl[$($generics)*] Sub::sub(a: $type, b: $type) -> $type { a.plus_or_minus(b, false) });
        operator!(impl[$($generics)*] Mul::mul(a: $type, t: T) -> $type { a.scaled_by(*t) });
        operator!(impl[$($generics)*] Div::div(a: $type, t: T) -> $type {
            let divide = $crate::kernels::Kernels::divider($crate::kernels::of::<T>(), *t);
            a.zip_with(a, #[inline(always)] |x, _| divide(x))
        });
        operator!(impl[$($generics)*] AddAssign::add_assign($type, $type) by +);
        operator!(impl[$($generics)*] SubAssign::sub_assign($type, $type) by -);
        operator!(impl[$($generics)*] MulAssign::mul_assign($type, T) by *);
        operator!(impl[$($generics)*] DivAssign::div_assign($type, T) by /);

        impl<$($generics)*> Neg for $type where T: Neg<Output = T> {
            type Output = $type;

            #[inline]
            fn neg(self) -> $type {
                self.zip_with(&self, |x, _| checked::neg(x))
            }
        }

        impl<$($generics)*> Neg for &$type where T: Neg<Output = T> {
            type Output = $type;

            #[inline]
            fn neg(self) -> $type {
                -*self
            }
        }

        impl<$($generics)*> Zero for $type {
            #[inline]
            fn zero() -> Self {
                Self::zeros()
            }

            #[inline]
            fn is_zero(&self) -> bool {
                self.as_slice().iter().all(T::is_zero)
            }
        }

        impl<$($generics)*> Sum for $type {
            fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
                if const { !$crate::scalar::is_fixed::<T>() } {
                    return terms.fold(Self::zeros(), Add::add);
                }
                // Only the whole sum has to fit, and not each sum on the way.
                let mut totals = Self::zeros().map(|_| checked::Total(0));
                for term in terms {
                    for (total, &entry) in totals.as_mut_slice().iter_mut().zip(term.as_slice()) {
                        total.add(entry);
                    }
                }
                totals.map(checked::Total::to_scalar)
            }
        }

        impl<'a, $($generics)*> Sum<&'a $type> for $type {
            fn sum<I: Iterator<Item = &'a Self>>(terms: I) -> Self {
                terms.copied().sum()
            }
        }
    };
    (@left $type:ident $parameters:tt $generics:tt $($scalar:ident)*) => {
        $(entrywise!(@scale $type $parameters $generics $scalar);)*
    };
    (@fixed $type:ident $parameters:tt $generics:tt $($scalar:ident)*) => {
        $(entrywise!(@scale $type $parameters $generics ::fixed::$scalar<Frac>, Frac);)*
    };
    (@scale $type:ident [$($parameter:ident),*] [$($generics:tt)*] $scalar:ty $(, $frac:ident)?) => {
        entrywise!(@scale_one [$($frac,)? $($generics)*] $scalar,
            $type<$scalar, $($parameter),*>, $type<$scalar, $($parameter),*>);
        entrywise!(@scale_one [$($frac,)? $($generics)*] $scalar,
            &$type<$scalar, $($parameter),*>, $type<$scalar, $($parameter),*>);
    };
    (@scale_one [$($generics:tt)*] $scalar:ty, $right:ty, $output:ty) => {
        #[doc(hidden)]
        impl<$($generics)*> Mul<$right> for $scalar where $scalar: Scalar {
            type Output = $output;

            #[inline]
            fn mul(self, other: $right) -> $output {
                other * self
            }
        }
    };
}
pub(crate) use entrywise;
pub(crate) use operator;
