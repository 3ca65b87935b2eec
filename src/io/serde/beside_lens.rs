//! The single values of a calibration file: the matrix and the coefficients number by number, ROS's
//! binning and region, and any key that tells the model.
//!
//! Other files use the same keys for other things, such as `p1` for a projection matrix or `model`
//! for a product. So a value of another type is passed over, unless the lens turns out to need it.

use serde::de::{EnumAccess, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::distortion::{MODELS, Model};
use super::literal::Literal::{Bool, Text, Unreadable, Whole};
use super::literal::{AnyValue, Literal, Sink, WRAPPERS};
use super::record::{Key, Keys, required, two_forms, unknown};
use crate::io::format::{Problem, Quote};
use crate::scalar::{Precision, precision};
use crate::vision::Distortion;
use crate::{Matrix3, Real, RowMajor};

/// The numbers of a camera matrix. NeRF's files have the last two in place of the first two.
pub(super) const PARAMETERS: Keys = &["fx", "fy", "cx", "cy", "skew", "fl_x", "fl_y"];
/// In OpenCV's order.
pub(super) const COEFFICIENTS: Keys = &["k1", "k2", "p1", "p2", "k3", "k4", "k5", "k6"];
/// ROS's binning, and the corner of the region that its `roi` holds.
const WINDOW: Keys = &["binning_x", "binning_y", "x_offset", "y_offset"];
/// A key with one of these in its name may tell the model.
pub(super) const ABOUT_THE_MODEL: Keys = &["model", "type", "lens", "projection", "fisheye"];
/// A name with one of these in it is that of a model, though not of one that we know.
const OF_A_MODEL: Keys = &["fisheye", "equi", "kannala", "omni", "fov", "inverse", "division"];

pub(super) fn has_word(text: &str, words: Keys) -> bool {
    let parts = |length| text.as_bytes().windows(length);
    words.iter().any(|word| parts(word.len()).any(|it| it.eq_ignore_ascii_case(word.as_bytes())))
}

/// Whether a key is spelled as a coefficient of some model, such as `k7`, `sx1` or `tau_x`.
pub(super) fn is_coefficient(key: &str) -> bool {
    let is_numbered = matches!(key.as_bytes(), [b'k' | b'p' | b's' | b'b', .., b'0'..=b'9']);
    (is_numbered && key.len() <= 3) || key.starts_with("tau") || matches!(key, "kc" | "xi")
}

#[derive(Default)]
pub(super) struct SingleValues<T> {
    parameters: [Option<Result<T, Problem>>; PARAMETERS.len()],
    pub(super) coefficients: [Option<T>; COEFFICIENTS.len()],
    /// The first coefficient that no model of ours has, unless it is zero.
    unused: Option<Quote>,
    window: [u32; WINDOW.len()],
    /// The model, with the key that named it.
    model: Option<(Quote, Model)>,
    /// A key that seems to name an unknown model, with that name.
    doubt: Option<(Quote, Quote)>,
}

impl<T: Real> SingleValues<T> {
    pub(super) fn name_model<E: Error>(&mut self, key: &str, model: Model) -> Result<(), E> {
        let (first, named) = *self.model.get_or_insert((Quote::of(key), model));
        let differs = || E::custom(format_args!("{first:?} and {key:?} name different models"));
        if named == model { Ok(()) } else { Err(differs()) }
    }

    fn note<E: Error>(&mut self, key: &str, value: Literal<'_>) -> Result<(), E> {
        let number = value.to_scalar::<T>();
        if let Ok(index) = Key(PARAMETERS).find(key) {
            self.parameters[index] = Some(number);
        } else if let Ok(index) = Key(WINDOW).find(key) {
            self.window[index] = in_key(key, value.to_scalar())?;
        } else if let (Ok(index), Ok(number)) = (Key(COEFFICIENTS).find(key), number) {
            self.coefficients[index] = Some(number);
        } else if is_coefficient(key) && !number.is_ok_and(|number| number.is_zero()) {
            // An omnidirectional lens has OpenCV's usual matrix and list, and only `xi` shows it.
            if key == "xi" {
                return Err(E::custom(
                    r#"unknown key "xi": the omnidirectional model is not supported"#,
                ));
            }
            self.unused.get_or_insert(Quote::of(key));
        }
        let is_flag =
            has_word(key, &["fisheye"]) && (key.ends_with("eye") || key.ends_with("model"));
        let name = match value {
            // A flag says by a truth value, or by OpenCV's 0 or 1, whether the lens is a fisheye.
            Bool(true) | Whole("1") | Text("true" | "1") if is_flag => "fisheye",
            Bool(false) | Whole("0") | Text("false" | "0") if is_flag => "radtan",
            Text(name) if !matches!(name, "true" | "false") => name,
            // RON hides the letters of a bare name, so it could be any model's.
            Unreadable => "fisheye or another bare name",
            _ => "",
        };
        let must_be_model = has_word(key, &["distortion"]) && name.starts_with(char::is_alphabetic);
        if is_flag || must_be_model || has_word(name, OF_A_MODEL) {
            self.doubt.get_or_insert((Quote::of(key), Quote::of(name)));
        }
        Model::named(name).map_or(Ok(()), |model| self.name_model(key, model))
    }

    /// The model that the file names, if it names one.
    pub(super) fn model<E: Error>(&self) -> Result<Option<Model>, E> {
        match (self.model, self.doubt) {
            (None, Some((key, name))) => Err(unknown(key.as_str(), name, MODELS)),
            (named, _) => Ok(named.map(|(_, model)| model)),
        }
    }

    pub(super) fn matrix<E: Error>(&self) -> Result<Matrix3<T, RowMajor>, E> {
        let p = precision::<T>();
        let get = |i: usize| {
            in_key::<T, E>(PARAMETERS[i], required::<_, E>(self.parameters[i], PARAMETERS[i])?)
        };
        let (fx, fy, corner) = match self.parameters {
            [None, .., None, _] => {
                return Err(E::custom("missing field `matrix`, `camera_matrix` or `fx`"));
            }
            [_, .., None, _] => (get(0)?, get(1)?, 0.0),
            // NeRF counts from the corner of the first pixel.
            [None, ..] => (get(5)?, get(6)?, 0.5),
            _ => return Err(two_forms("fx", "fl_x")),
        };
        let centre = |i| p.narrow(p.widen(get(i)?) - p.lit(corner)).map_err(E::custom);
        let (zero, one) = (T::zero(), T::one());
        let skew = if self.parameters[4].is_some() { get(4)? } else { zero };
        Ok(Matrix3::from_rows([[fx, skew, centre(2)?], [zero, fy, centre(3)?], [zero, zero, one]]))
    }

    /// The matrix of the picture that ROS publishes, from that of the whole sensor.
    pub(super) fn cropped_and_binned(
        &self,
        mut matrix: Matrix3<T, RowMajor>,
    ) -> Result<Matrix3<T, RowMajor>, crate::Error> {
        let p = precision::<T>();
        for axis in (0..2).filter(|&axis| self.window[axis] > 1 || self.window[2 + axis] > 0) {
            let mut row = matrix.row(axis).widen(p);
            row.z -= p.lit(self.window[2 + axis].into());
            matrix.set_row(axis, (row / p.lit(self.window[axis].max(1).into())).narrow(p)?);
        }
        Ok(matrix)
    }

    /// The distortion of the coefficients. Under a named model, one that is left out is zero.
    pub(super) fn distortion<E: Error>(&self, model: Option<Model>) -> Result<Distortion<T>, E> {
        let given = self.coefficients.map(|number| number.is_some());
        let all @ [k1, k2, _, _, k3, k4, ..] = self.coefficients.map(Option::unwrap_or_default);
        if model.is_none() && given[..4] != [true; 4] {
            return Err(E::custom(
                "coefficients without all of `k1`, `k2`, `p1` and `p2` could be of either model; \
                 add `camera_model` with the value `OPENCV` or `OPENCV_FISHEYE`",
            ));
        }
        let model = model.unwrap_or(Model::RadialTangential);
        let (list, unused): (&[T], &[usize]) = match model {
            Model::Fisheye => (&[k1, k2, k3, k4], &[2, 3, 6, 7]),
            _ if given[5..] == [true; 3] => (&all, &[]),
            _ => (&all[..4 + usize::from(given[4])], &[5, 6, 7]),
        };
        let unused = unused.iter().find(|&&index| !all[index].is_zero());
        match unused.map(|&index| Quote::of(COEFFICIENTS[index])).or(self.unused) {
            None => model.with(list),
            Some(key) => Err(E::custom(format_args!(
                "{key:?} is not zero, and the model does not use it: a fisheye has `k1` to `k4`, \
                 and the standard model `k1`, `k2`, `p1`, `p2`, `k3` and all or none of `k4` to `k6`"
            ))),
        }
    }
}

fn in_key<V, E: Error>(key: &str, number: Result<V, Problem>) -> Result<V, E> {
    number.map_err(|problem| E::custom(format_args!("in `{key}`, {problem}")))
}

/// Takes the value of one key, of whatever type.
pub(super) struct Glance<'a, T> {
    key: &'a str,
    values: &'a mut SingleValues<T>,
}

impl<'a, T> Glance<'a, T> {
    /// `None` for a key that has no bearing on the lens.
    pub(super) fn at(key: &'a str, values: &'a mut SingleValues<T>) -> Option<Self> {
        let is_number = PARAMETERS.contains(&key) || WINDOW[..2].contains(&key);
        let matters = is_number || key == "roi" || is_coefficient(key);
        (matters || has_word(key, ABOUT_THE_MODEL)).then_some(Self { key, values })
    }
}

impl<T: Real> Sink for Glance<'_, T> {
    type Value = ();

    fn literal<E: Error>(self, literal: Literal<'_>) -> Result<(), E> {
        self.values.note(self.key, literal)
    }

    fn list<'de, A: SeqAccess<'de>>(self, list: A) -> Result<(), A::Error> {
        IgnoredAny.visit_seq(list)?;
        self.values.note(self.key, Text("[..]"))
    }

    fn map<'de, A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(inner) = map.next_key_seed(Key(WINDOW))? {
            let key = match inner {
                Ok(index) if self.key == "roi" => WINDOW[index],
                Err(it) if WRAPPERS.contains(&it.as_str()) || it.as_str() == "data" => self.key,
                _ => {
                    map.next_value::<IgnoredAny>()?;
                    continue;
                }
            };
            map.next_value_seed(AnyValue(Glance { key, values: self.values }))?;
        }
        Ok(())
    }

    fn tagged<'de, A: EnumAccess<'de>>(self, value: A) -> Result<(), A::Error> {
        IgnoredAny.visit_enum(value).map(drop)
    }
}
