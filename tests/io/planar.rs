//! The forms of a `Rigid2`. The schema is tested against the same documents.

use laymat::Real;
use laymat::row_major::*;

use crate::assert_refused;
use crate::buffered::{Flattened, Untagged};
use crate::formats::{Documents, READABLE, assert_round_trips, from_json, to_json};
use crate::support::{assert_within, check, eps, for_every_scalar, matrix};

/// A quarter turn to the left, and a step to (1, 2).
pub const PLANAR: Documents = Documents {
    good: &[
        r#"{"rotation": [[0, -1], [1, 0]], "translation": [1, 2]}"#,
        r#"{"translation": {"x": 1, "y": 2}, "angle": 1.5707963267948966}"#,
        r#"{"translation": "1 2", "degrees": 90}"#,
        r#"{"x": 1, "theta": "1.5707963267948966", "y": 2}"#,
        r#"{"degrees": 36000090, "y": 2, "x": 1}"#,
    ],
    bad: &[
        (r#"{"x": 1, "y": 2, "theta": 90}"#, "write `degrees`"),
        (r#"{"angle": 1, "degrees": 1}"#, "`angle` and `degrees` are two forms"),
        (r#"{"rotation": [[0, -1], [1, 0]], "theta": 1}"#, "two forms"),
        (r#"{"translation": [1, 2], "x": 1}"#, "two forms"),
        (r#"{"translation": [1, 2, 3]}"#, "a vector of 2"),
        (r#"{"x": 1, "y": 2, "z": 3}"#, r#"unknown key "z""#),
        (r#"{"rotation": 90}"#, "a 2x2 matrix"),
        ("[1, 2, 0.5]", "found a list"),
        ("{}", "an empty map"),
    ],
};

fn every_form_loads<T: Real>() {
    let expected = matrix::<T, 3, 3, RowMajor>([[0., -1., 1.], [1., 0., 2.], [0., 0., 1.]]);
    for json in PLANAR.good {
        let loaded = Matrix3::from(serde_json::from_str::<Rigid2<T>>(json).unwrap());
        assert_within!(loaded, expected, 4.0 * eps::<T>());
    }
}

fn it_comes_back_with_its_bits<T: Real>() {
    check(200, |source| {
        let [a, b] = [(); 2].map(|()| Rigid2::<T>::new(source.scalar(4.0), source.vector(9.0)));
        let pose = a * b.inverse();
        assert_eq!(serde_json::from_str(&to_json(&pose)).ok(), Some(pose));
        assert_eq!(postcard::from_bytes(&postcard::to_stdvec(&pose).unwrap()), Ok(pose));
    });
}

for_every_scalar!(every_form_loads, it_comes_back_with_its_bits);

#[test]
fn every_format_gives_the_same_verdicts() {
    PLANAR.assert_bad::<Rigid2<f32>>(&READABLE);
    for json in PLANAR.good {
        let expected: Rigid2<f32> = from_json(json).unwrap();
        READABLE.iter().for_each(|format| assert_eq!(format.load_json(json), Ok(expected)));
        assert_eq!(from_json(json), Ok(Untagged::On(expected)));
        assert_eq!(from_json(json), Ok(Flattened { inner: expected }));
        assert_round_trips(&expected);
    }
}

#[test]
fn a_missing_part_is_the_identity_but_a_misspelt_one_is_refused() {
    assert_eq!(from_json(r#"{"y": 1}"#), Ok(Rigid2::<f32>::from_translation(Vector2::Y)));
    assert_eq!(from_json(r#"{"angle": 0.5}"#), Ok(Rigid2::new(0.5_f32, Vector2::ZERO)));
    assert_refused(from_json::<Flattened<Rigid2<f32>>>(r#"{"y": 1, "teta": 1}"#), "unknown key");
}

#[test]
fn what_no_schema_can_see_is_refused_too() {
    let load = from_json::<Rigid2<f32>>;
    for rows in ["2 0; 0 2", "1 0; 0 -1"] {
        assert_refused(load(&format!(r#"{{"rotation": "{rows}"}}"#)), &Error::NotRigid.to_string());
    }
    for json in [r#"{"angle": "NaN"}"#, r#"{"degrees": "inf"}"#, r#"{"x": "inf"}"#] {
        assert_refused(load(json), "NaN or an infinity");
    }
}
