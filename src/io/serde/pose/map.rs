//! A pose written as a map, whose keys tell which form it is in.

use serde::de::{Error, IgnoredAny, MapAccess};
use serde::{Deserialize, Deserializer};

use super::Unchecked;
use super::parts::{Parts, RosPose, SevenNumbers, UrdfOrigin};
use crate::Real;
use crate::io::format::{Found, Quote, Wanted};
use crate::io::serde::matrix_map::{MatrixMap, OPENCV_TAGS};
use crate::io::serde::record::{Keys, Record, read_map, two_forms};

/// The keys of all the forms, with one line for each [`PoseForm`].
#[rustfmt::skip]
const KEYS: Keys = &[
    "rotation", "translation",
    "position", "orientation",
    "px", "py", "pz", "qx", "qy", "qz", "qw",
    "xyz", "rpy",
    "row_major", "column_major", "diagonal", "rows", "cols", "data", "dt",
];

#[derive(Clone, Copy, PartialEq)]
enum PoseForm {
    Parts,
    Ros,
    SevenNumbers,
    Urdf,
    Matrix,
}

impl PoseForm {
    fn of(key: &str) -> Self {
        match key {
            "rotation" | "translation" => Self::Parts,
            "position" | "orientation" => Self::Ros,
            "px" | "py" | "pz" | "qx" | "qy" | "qz" | "qw" => Self::SevenNumbers,
            "xyz" | "rpy" => Self::Urdf,
            _ => Self::Matrix,
        }
    }
}

pub(super) fn read<'de, T: Real, A: MapAccess<'de>>(map: A) -> Result<Unchecked<T>, A::Error> {
    let mut numbers = [T::zero(); 16];
    let pose_map = PoseMap {
        first_keys: [None; 4],
        parts: Parts::new(),
        ros: RosPose::new(),
        seven_numbers: SevenNumbers::new(),
        urdf: UrdfOrigin::new(),
        matrix: MatrixMap::new(Wanted::Pose, &mut numbers),
    };
    Ok(match read_map(pose_map, map)? {
        Read::Parts(matrix) => matrix,
        Read::Matrix(found) => found.arrange(&numbers),
    })
}

/// Holds a record for each form and hands each key to its own, since keys come in any order.
struct PoseMap<'a, T: Real> {
    /// The first key that has come of each [`PoseForm`] but the matrix, which keeps its own.
    first_keys: [Option<&'static str>; 4],
    parts: Parts<T>,
    ros: RosPose<T>,
    seven_numbers: SevenNumbers<T>,
    urdf: UrdfOrigin<T>,
    matrix: MatrixMap<'a, T>,
}

/// A pose that was put together from parts, or how the numbers of a matrix are to be arranged.
enum Read<T> {
    Parts(Unchecked<T>),
    Matrix(Found),
}

impl<T: Real> PoseMap<'_, T> {
    /// Whether the keys of a form are mere notes in this map. Beside `rows`, `cols` and `data` all
    /// are, but for `rotation` and `translation`.
    fn ignores(&self, form: PoseForm) -> bool {
        self.matrix.outline.has_data_form() && !matches!(form, PoseForm::Parts | PoseForm::Matrix)
    }
}

impl<T: Real> Record for PoseMap<'_, T> {
    type Value = Read<T>;

    const TAGS: Keys = OPENCV_TAGS;

    fn keys(&self) -> Keys {
        KEYS
    }

    fn skips(&mut self, key: Quote) -> bool {
        self.matrix.skips(key)
    }

    fn read_skipped<'de, D: Deserializer<'de>>(
        &mut self,
        key: Quote,
        from: D,
    ) -> Result<(), D::Error> {
        self.matrix.read_skipped(key, from)
    }

    fn read<'de, D: Deserializer<'de>>(
        &mut self,
        key: &'static str,
        from: D,
    ) -> Result<(), D::Error> {
        let form = PoseForm::of(key);
        if let Some(first) = self.first_keys.get_mut(form as usize) {
            first.get_or_insert(key);
        }
        match form {
            _ if self.ignores(form) => IgnoredAny::deserialize(from).map(drop),
            PoseForm::Parts => self.parts.read(key, from),
            PoseForm::Ros => self.ros.read(key, from),
            PoseForm::SevenNumbers => self.seven_numbers.read(key, from),
            PoseForm::Urdf => self.urdf.read(key, from),
            PoseForm::Matrix => self.matrix.read(key, from),
        }
    }

    fn finish<E: Error>(self) -> Result<Read<T>, E> {
        let outline = &self.matrix.outline;
        let keys = self.first_keys.into_iter().chain([outline.first_key]).flatten();
        let mut keys = keys.filter(|key| !self.ignores(PoseForm::of(key)));
        let form = match (keys.next(), keys.next()) {
            (Some(first), Some(second)) => return Err(two_forms(first, second)),
            (first, _) => first.map_or(PoseForm::Matrix, PoseForm::of),
        };
        outline.check_other_keys(KEYS)?;
        match form {
            PoseForm::Parts => self.parts.finish().map(Read::Parts),
            PoseForm::Ros => self.ros.finish().map(Read::Parts),
            PoseForm::SevenNumbers => self.seven_numbers.finish().map(Read::Parts),
            PoseForm::Urdf => self.urdf.finish().map(Read::Parts),
            PoseForm::Matrix => self.matrix.finish().map(Read::Matrix),
        }
    }
}
