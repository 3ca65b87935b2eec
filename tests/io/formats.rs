//! The formats that the tests go through.

use std::fmt::Debug;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::assert_refused;

/// TOML has no bare values, so every format gets this round the value.
#[derive(Serialize, Deserialize)]
struct File<V> {
    value: V,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Json,
    Toml,
    Yaml,
    Ron,
    Postcard,
}

pub const READABLE: [Format; 4] = [Format::Json, Format::Toml, Format::Yaml, Format::Ron];
pub const ALL: [Format; 5] =
    [Format::Json, Format::Toml, Format::Yaml, Format::Ron, Format::Postcard];

impl Format {
    pub fn save<V: Serialize>(self, value: &V) -> Vec<u8> {
        let file = File { value };
        match self {
            Self::Json => serde_json::to_vec(&file).unwrap(),
            Self::Toml => toml::to_string(&file).unwrap().into(),
            Self::Yaml => serde_saphyr::to_string(&file).unwrap().into(),
            Self::Ron => ron::to_string(&file).unwrap().into(),
            Self::Postcard => postcard::to_stdvec(&file).unwrap(),
        }
    }

    pub fn load<V: DeserializeOwned>(self, bytes: impl AsRef<[u8]>) -> Result<V, String> {
        let text = || str::from_utf8(bytes.as_ref()).unwrap();
        let file: Result<File<V>, _> = match self {
            Self::Json => serde_json::from_str(text()).map_err(|error| error.to_string()),
            Self::Toml => toml::from_str(text()).map_err(|error| error.message().into()),
            Self::Yaml => {
                serde_saphyr::from_str(text()).map_err(|e| e.without_snippet().to_string())
            }
            Self::Ron => ron::from_str(text()).map_err(|error| error.to_string()),
            Self::Postcard => postcard::from_bytes(bytes.as_ref()).map_err(|e| e.to_string()),
        };
        file.map(|file| file.value)
    }

    /// Loads a JSON value after spelling it in this format.
    pub fn load_json<V: DeserializeOwned>(self, value: &str) -> Result<V, String> {
        self.load(match self {
            Self::Toml => format!("value = {}", value.replace("\":", "\" =")),
            Self::Ron => format!("(value: {value})"),
            _ => format!("{{\"value\": {value}}}"),
        })
    }
}

pub fn from_json<V: DeserializeOwned>(value: &str) -> Result<V, String> {
    Format::Json.load_json(value)
}

pub fn to_json<V: Serialize>(value: &V) -> String {
    serde_json::to_string(value).unwrap()
}

/// Asserts that every format gives the value back, down to what `Debug` shows.
#[track_caller]
pub fn assert_round_trips<V: Serialize + DeserializeOwned + Debug>(value: &V) {
    for format in ALL {
        let bytes = format.save(value);
        let loaded = format.load::<V>(&bytes).map(|loaded| format!("{loaded:?}"));
        assert_eq!(
            loaded,
            Ok(format!("{value:?}")),
            "{format:?}: {}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

/// Documents that load, and documents that do not, each with a part of its message.
pub struct Documents {
    pub good: &'static [&'static str],
    pub bad: &'static [(&'static str, &'static str)],
}

impl Documents {
    #[track_caller]
    pub fn assert_good<V: DeserializeOwned + PartialEq + Debug>(
        &self,
        formats: &[Format],
        expected: V,
    ) {
        for (format, json) in
            formats.iter().flat_map(|f| self.good.iter().map(move |json| (f, json)))
        {
            assert_eq!(format.load_json(json).as_ref(), Ok(&expected), "{format:?}: {json}");
        }
    }

    #[track_caller]
    pub fn assert_bad<V: DeserializeOwned + Debug>(&self, formats: &[Format]) {
        for (format, (json, part)) in
            formats.iter().flat_map(|f| self.bad.iter().map(move |bad| (f, bad)))
        {
            assert_refused(
                format.load_json::<V>(json).map_err(|e| format!("{e} ({format:?}: {json})")),
                part,
            );
        }
    }
}
