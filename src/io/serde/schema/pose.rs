//! The schemas of poses.

use schemars::{Schema, SchemaGenerator, json_schema};

use super::data_form::all_of;
use super::{Value, all, any_form, any_of, flat, object};
use crate::io::format::Wanted;
use crate::io::serde::pose::{AnyPose, LARGEST_RADIANS};
use crate::{Real, Vector3};

/// An angle in radians, or a list of them.
fn radians(numbers: &Schema) -> Schema {
    let range = json_schema!({ "minimum": -LARGEST_RADIANS, "maximum": LARGEST_RADIANS });
    json_schema!({ "allOf": [numbers, range], "items": range })
}

/// The keys of each form that gives a pose in parts, of which any may be missing, and `others`.
fn parts<T: Real>(others: &[(&str, &Schema)], generator: &mut SchemaGenerator) -> Schema {
    let [number, degrees] =
        [generator.subschema_for::<Value<T>>(), generator.subschema_for::<Value<f64>>()];
    let vector = generator.subschema_for::<Vector3<T>>();
    let (angle, angles) = (radians(&number), radians(&vector));
    let turns = [("angle", &angle), ("degrees", &degrees)];
    let [in_radians, in_degrees] = turns.map(|turn| object(&[("axis", &vector), turn], &[]));
    let rotation = any_of([any_form::<T>(Wanted::Rotation, generator), in_radians, in_degrees]);
    let map = |required: &[(&str, &Schema)], optional: &[(&str, &Schema)]| {
        object(required, &[optional, others].concat())
    };
    let position = all(&["px", "py", "pz"], &number);
    any_of([
        map(&[], &[("rotation", &rotation), ("translation", &vector)]),
        map(&[], &[("orientation", &rotation), ("position", &vector)]),
        map(&[], &[("xyz", &vector), ("rpy", &angles)]),
        map(&[("rpy_degrees", &generator.subschema_for::<Vector3<f64>>())], &[("xyz", &vector)]),
        map(
            &[],
            &[all(&["x", "y", "z"], &number), all(&["roll", "pitch", "yaw"], &angle)].concat(),
        ),
        map(&all(&["qx", "qy", "qz", "qw"], &number), &position),
        map(&[], &position),
    ])
}

pub(super) fn rigid<T: Real>(generator: &mut SchemaGenerator) -> Schema {
    let anything = Schema::from(true);
    let names = all(&["to", "from"], &anything);
    let has_a_part = json_schema!({ "not": object(&[], &names) });
    let mut matrix = any_form::<T>(Wanted::Pose, generator);
    let maps = matrix.get_mut("anyOf").and_then(|forms| forms.as_array_mut()).into_iter().flatten();
    for keys in maps.filter_map(|form| form.get_mut("properties")?.as_object_mut()) {
        keys.extend(["to", "from"].map(|key| (key.into(), true.into())));
    }
    any_of([all_of([parts::<T>(&names, generator), has_a_part]), matrix])
}

/// Holds `to` and `from`, where a pose has them, to these names.
pub(super) fn with_names(mut forms: Schema, to: &str, from: &str) -> Schema {
    let names = json_schema!({ "to": { "const": to }, "from": { "const": from } });
    forms.insert("properties".into(), names.into());
    forms
}

pub(in crate::io::serde) fn listed_pose<P: AnyPose>(generator: &mut SchemaGenerator) -> Schema {
    let rotation = flat::<P::Entry>(Wanted::Vector(4), generator);
    let vector = generator.subschema_for::<Vector3<P::Entry>>();
    let keys = [["rotation", "translation"], ["orientation", "position"]];
    let pairs = keys.map(|[turn, offset]| [(turn, &rotation), (offset, &vector)]);
    let (anything, ones) = (Schema::from(true), json_schema!({ "enum": [1, [1, 1, 1]] }));
    let others = [("to", &anything), ("from", &anything), ("scale", &ones)];
    let forms = any_of(pairs.map(|pair| object(&pair, &others)));
    match P::FRAMES {
        Some(&[to, from]) => with_names(forms, to, from),
        _ => forms,
    }
}
