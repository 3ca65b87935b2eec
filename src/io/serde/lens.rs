//! The file forms of [`Lens`]: its own, and whole calibration files of other programs.
//!
//! All are maps that hold a camera matrix, coefficients and the name of a model, under different
//! keys. The other programs put much else beside those, which is skipped. But a skipped key must
//! not be the distortion under a name that we do not know, so a map that has shown no distortion
//! may have only the keys in [`HARMLESS`].

use serde::de::{DeserializeSeed, Error, IgnoredAny};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::beside_lens::{Glance, PARAMETERS, SingleValues, has_word, is_coefficient};
use super::distortion::{Bend, Line, MODELS, Model};
use super::known_deserializers::is_flattened;
use super::literal::AnyValue;
use super::read::Entries;
use super::record::{Fields, Key, Keys, Record, read_struct, two_forms, unknown, write_struct};
use crate::io::format::{Form, Found, Quote, Wanted};
use crate::vision::{Distortion, Lens};
use crate::{Matrix3, Real, RowMajor, Scalar};

/// The keys of the camera matrix, in the first line, of the coefficients, and of the model's name.
#[rustfmt::skip]
pub(super) const KEYS: Keys = &[
    "matrix", "camera_matrix", "cameraMatrix", "K", "k", "intrinsic_matrix", "intrinsics",
    "distortion", "distortions", "distortion_coefficients", "distortion_coeffs", "distortion_coef",
    "dist_coeffs", "dist_coeff", "distCoeffs", "distCoef", "D", "d",
    "distortion_model", "camera_model", "model_type",
];
pub(super) const MATRIX_KEYS: Keys = KEYS.split_at(7).0;
pub(super) const MODEL_KEYS: Keys = KEYS.split_at(KEYS.len() - 3).1;

/// The size of the picture and the camera's name, which say nothing about the lens.
#[rustfmt::skip]
pub(super) const HARMLESS: Keys = &[
    "image_width", "image_height", "width", "height", "w", "h", "resolution",
    "name", "camera_name", "rostopic",
];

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

/// Reads what is written, and the calibration files of ROS, Kalibr, OpenCV, Open3D, NeRF and others,
/// by the rules on the manual's page on lenses. Their other keys are ignored.
///
/// An unknown model is refused. So are four coefficients with no model named, which could be a
/// fisheye's or the standard model's, and an unknown key in place of the coefficients.
impl<'de, T: Real> Deserialize<'de> for Lens<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let record = LensFields { is_flattened: is_flattened::<D>(), ..Default::default() };
        // Asked for a struct, a flattened map would hide the keys that we do not know.
        if record.is_flattened {
            return from.deserialize_map(Fields { record, is_compact: false });
        }
        read_struct("Lens", record, from)
    }
}

/// What has been read, each part with the key that it came under.
#[derive(Default)]
struct LensFields<T> {
    is_flattened: bool,
    /// It is judged last, so that the refusal of a `camera_model` comes first.
    matrix: Option<(&'static str, Found)>,
    numbers: [T; 9],
    bend: Option<(&'static str, Bend<T>)>,
    values: SingleValues<T>,
    /// The first key that was skipped and could hold a distortion.
    skipped: Option<Quote>,
}

impl<T: Real> LensFields<T> {
    fn camera_matrix<E: Error>(&self) -> Result<Matrix3<T, RowMajor>, E> {
        let Some((key, found)) = self.matrix else { return self.values.matrix() };
        let (zero, numbers @ [fx, fy, cx, cy, ..]) = (T::zero(), self.numbers);
        match found.shape.rows * found.shape.columns {
            _ if !found.shape.is_line() => Ok(found.arrange(&numbers)),
            4 if key == "intrinsics" => {
                Ok(Matrix3::from_rows([[fx, zero, cx], [zero, fy, cy], [zero, zero, T::one()]]))
            }
            // Only one order puts three zeros below the diagonal.
            9 if [numbers[3], numbers[6], numbers[7]] == [zero; 3] => {
                Ok(Matrix3::from_fn(|row, column| numbers[3 * row + column]))
            }
            9 => Ok(Matrix3::from_fn(|row, column| numbers[3 * column + row])),
            count => {
                Err(E::invalid_length(count, &"a 3x3 matrix, or `intrinsics`: [fx, fy, cx, cy]"))
            }
        }
    }

    fn distortion<E: Error>(&self) -> Result<Distortion<T>, E> {
        let model = self.values.model()?;
        let by_name = self.values.coefficients.iter().any(Option::is_some);
        // Only we and Open3D write a matrix with no coefficients.
        let may_stand_alone = self.matrix.is_some_and(|(key, found)| {
            key == "matrix" || (key == "intrinsic_matrix" && found.shape.is_line())
        });
        let remedy = "if the lens has none, add `distortion_model` with the value `none`";
        match (&self.bend, model, self.skipped) {
            (Some((_, Bend::Named(_))), _, Some(other)) if by_name || !self.is_flattened => {
                Err(unknown("key", other, self.written_keys()))
            }
            (Some((_, Bend::Named(_))), Some(_), _) => {
                Err(E::custom("`distortion` names its own model, so leave out the other name"))
            }
            (Some((_, Bend::Named(distortion))), ..) => Ok(*distortion),
            (Some((key, Bend::Listed(line))), None, _) if line.as_slice().len() == 4 => {
                Err(E::custom(format_args!(
                    "the four numbers of `{key}` could be of either model; add `distortion_model` \
                     with the value `radtan` or `equidistant`"
                )))
            }
            (Some((_, Bend::Listed(line))), ..) => {
                model.unwrap_or(Model::RadialTangential).with(line.as_slice())
            }
            _ if by_name => self.values.distortion(model),
            (_, Some(Model::None), _) => Ok(Distortion::none()),
            (_, Some(_), _) => Err(E::missing_field("distortion_coefficients")),
            (.., Some(other)) => Err(E::custom(format_args!(
                "unknown key {other:?}, and no `distortion` or `distortion_coefficients`; {remedy}"
            ))),
            _ if self.is_flattened && !may_stand_alone => Err(E::custom(format_args!(
                "no coefficients reached the flattened lens, so the outer struct may have taken \
                 them or their key is unknown; {remedy}"
            ))),
            _ => Ok(Distortion::none()),
        }
    }
}

impl<T: Real> Record for LensFields<T> {
    type Value = Lens<T>;

    fn keys(&self) -> Keys {
        KEYS
    }

    fn written_keys(&self) -> Keys {
        &["matrix", "distortion"]
    }

    fn skip<'de, D: Deserializer<'de>>(&mut self, key: Quote, from: D) -> Result<(), D::Error> {
        let name = key.as_str().trim_start_matches('@');
        // A flattened map also has the keys of other fields, so only some names are suspect.
        let is_suspect = match self.is_flattened {
            true => has_word(name, &["dist"]) || key.is_cut || is_coefficient(name),
            false => !HARMLESS.contains(&name) && !PARAMETERS.contains(&name),
        };
        self.skipped = self.skipped.or(is_suspect.then_some(key));
        match Glance::at(name, &mut self.values) {
            Some(glance) => AnyValue(glance).deserialize(from),
            None => IgnoredAny::deserialize(from).map(drop),
        }
    }

    fn read<'de, D: Deserializer<'de>>(
        &mut self,
        key: &'static str,
        from: D,
    ) -> Result<(), D::Error> {
        let earlier = if MATRIX_KEYS.contains(&key) {
            let (wanted, numbers) = (Wanted::CameraMatrix, &mut self.numbers);
            let entries = Entries { wanted, form: Form::Rows, numbers };
            // A compact format that has another program's key can also say what it holds.
            let found = if key == "matrix" {
                entries.deserialize(from)
            } else {
                from.deserialize_any(entries)
            };
            self.matrix.replace((key, found?)).map(|(key, _)| key)
        } else if key == "distortion" {
            self.bend.replace((key, Bend::deserialize(from)?)).map(|(key, _)| key)
        } else if !MODEL_KEYS.contains(&key) {
            self.bend.replace((key, Bend::Listed(Line::deserialize(from)?))).map(|(key, _)| key)
        } else {
            let name =
                Key(MODELS).deserialize(from)?.map_or_else(|it| it, |i| Quote::of(MODELS[i]));
            let model = match name.as_str() {
                // A camera that ROS has not calibrated has an empty name.
                "none" | "" if key == "distortion_model" => Model::None,
                other if other.eq_ignore_ascii_case("pinhole") => return Ok(()),
                other => Model::named(other).ok_or_else(|| unknown(key, name, MODELS))?,
            };
            return self.values.name_model(key, model);
        };
        earlier.map_or(Ok(()), |first| Err(two_forms(first, key)))
    }

    fn finish<E: Error>(self) -> Result<Lens<T>, E> {
        let matrix = self.values.cropped_and_binned(self.camera_matrix()?).map_err(E::custom)?;
        Lens::new(&matrix, self.distortion()?).map_err(E::custom)
    }
}
