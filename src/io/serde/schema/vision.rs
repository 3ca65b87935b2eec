//! The schemas of lenses.

use schemars::{Schema, SchemaGenerator, json_schema};

use super::alloc::borrow::Cow;
use super::alloc::format;
use super::alloc::vec::Vec;
use super::data_form::{all_of, open_object};
use super::{JsonSchema, all, any_form, any_of, flat, list, named, object, schemas};
use crate::io::format::Wanted;
use crate::io::serde::distortion::MOST_COEFFICIENTS;
use crate::io::serde::lens::{CAMERA_MODELS, HARMLESS, KEY_GROUPS, MODELS, THREE_BY_THREE};
use crate::vision::{Distortion, Lens};
use crate::{Matrix3, Real, RowMajor, Scalar, Vector4};

/// Anything but a flat list that has one of these lengths.
fn no_list_of(lengths: &[usize]) -> Schema {
    let entry = json_schema!({ "not": { "type": "array" } });
    json_schema!({ "not": any_of(lengths.iter().map(|&length| list(length, &entry))) })
}

fn coefficients<T: Scalar>(never: &[usize], generator: &mut SchemaGenerator) -> Schema {
    all_of([any_form::<T>(Wanted::Line(MOST_COEFFICIENTS), generator), no_list_of(never)])
}

fn distortion<T: Scalar>(generator: &mut SchemaGenerator) -> Schema {
    let models = [("radial_tangential", &[1, 2, 3, 6, 7][..]), ("fisheye", &[0, 1, 2, 3])];
    any_of(
        models.map(|(model, never)| object(&[(model, &coefficients::<T>(never, generator))], &[])),
    )
}

/// One schema for each key, which asks for it.
fn each_present(keys: &[&str]) -> Vec<Schema> {
    keys.iter().map(|key| json_schema!({ "required": [key] })).collect()
}

fn lens<T: Real>(generator: &mut SchemaGenerator) -> Schema {
    let [matrix_keys, coefficient_keys, model_keys] = KEY_GROUPS;
    let matrix = generator.subschema_for::<Matrix3<T, RowMajor>>();
    let maybe_flat = any_of([matrix.clone(), flat::<T>(THREE_BY_THREE, generator)]);
    let intrinsics = generator.subschema_for::<Vector4<T>>();
    let (own, numbers) =
        (generator.subschema_for::<Distortion<T>>(), coefficients::<T>(&[1, 2, 3], generator));
    let [model, camera_model] =
        [MODELS, CAMERA_MODELS].map(|names| json_schema!({ "enum": names }));
    let flag = json_schema!({ "enum": [false, true, 0, 1, "false", "true", "0", "1"] });
    let values = [
        all(&["matrix", "camera_matrix", "cameraMatrix"], &matrix),
        all(&["K", "k", "intrinsic_matrix"], &maybe_flat),
        all(coefficient_keys, &numbers),
        all(&["fisheye", "fisheye_model"], &flag),
        all(&["camera_model", "model_type"], &camera_model),
        [("intrinsics", &intrinsics), ("distortion", &own), ("distortion_model", &model)].into(),
    ];

    // A map may have unknown keys only if it has coefficients, or says that it needs none.
    let known = [matrix_keys, HARMLESS, &["distortion", "camera_model", "model_type"]].concat();
    let is_closed = object(&[], &all(&known, &true.into()));
    let has_no_model =
        open_object(&[("distortion_model", &json_schema!({ "enum": ["none", ""] }))], &[]);
    let is_not_four = open_object(&[], &all(coefficient_keys, &no_list_of(&[4])));
    let has_coefficients = all_of([
        json_schema!({ "oneOf": each_present(coefficient_keys), "not": { "required": ["distortion"] } }),
        any_of(each_present(model_keys).into_iter().chain([is_not_four])),
    ]);
    all_of([
        open_object(&[], &values.concat()),
        json_schema!({ "oneOf": each_present(matrix_keys) }),
        any_of([is_closed, has_no_model, has_coefficients]),
    ])
}

schemas! {
    [T: Real] Distortion<T>, named::<T>("Distortion"), "A model of distortion and its coefficients.",
        |generator| distortion::<T>(generator);
    [T: Real] Lens<T>, named::<T>("Lens"), "A camera matrix and a distortion, or a calibration file.",
        |generator| lens::<T>(generator);
}
