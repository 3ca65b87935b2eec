//! Any text is read or refused, and what is read prints as a text that reads the same.

#![no_main]

use std::fmt::Display;
use std::str::FromStr;

use fixed::types::I16F16;
use laymat::row_major::*;
use laymat::text::{self, ParseError};

fn check<V: Display + FromStr<Err = ParseError>>(text: &str, read: Result<V, ParseError>) {
    match read {
        Ok(value) => {
            let printed = value.to_string();
            assert_eq!(printed.parse::<V>().unwrap().to_string(), printed);
        }
        Err(error) => {
            assert!(error.line() + error.column() <= text.chars().count() + 2);
            assert!(!error.to_string().contains(char::is_control));
        }
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    check(text, text.parse::<Matrix2<f32>>());
    check(text, text.parse::<Vector3<I16F16>>());
    check(text, Matrix::<i64, 2, 3>::parse_column_major(text));

    let values: Vec<_> = text::entries(text, "K").collect();
    assert!(values.iter().map(|value| value.len()).sum::<usize>() <= text.len());
    assert_eq!(text::entry(text, "K"), (values.len() == 1).then(|| values[0]));

    // Nothing is added but spaces, and the mark of a sparse matrix.
    let bare = |yaml: &str| yaml.replace(' ', "").replace("sparse_", "");
    assert_eq!(bare(&text::opencv_to_yaml(text).to_string()), bare(text::opencv_yaml(text)));
});
