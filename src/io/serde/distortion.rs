//! The file form of [`Distortion`], and the lists of coefficients that other programs write.

use core::fmt;

use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::camera::Maybe;
use super::known_deserializers::is_buffered;
use super::read::Entries;
use super::record::{Fields, Keys, read_map, read_struct, record, write_struct};
use super::scalar::Value;
use super::write::Written;
use crate::io::format::{Form, Found, Wanted};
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

/// The names of the models, which may be in either case.
#[rustfmt::skip]
pub(super) const MODELS: Keys = &[
    "equidistant", "equi", "fisheye", "opencv_fisheye",
    "plumb_bob", "rational_polynomial", "radtan", "radial-tangential", "radial_tangential", "opencv",
];

/// A row or a column of any length up to [`MOST_COEFFICIENTS`], in any form of a vector.
pub(super) struct Line<T> {
    numbers: [T; MOST_COEFFICIENTS],
    length: usize,
}

impl<T: Scalar> Line<T> {
    fn empty() -> Self {
        Self { numbers: [T::zero(); MOST_COEFFICIENTS], length: 0 }
    }

    /// The line that `read` puts into the numbers that it is given.
    fn filled<E>(read: impl FnOnce(Entries<'_, T>) -> Result<Found, E>) -> Result<Self, E> {
        let (mut line, wanted) = (Self::empty(), Wanted::Line(MOST_COEFFICIENTS));
        let shape = read(Entries { wanted, form: Form::Rows, numbers: &mut line.numbers })?.shape;
        Ok(Self { length: shape.rows * shape.columns, ..line })
    }

    pub(super) fn as_slice(&self) -> &[T] {
        &self.numbers[..self.length]
    }
}

impl Model {
    pub(super) fn named(name: &str) -> Option<Self> {
        let index = MODELS.iter().position(|known| known.eq_ignore_ascii_case(name))?;
        Some(if index < 4 { Self::Fisheye } else { Self::RadialTangential })
    }

    /// The distortion that these coefficients give under the model.
    pub(super) fn with<T: Real, E: Error>(self, list: &[T]) -> Result<Distortion<T>, E> {
        let (length, are_zero) = (list.len(), |rest: &[T]| rest.iter().all(T::is_zero));
        match (self, list) {
            (Self::RadialTangential, []) => Ok(Distortion::none()),
            (Self::RadialTangential, _) => Distortion::from_opencv(list)
                .map_err(|error| E::custom(format_args!("{error}; found {length} coefficients"))),
            // ROS drivers pad a fisheye's list to the length of the standard model's.
            (Self::Fisheye, &[k1, k2, k3, k4, ref rest @ ..]) if are_zero(rest) => {
                Distortion::fisheye([k1, k2, k3, k4]).map_err(E::custom)
            }
            (Self::Fisheye, _) => {
                Err(E::custom(format_args!("a fisheye has 4 coefficients, found {length}")))
            }
            (Self::None, _) if are_zero(list) => Ok(Distortion::none()),
            _ => Err(E::custom("the model is `none`, but its coefficients are not zero")),
        }
    }
}

impl<'de, T: Scalar> Deserialize<'de> for Line<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() {
            Self::filled(|entries| entries.deserialize(from))
        } else {
            from.deserialize_seq(Self::empty())
        }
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
        if !serializer.is_human_readable() {
            return serializer.collect_seq(self.0.iter().copied().map(Value));
        }
        let wanted = Wanted::Line(self.0.len());
        Written { wanted, form: Form::Rows, rows: self.0 }.serialize(serializer)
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
        (Some(line), None) => Model::RadialTangential.with(line.as_slice()),
        (None, Some(line)) => Model::Fisheye.with(line.as_slice()),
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

/// The distortion of a lens: our own form, which names its model, or only its coefficients.
pub(super) enum Bend<T> {
    Named(Distortion<T>),
    Listed(Line<T>),
}

/// Reads a map as our own form, and a list or a text as coefficients.
impl<'de, T: Real> Visitor<'de> for DistortionFields<T> {
    type Value = Bend<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of coefficients, `{radial_tangential: [..]}` or `{fisheye: [..]}`")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Bend<T>, A::Error> {
        // MessagePack writes our two fields as a list, and no model has two coefficients.
        if is_buffered::<A>() && list.size_hint() == Some(2) {
            return Fields { record: self, is_compact: true }.visit_seq(list).map(Bend::Named);
        }
        Line::filled(|entries| entries.visit_seq(list)).map(Bend::Listed)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Bend<T>, A::Error> {
        read_map(self, map).map(Bend::Named)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Bend<T>, E> {
        Line::filled(|entries| entries.visit_str(text)).map(Bend::Listed)
    }
}

impl<'de, T: Real> Deserialize<'de> for Bend<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() {
            from.deserialize_any(DistortionFields::new())
        } else {
            Distortion::deserialize(from).map(Self::Named)
        }
    }
}
