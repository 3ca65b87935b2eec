//! The schemas of lenses.

use schemars::{Schema, SchemaGenerator, json_schema};

use super::alloc::format;
use super::alloc::vec::Vec;
use super::data_form::{all_of, in_any_case, open_object};
use super::{all, any_form, any_of, list, object};
use crate::io::format::Wanted;
use crate::io::serde::beside_lens::{ABOUT_THE_MODEL, COEFFICIENTS, PARAMETERS};
use crate::io::serde::distortion::{MODELS, MOST_COEFFICIENTS};
use crate::io::serde::lens::{HARMLESS, KEYS, MATRIX_KEYS, MODEL_KEYS};
use crate::io::serde::scalar::Value;
use crate::vision::Distortion;
use crate::{Matrix3, Real, RowMajor, Scalar, Vector};

/// Anything but a flat list that has one of these lengths.
fn no_list_of(lengths: &[usize]) -> Schema {
    let entry = json_schema!({ "not": { "type": "array" } });
    json_schema!({ "not": any_of(lengths.iter().map(|&length| list(length, &entry))) })
}

fn coefficients<T: Scalar>(never: &[usize], generator: &mut SchemaGenerator) -> Schema {
    all_of([any_form::<T>(Wanted::Line(MOST_COEFFICIENTS), generator), no_list_of(never)])
}

pub(super) fn distortion<T: Scalar>(generator: &mut SchemaGenerator) -> Schema {
    let models = [("radial_tangential", &[1, 2, 3, 6, 7][..]), ("fisheye", &[0, 1, 2, 3])];
    any_of(
        models.map(|(model, never)| object(&[(model, &coefficients::<T>(never, generator))], &[])),
    )
}

/// One schema for each key, which asks for it.
fn each_present(keys: &[&str]) -> Vec<Schema> {
    keys.iter().map(|key| json_schema!({ "required": [key] })).collect()
}

pub(super) fn lens<T: Real>(generator: &mut SchemaGenerator) -> Schema {
    let list_keys = &KEYS[MATRIX_KEYS.len()..KEYS.len() - MODEL_KEYS.len()];
    let number = generator.subschema_for::<Value<T>>();
    let flat = generator.subschema_for::<Vector<T, 9>>();
    let matrix = any_of([generator.subschema_for::<Matrix3<T, RowMajor>>(), flat]);
    let intrinsics = any_of([matrix.clone(), generator.subschema_for::<Vector<T, 4>>()]);
    let (own, numbers) =
        (generator.subschema_for::<Distortion<T>>(), coefficients::<T>(&[1, 2, 3], generator));
    let bare = all_of([numbers.clone(), json_schema!({ "not": { "type": "object" } })]);
    let either = any_of([own.clone(), bare]);
    let names = in_any_case(&[MODELS, &["pinhole", "none"]].concat());
    let model = json_schema!({ "type": "string", "pattern": format!("^({names})?$") });
    let values = [
        all(MATRIX_KEYS, &matrix),
        all(list_keys, &numbers),
        all(MODEL_KEYS, &model),
        // These replace the schemas above.
        [("intrinsics", &intrinsics), ("distortion", &either)].into(),
    ];
    let by_name = |keys: &[&str]| open_object(&all(keys, &number), &[]);
    let has_matrix = any_of([
        json_schema!({ "oneOf": each_present(MATRIX_KEYS) }),
        by_name(&["fx", "fy", "cx", "cy"]),
        by_name(&["fl_x", "fl_y", "cx", "cy"]),
    ]);

    // A map may have unknown keys only if it has coefficients, or says that it needs none.
    let known = [MATRIX_KEYS, PARAMETERS, HARMLESS, &MODEL_KEYS[1..]].concat();
    let is_closed =
        object(&[], &[all(&known, &true.into()), [("distortion", &own)].into()].concat());
    let has_no_model =
        open_object(&[("distortion_model", &json_schema!({ "enum": ["none", ""] }))], &[]);
    let about_the_model = json_schema!({ "pattern": in_any_case(ABOUT_THE_MODEL) });
    let may_name_model = json_schema!({ "not": { "propertyNames": { "not": about_the_model } } });
    let is_not_four = open_object(&[], &all(list_keys, &no_list_of(&[4])));
    let is_own = open_object(&[("distortion", &own)], &[]);
    let has_list = all_of([
        json_schema!({ "oneOf": each_present(list_keys), "not": is_own }),
        any_of([may_name_model.clone(), is_not_four]),
    ]);
    let has_names =
        any_of([by_name(&COEFFICIENTS[..4]), all_of([by_name(&["k1"]), may_name_model])]);
    all_of([
        open_object(&[], &values.concat()),
        has_matrix,
        any_of([is_closed, has_no_model, has_list, has_names]),
    ])
}
