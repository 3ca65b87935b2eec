//! The file form of [`Distortion`], and the lists of coefficients that other programs write.

use core::fmt;

use serde::de::{DeserializeSeed, Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::camera::Maybe;
use super::form::Form;
use super::read::Entries;
use super::record::{read_struct, record, write_struct};
use super::scalar::Value;
use crate::io::format::Wanted;
use crate::vision::Distortion;
use crate::{Real, Scalar};

/// OpenCV's longest list of coefficients.
pub(super) const MOST_COEFFICIENTS: usize = 14;

/// The models of distortion.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Model {
    None,
    RadialTangential,
    Fisheye,
}

/// A row or a column of any length up to [`MOST_COEFFICIENTS`], in any form of a vector.
pub(super) struct Line<T> {
    numbers: [T; MOST_COEFFICIENTS],
    length: usize,
}

impl<T: Scalar> Line<T> {
    pub(super) fn empty() -> Self {
        Self { numbers: [T::zero(); MOST_COEFFICIENTS], length: 0 }
    }

    pub(super) fn as_slice(&self) -> &[T] {
        &self.numbers[..self.length]
    }
}

impl<T: Real> Line<T> {
    /// The distortion that these coefficients give under a model.
    pub(super) fn to_distortion<E: Error>(&self, model: Model) -> Result<Distortion<T>, E> {
        let (length, [k1, k2, k3, k4, ..]) = (self.length, self.numbers);
        let is_zero_from = |start: usize| self.as_slice()[start..].iter().all(T::is_zero);
        match model {
            Model::RadialTangential if length == 0 => Ok(Distortion::none()),
            Model::RadialTangential => Distortion::from_opencv(self.as_slice())
                .map_err(|error| E::custom(format_args!("{error}; found {length} coefficients"))),
            // ROS drivers pad a fisheye's list to the length of the standard model's.
            Model::Fisheye if length >= 4 && is_zero_from(4) => {
                Distortion::fisheye([k1, k2, k3, k4]).map_err(E::custom)
            }
            Model::Fisheye => {
                Err(E::custom(format_args!("a fisheye has 4 coefficients, found {length}")))
            }
            Model::None if is_zero_from(0) => Ok(Distortion::none()),
            Model::None => Err(E::custom("the model is `none`, but its coefficients are not zero")),
        }
    }
}

impl<'de, T: Scalar> Deserialize<'de> for Line<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let mut line = Self::empty();
        if !from.is_human_readable() {
            return from.deserialize_seq(line);
        }
        let wanted = Wanted::Line(MOST_COEFFICIENTS);
        let entries = Entries { wanted, form: Form::Rows, numbers: &mut line.numbers };
        let shape = entries.deserialize(from)?.shape;
        line.length = shape.rows * shape.columns;
        Ok(line)
    }
}

/// Fills a line from a compact format's list.
impl<'de, T: Scalar> Visitor<'de> for Line<T> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", Wanted::Line(MOST_COEFFICIENTS))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(Value(number)) = list.next_element()? {
            if self.length == MOST_COEFFICIENTS {
                return Err(Error::invalid_length(self.length + 1, &self));
            }
            self.numbers[self.length] = number;
            self.length += 1;
        }
        Ok(self)
    }
}

struct Coefficients<'a, T>(&'a [T]);

impl<T: Scalar> Serialize for Coefficients<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().copied().map(Value))
    }
}

/// Writes `{radial_tangential: [..]}` or `{fisheye: [..]}`. No distortion is the first, with an
/// empty list.
impl<T: Scalar> Serialize for Distortion<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let list = Coefficients(self.coefficients());
        match self.is_fisheye() {
            is_fisheye if !serializer.is_human_readable() => {
                write_struct!(serializer, "Distortion" {
                    radial_tangential: (!is_fisheye).then_some(&list),
                    fisheye: is_fisheye.then_some(&list),
                })
            }
            false => write_struct!(serializer, "Distortion" { radial_tangential: list }),
            true => write_struct!(serializer, "Distortion" { fisheye: list }),
        }
    }
}

record! {
    DistortionFields<T: Real> -> Distortion<T> {
        optional radial_tangential: Maybe<Line<T>>,
        optional fisheye: Maybe<Line<T>>,
    }
    not a list: "a bare list does not name its model; write `{radial_tangential: [..]}` or \
        `{fisheye: [..]}`";
    => match (radial_tangential.and_then(|field| field.0), fisheye.and_then(|field| field.0)) {
        (Some(line), None) => line.to_distortion(Model::RadialTangential),
        (None, Some(line)) => line.to_distortion(Model::Fisheye),
        (None, None) => Err(E::custom("missing field `radial_tangential` or `fisheye`")),
        _ => Err(E::custom("`radial_tangential` and `fisheye` are two models in one map; keep one")),
    }
}

/// Reads what is written, through the checks of [`Distortion::from_opencv`] or
/// [`Distortion::fisheye`].
impl<'de, T: Real> Deserialize<'de> for Distortion<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_struct("Distortion", DistortionFields::new(), deserializer)
    }
}
