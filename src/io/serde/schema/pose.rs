//! The schemas of poses.

use schemars::{Schema, SchemaGenerator, json_schema};

use super::data_form::{all_of, open_object};
use super::{Value, all, any_form, any_of, flat, object};
use crate::io::format::Wanted;
use crate::io::serde::pose::{AnyPose, LARGEST_RADIANS, UNIT_SCALES};
use crate::{Matrix2, Real, RowMajor, Vector2, Vector3};

const RADIANS: [f64; 2] = [-LARGEST_RADIANS, LARGEST_RADIANS];

/// Holds a number, or each of a list, to a range.
fn within([least, most]: [f64; 2], numbers: &Schema) -> Schema {
    let range = json_schema!({ "minimum": least, "maximum": most });
    json_schema!({ "allOf": [numbers, range], "items": range })
}

/// One factor, or three.
fn scale<T: Real>(generator: &mut SchemaGenerator) -> Schema {
    any_of([generator.subschema_for::<Value<T>>(), generator.subschema_for::<Vector3<T>>()])
}

/// The keys of each form that gives a pose in parts, of which any may be missing, and `others`.
fn parts<T: Real>(others: &[(&str, &Schema)], generator: &mut SchemaGenerator) -> Schema {
    let [number, degrees] =
        [generator.subschema_for::<Value<T>>(), generator.subschema_for::<Value<f64>>()];
    let vector = generator.subschema_for::<Vector3<T>>();
    let (angle, angles) = (within(RADIANS, &number), within(RADIANS, &vector));
    let turns = [("angle", &angle), ("degrees", &degrees)];
    let [in_radians, in_degrees] = turns.map(|turn| object(&[("axis", &vector), turn], &[]));
    let rotation = any_of([any_form::<T>(Wanted::Rotation, generator), in_radians, in_degrees]);
    let map = |required: &[(&str, &Schema)], optional: &[(&str, &Schema)]| {
        object(required, &[optional, others].concat())
    };
    let position = all(&["px", "py", "pz"], &number);
    let six = [all(&["x", "y", "z"], &number), all(&["roll", "pitch", "yaw"], &angle)];
    any_of([
        map(&[], &[("rotation", &rotation), ("translation", &vector)]),
        map(&[], &[("orientation", &rotation), ("position", &vector)]),
        map(&[], &[("xyz", &vector), ("rpy", &angles)]),
        map(&[("rpy_degrees", &generator.subschema_for::<Vector3<f64>>())], &[("xyz", &vector)]),
        map(&[], &six.concat()),
        map(&all(&["qx", "qy", "qz", "qw"], &number), &position),
        map(&[], &position),
    ])
}

/// A `Rigid`, a `Pose` or a `Trs` that has no attribute.
pub(super) fn any_pose<P: AnyPose>(generator: &mut SchemaGenerator) -> Schema {
    let (anything, scale) = (Schema::from(true), scale::<P::Entry>(generator));
    let others @ [to, from, _] = [("to", &anything), ("from", &anything), ("scale", &scale)];
    let parts = if P::HAS_SCALE {
        parts::<P::Entry>(&others, generator)
    } else {
        let has_a_part = json_schema!({ "not": object(&[], &[to, from]) });
        all_of([parts::<P::Entry>(&[to, from], generator), has_a_part])
    };
    let mut matrix = any_form::<P::Entry>(Wanted::Pose, generator);
    let maps = matrix.get_mut("anyOf").and_then(|forms| forms.as_array_mut()).into_iter().flatten();
    for keys in maps.filter_map(|form| form.get_mut("properties")?.as_object_mut()) {
        keys.extend(["to", "from"].map(|key| (key.into(), true.into())));
    }
    with_names::<P>(any_of([parts, matrix]))
}

/// Holds `to` and `from` to the names of the frames, if the type has any.
fn with_names<P: AnyPose>(mut forms: Schema) -> Schema {
    if let Some(&[to, from]) = P::FRAMES {
        let names = json_schema!({ "to": { "const": to }, "from": { "const": from } });
        forms.insert("properties".into(), names.into());
    }
    forms
}

/// A pose with `with::pose_xyzw` or `pose_wxyz`.
pub(in crate::io::serde) fn listed_pose<P: AnyPose>(generator: &mut SchemaGenerator) -> Schema {
    let rotation = flat::<P::Entry>(Wanted::Vector(4), generator);
    let (vector, scale) =
        (generator.subschema_for::<Vector3<P::Entry>>(), scale::<P::Entry>(generator));
    let keys = [["rotation", "translation"], ["orientation", "position"]];
    let [own, ros] = keys.map(|[turn, offset]| [(turn, &rotation), (offset, &vector)]);
    let (anything, never) = (Schema::from(true), Schema::from(false));
    if !P::HAS_SCALE {
        let others =
            [("to", &anything), ("from", &anything), ("scale", &within(UNIT_SCALES, &scale))];
        return with_names::<P>(any_of([object(&own, &others), object(&ros, &others)]));
    }
    // A node may have any key but those of its other forms.
    let matrix = [("matrix", &flat::<P::Entry>(Wanted::Pose, generator))];
    let none = all(&[keys.as_flattened(), &["scale", "matrix"]].concat(), &never);
    let node = |given: &[_], scale| open_object(&[], &[&none, given, &[("scale", scale)]].concat());
    any_of([node(&own, &scale), node(&ros, &scale), node(&matrix, &never)])
}

/// A `Rigid2`: any key for its rotation, with either form of its translation.
pub(super) fn planar<T: Real>(generator: &mut SchemaGenerator) -> Schema {
    let number = generator.subschema_for::<Value<T>>();
    let (angle, degrees) = (within(RADIANS, &number), generator.subschema_for::<Value<f64>>());
    let matrix = generator.subschema_for::<Matrix2<T, RowMajor>>();
    let vector = generator.subschema_for::<Vector2<T>>();
    let turns =
        [("rotation", &matrix), ("angle", &angle), ("theta", &angle), ("degrees", &degrees)];
    let forms = turns.map(|turn| {
        [&[turn, ("translation", &vector)][..], &[turn, ("x", &number), ("y", &number)]]
            .map(|keys| object(&[], keys))
    });
    json_schema!({ "anyOf": forms.as_flattened(), "minProperties": 1 })
}
