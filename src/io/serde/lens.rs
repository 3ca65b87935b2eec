//! The file forms of [`Lens`]: its own, and whole calibration files of ROS, Kalibr and OpenCV.
//!
//! All are maps that hold a camera matrix, coefficients and the name of a model, under different
//! keys. The other programs put much else beside those, which is skipped. But a skipped key must
//! not be the distortion under a name that we do not know, so a map that has shown no distortion
//! may have only the keys in [`HARMLESS`].

use core::fmt;

use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::distortion::{Line, Model};
use super::form::Form;
use super::lists::scan;
use super::literal::visit_wrapped;
use super::read::Entries;
use super::record::{Key, Keys, Record, read_struct, two_forms, unknown, write_struct};
use crate::io::format::{Found, Order, Quote, Shape, Wanted};
use crate::vision::{Distortion, Lens};
use crate::{Matrix3, Real, RowMajor, Scalar};

/// The [`KEYS`], and in the last three lines other names and spellings of a distortion. Those are
/// not read, but under `flatten` a map shows only the keys that are asked for.
#[rustfmt::skip]
const ASKED: Keys = &[
    "matrix", "camera_matrix", "cameraMatrix", "K", "k", "intrinsic_matrix", "intrinsics",
    "distortion_coefficients", "distortion_coeffs", "distCoeffs", "dist_coeffs", "distortions", "D", "d",
    "distortion_model", "fisheye", "fisheye_model",
    "distortion", "camera_model", "model_type",
    "dist", "dist_coeff", "dist_coef", "dist_coefs", "dist_coefficients", "distCoeff", "distcoeffs", "DistCoeffs",
    "distortion_coefficient", "distortion_coeff", "distortion_coefs", "distortionCoefficients", "distortionCoeffs",
    "Distortion", "distorsion", "distortion_parameters", "distortion_params", "radial_distortion", "kc", "k1",
];
const KEYS: Keys = ASKED.split_at(20).0;
/// The first three lines of [`KEYS`]: the keys of the camera matrix, of the coefficients, and of
/// the name of their model.
#[cfg(feature = "schemars")]
pub(super) const KEY_GROUPS: [Keys; 3] = {
    let (matrix, rest) = KEYS.split_at(7);
    let (coefficients, rest) = rest.split_at(7);
    [matrix, coefficients, rest.split_at(3).0]
};

/// Keys that calibration files have, and that say nothing about the lens.
pub(super) const HARMLESS: Keys =
    &["image_width", "image_height", "width", "height", "resolution", "camera_name", "rostopic"];

/// The names of `distortion_model`. A camera that ROS has not calibrated has an empty one.
#[rustfmt::skip]
pub(super) const MODELS: Keys = &[
    "plumb_bob", "rational_polynomial", "radtan", "radial-tangential", "radial_tangential",
    "equidistant", "equi", "fisheye",
    "none", "",
];

/// The names of `camera_model` and `model_type`.
pub(super) const CAMERA_MODELS: Keys = &["pinhole", "PINHOLE"];

/// Writes `{matrix, distortion}`. A human-readable format has no `distortion` if there is none.
impl<T: Scalar> Serialize for Lens<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (matrix, distortion) = (self.matrix::<RowMajor>(), self.distortion());
        if serializer.is_human_readable() && distortion.coefficients().is_empty() {
            write_struct!(serializer, "Lens" { matrix: matrix })
        } else {
            write_struct!(serializer, "Lens" { matrix: matrix, distortion: distortion })
        }
    }
}

/// Reads what is written, a ROS `camera_info` file or message, a camera of a Kalibr file, an
/// OpenCV file with `camera_matrix` and `distortion_coefficients`, or Open3D's `intrinsic`. Their
/// other keys are ignored.
///
/// An unknown model is refused. So are four coefficients with no model named, which could be a
/// fisheye's or the standard model's, and an unknown key in place of the coefficients. Under
/// `#[serde(flatten)]` that last check sees only common names, such as `dist` and `kc`.
impl<'de, T: Real> Deserialize<'de> for Lens<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_struct("Lens", LensFields::default(), deserializer)
    }
}

/// What has been read, each part with the key that it came under.
#[derive(Default)]
struct LensFields<T> {
    matrix: Option<(&'static str, Matrix<T>)>,
    bend: Option<(&'static str, Bend<T>)>,
    model: Option<(&'static str, Model)>,
    /// The first key that was skipped and is not [`HARMLESS`].
    skipped: Option<Quote>,
}

enum Matrix<T> {
    Whole(Matrix3<T, RowMajor>),
    /// Kalibr's list. It is judged last, so that the refusal of a `camera_model` comes first.
    Intrinsics(Line<T>),
}

enum Bend<T> {
    /// Our own form, which names its model.
    Named(Distortion<T>),
    Coefficients(Line<T>),
}

/// Fills a part that only one key may give.
fn fill<V, E: Error>(
    part: &mut Option<(&'static str, V)>,
    key: &'static str,
    value: V,
) -> Result<(), E> {
    match part.replace((key, value)) {
        None => Ok(()),
        Some((first, _)) => Err(two_forms(first, key)),
    }
}

fn name_among<'de, D: Deserializer<'de>>(
    names: Keys,
    key: &'static str,
    from: D,
) -> Result<&'static str, D::Error> {
    Key(names)
        .deserialize(from)?
        .map(|index| names[index])
        .map_err(|name| unknown(key, name, names))
}

impl<T: Real> LensFields<T> {
    fn name_model<E: Error>(&mut self, key: &'static str, model: Model) -> Result<(), E> {
        match *self.model.get_or_insert((key, model)) {
            (first, named) if named != model => {
                Err(E::custom(format_args!("`{first}` and `{key}` name different models")))
            }
            _ => Ok(()),
        }
    }

    fn camera_matrix<E: Error>(&self) -> Result<Matrix3<T, RowMajor>, E> {
        let (zero, one) = (T::zero(), T::one());
        match &self.matrix {
            Some((_, Matrix::Whole(matrix))) => Ok(*matrix),
            Some((_, Matrix::Intrinsics(line))) => match *line.as_slice() {
                [fx, fy, cx, cy] => {
                    Ok(Matrix3::from_rows([[fx, zero, cx], [zero, fy, cy], [zero, zero, one]]))
                }
                ref other => Err(E::invalid_length(other.len(), &"`intrinsics`: [fx, fy, cx, cy]")),
            },
            None => Err(E::custom("missing field `matrix`, `camera_matrix` or `intrinsics`")),
        }
    }

    fn distortion<E: Error>(&self) -> Result<Distortion<T>, E> {
        match (&self.bend, self.model, self.skipped) {
            (Some((_, Bend::Named(_))), Some((key, _)), _) => Err(E::custom(format_args!(
                "`distortion` names its own model, so leave out `{key}`"
            ))),
            (Some((_, Bend::Named(_))), _, Some(other)) => {
                Err(unknown("key", other, self.written_keys()))
            }
            (Some((_, Bend::Named(distortion))), ..) => Ok(*distortion),
            (Some((_, Bend::Coefficients(line))), Some((_, model)), _) => line.to_distortion(model),
            (Some((key, Bend::Coefficients(line))), None, _) if line.as_slice().len() == 4 => {
                Err(E::custom(format_args!(
                    "the four numbers of `{key}` could be of either model; add `distortion_model` \
                     with the value `radtan` or `equidistant`"
                )))
            }
            (Some((_, Bend::Coefficients(line))), ..) => {
                line.to_distortion(Model::RadialTangential)
            }
            (None, Some((_, Model::None)), _) | (None, None, None) => Ok(Distortion::none()),
            (None, Some(_), _) => Err(E::missing_field("distortion_coefficients")),
            (None, None, Some(other)) => Err(E::custom(format_args!(
                "unknown key {other:?}, and no `distortion` or `distortion_coefficients`; if the \
                 lens has none, add `distortion_model` with the value `none`"
            ))),
        }
    }
}

impl<T: Real> Record for LensFields<T> {
    type Value = Lens<T>;

    fn keys(&self) -> Keys {
        KEYS
    }

    fn asked_keys(&self) -> Keys {
        ASKED
    }

    fn written_keys(&self) -> Keys {
        &["matrix", "distortion"]
    }

    fn skips(&mut self, key: Quote) -> bool {
        if !HARMLESS.contains(&key.as_str()) {
            self.skipped.get_or_insert(key);
        }
        true
    }

    fn read<'de, D: Deserializer<'de>>(
        &mut self,
        key: &'static str,
        from: D,
    ) -> Result<(), D::Error> {
        let flagged =
            |is_fisheye| if is_fisheye { Model::Fisheye } else { Model::RadialTangential };
        match key {
            "matrix" | "camera_matrix" | "cameraMatrix" => {
                fill(&mut self.matrix, key, Matrix::Whole(Deserialize::deserialize(from)?))
            }
            "K" | "k" | "intrinsic_matrix" => {
                let order = if key == "intrinsic_matrix" { Order::Columns } else { Order::Rows };
                let mut numbers = [T::zero(); 9];
                let found = from.deserialize_any(MaybeFlat { order, numbers: &mut numbers })?;
                fill(&mut self.matrix, key, Matrix::Whole(found.arrange(&numbers)))
            }
            "intrinsics" => {
                fill(&mut self.matrix, key, Matrix::Intrinsics(Line::deserialize(from)?))
            }
            "distortion" => fill(&mut self.bend, key, Bend::Named(Distortion::deserialize(from)?)),
            "distortion_model" => {
                let model = match name_among(MODELS, key, from)? {
                    "none" | "" => Model::None,
                    name => flagged(matches!(name, "equidistant" | "equi" | "fisheye")),
                };
                self.name_model(key, model)
            }
            "fisheye" | "fisheye_model" => {
                self.name_model(key, flagged(from.deserialize_any(Flag)?))
            }
            "camera_model" | "model_type" => name_among(CAMERA_MODELS, key, from).map(drop),
            _ => fill(&mut self.bend, key, Bend::Coefficients(Line::deserialize(from)?)),
        }
    }

    fn finish<E: Error>(self) -> Result<Lens<T>, E> {
        Lens::new(&self.camera_matrix()?, self.distortion()?).map_err(E::custom)
    }
}

/// Reads a camera matrix that may be a flat list: a ROS message has one row by row, and Open3D column
/// by column. Read in the wrong order it would not be a camera matrix, so nothing is guessed.
struct MaybeFlat<'a, T> {
    order: Order,
    numbers: &'a mut [T; 9],
}

pub(super) const THREE_BY_THREE: Wanted = Wanted::Matrix(Shape::new(3, 3));

impl<'de, T: Scalar> Visitor<'de> for MaybeFlat<'_, T> {
    type Value = Found;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{THREE_BY_THREE}")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Found, A::Error> {
        match scan(list, self.numbers)? {
            (count, None) => THREE_BY_THREE.list(count, Some(self.order)),
            (_, Some(shape)) => THREE_BY_THREE.table(shape, Order::Rows),
        }
        .map_err(Error::custom)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Found, E> {
        let form = Form::Flat(self.order);
        Entries { wanted: THREE_BY_THREE, form, numbers: self.numbers }.visit_str(text)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Found, A::Error> {
        Entries { wanted: THREE_BY_THREE, form: Form::Rows, numbers: self.numbers }.visit_map(map)
    }
}

/// Reads a truth value. OpenCV's files, which have none, write 0 or 1.
struct Flag;

impl<'de> Visitor<'de> for Flag {
    type Value = bool;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("`true`, `false`, 1 or 0 for whether the lens is a fisheye")
    }

    fn visit_bool<E: Error>(self, flag: bool) -> Result<bool, E> {
        Ok(flag)
    }

    fn visit_u64<E: Error>(self, flag: u64) -> Result<bool, E> {
        self.visit_str(Quote::of(flag).as_str())
    }

    fn visit_i64<E: Error>(self, flag: i64) -> Result<bool, E> {
        self.visit_str(Quote::of(flag).as_str())
    }

    fn visit_str<E: Error>(self, flag: &str) -> Result<bool, E> {
        match flag {
            "true" | "1" => Ok(true),
            "false" | "0" => Ok(false),
            _ => Err(E::invalid_value(Unexpected::Other("another value"), &self)),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<bool, A::Error> {
        visit_wrapped(map, self)
    }
}
