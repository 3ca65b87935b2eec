//! Any bytes are loaded or refused, and what is loaded can be saved and loaded again.

#![no_main]

use fixed::types::I16F16;
use laymat::row_major::*;
use laymat::vision::Lens;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Makes serde read the value into its buffer first.
#[derive(Deserialize)]
#[serde(untagged)]
enum Buffered<V> {
    Value(V),
}

/// A node of glTF.
#[derive(Serialize, Deserialize)]
struct Node(#[serde(with = "laymat::with::pose_xyzw")] Trs<f32>);

fn check<V: Serialize + DeserializeOwned>(bytes: &[u8]) {
    let unwrap = |Buffered::Value(value)| value;
    let direct: Option<V> = serde_json::from_slice(bytes).map_err(|error| error.to_string()).ok();
    let loaded = [
        direct,
        serde_json::from_slice(bytes).ok().map(unwrap),
        ciborium::from_reader(bytes).ok().map(unwrap),
        postcard::from_bytes(bytes).ok(),
    ];
    for value in loaded.into_iter().flatten() {
        serde_json::from_str::<V>(&serde_json::to_string(&value).unwrap()).unwrap();
        postcard::from_bytes::<V>(&postcard::to_stdvec(&value).unwrap()).unwrap();
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check::<Matrix2<I16F16>>(bytes);
    check::<Vector3<f32>>(bytes);
    check::<Rigid<f32>>(bytes);
    check::<Rigid2<I16F16>>(bytes);
    check::<Trs<I16F16>>(bytes);
    check::<Node>(bytes);
    check::<Camera<f32>>(bytes);
    check::<Lens<f32>>(bytes);
});
