//! Values that reach the loader buffered, or as strings.

use figment::providers::Serialized;
use laymat::{
    Convention, Layout, LookAt, Matrix2, Projection, Quaternion, Real, Rigid, RowMajor, Vector3,
    Viewport,
};
use serde::{Deserialize, Serialize};

use crate::cameras::projections;
use crate::formats::{Format, READABLE};
use crate::support::{matrix, vector};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
struct Settings<T: Real, L: Layout> {
    k: Matrix2<T, L>,
    t: Vector3<T>,
    #[serde(with = "laymat::with::flat_column_major")]
    flat: Matrix2<T, L>,
    #[serde(with = "laymat::with::scalar")]
    gain: T,
}

fn settings<T: Real, L: Layout>() -> Settings<T, L> {
    let k = matrix([[1.5, 2.0], [3.0, 4.0]]);
    Settings { k, t: vector([1.0, 2.0, 3.0]), flat: k, gain: T::lit(0.25) }
}

const TOML: &str = "gain = 0.25\nt = [1, 2, 3]\nflat = [1.5, 3, 2, 4]\nk = {cols = 2, rows = 2, data = [1.5, 2, 3, 4]}";

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Flattened<V> {
    #[serde(flatten)]
    pub inner: V,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Untagged<V> {
    Off(bool),
    On(V),
}

fn settings_load_flattened_and_untagged<T: Real, L: Layout>() {
    let Flattened { inner } = toml::from_str(TOML).unwrap();
    assert_eq!(settings::<T, L>(), inner);
    assert_eq!(toml::from_str(TOML), Ok(Untagged::On(settings::<T, L>())));
}

fn settings_load_through_config_and_figment<T: Real, L: Layout>() {
    let load = |builder: config::ConfigBuilder<config::builder::DefaultState>| {
        builder.build().unwrap().try_deserialize::<Settings<T, L>>().unwrap()
    };
    let file = config::File::from_str(TOML, config::FileFormat::Toml);
    assert_eq!(load(config::Config::builder().add_source(file)), settings());

    let variables = [
        ("K__ROWS", "2"),
        ("K__COLS", "2"),
        ("K__DATA", "1.5,2,3,4"),
        ("T__X", "1"),
        ("T__Y", "2"),
        ("T__Z", "3"),
        ("FLAT", "[1.5, 3, 2, 4]"),
        ("GAIN", "0.25"),
    ];
    let variables = variables.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    let environment = config::Environment::default().separator("__").source(Some(variables));
    assert_eq!(load(config::Config::builder().add_source(environment)), settings());

    let defaults = figment::Figment::from(Serialized::defaults(settings::<T, L>()));
    assert_eq!(defaults.extract::<Settings<T, L>>().unwrap(), settings());
    let file = Serialized::defaults(TOML.parse::<toml::Table>().unwrap());
    assert_eq!(defaults.merge(file).extract::<Settings<T, L>>().unwrap(), settings());
}

// Buffers and strings reach every scalar by one path, so a float and fixed point are enough.
#[test]
fn settings_load_in_a_float() {
    settings_load_flattened_and_untagged::<f32, RowMajor>();
    settings_load_through_config_and_figment::<f32, RowMajor>();
}

#[cfg(feature = "fixed")]
#[test]
fn settings_load_buffered_in_fixed_point() {
    settings_load_flattened_and_untagged::<fixed::types::I16F16, RowMajor>();
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Scene {
    settings: Settings<f32, RowMajor>,
    turn: Quaternion<f32>,
    pose: Rigid<f32>,
    projections: [Projection<f32>; 6],
    conventions: [Convention; 2],
    viewport: Viewport<f32>,
}

fn scene() -> Scene {
    let turn = Quaternion::from_xyzw(1.0, 2.0, 3.0, 4.0).unwrap();
    Scene {
        settings: settings(),
        turn,
        pose: Rigid::new(turn, Vector3::unit(0)),
        projections: projections(),
        conventions: [Convention::VULKAN, Convention::OPENGL.with_clip_y_down(true)],
        viewport: Viewport::new(0.0, 0.0, 4.0, 3.0),
    }
}

#[test]
fn every_type_survives_buffering_in_every_format() {
    for format in READABLE {
        assert_eq!(format.load(format.save(&scene())), Ok(Untagged::On(scene())), "{format:?}");
    }
    let json = String::from_utf8(Format::Json.save(&scene())).unwrap();
    let config = config::Config::builder()
        .add_source(config::File::from_str(&json, config::FileFormat::Json));
    assert_eq!(config.build().unwrap().get::<Scene>("value").unwrap(), scene());
    assert_eq!(
        figment::Figment::from(Serialized::defaults(scene())).extract::<Scene>().unwrap(),
        scene()
    );
}

#[test]
fn plain_structs_can_share_one_flattened_map() {
    #[derive(Deserialize)]
    struct View {
        #[serde(flatten)]
        look_at: LookAt<f32>,
        #[serde(flatten)]
        viewport: Viewport<f32>,
    }
    let yaml = "{eye: [1, 2, 3], x: 0, y: 9, target: 0 0 0, width: 4, height: 3, up: [0, 1, 0], min_depth: 0, max_depth: 1}";
    let view: View = serde_saphyr::from_str(yaml).unwrap();
    assert_eq!((view.look_at.eye.z, view.viewport.y), (3.0, 9.0));
}

#[test]
fn opencvs_tag_survives_buffering() {
    #[derive(Deserialize)]
    struct Tagged {
        t: Vector3<f32>,
        pose: Rigid<f32>,
    }
    let yaml = "t: !!opencv-matrix {rows: 3, cols: 1, dt: f, data: [1., 2., 3.]}\n\
                pose: !!opencv-matrix {rows: 3, cols: 4, data: [1, 0, 0, 1, 0, 1, 0, 2, 0, 0, 1, 3]}";
    let Flattened { inner: Tagged { t, pose } } = serde_saphyr::from_str(yaml).unwrap();
    assert_eq!([t, pose.translation()], [Vector3::new(1.0, 2.0, 3.0); 2]);

    let load = serde_json::from_str::<Vector3<f32>>;
    crate::assert_refused(load(r#"{"opencv-matrix": {"opencv-matrix": {}}}"#), "unknown key");
    crate::assert_refused(load(r#"{"opencv-matrix": 1}"#), "the keys `row_major`");
}
