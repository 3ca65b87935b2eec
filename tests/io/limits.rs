//! The limits on text, and that no text below them brings a panic or a long wait.

use laymat::row_major::*;
use laymat::text;

use crate::assert_refused;
use crate::support::check;

fn parse(text: &str) -> Result<Vector<f64, 1>, text::ParseError> {
    text.parse()
}

#[test]
fn a_text_may_have_16_mib() {
    // Ideographic spaces take three bytes each, which makes this quicker.
    let mut text = format!("7\n{}  ", "\u{3000}".repeat((16 << 20) / 3 - 1));
    assert_eq!((text.len(), parse(&text)), (16 << 20, Ok([7.0].into())));
    text.push(' ');
    assert_refused(parse(&text), "longer than 16 MiB");
}

#[test]
fn a_number_may_have_4096_characters() {
    let number = format!("\u{2212}{:0>4095}", 7);
    assert_eq!(parse(&number), Ok([-7.0].into()));
    assert_refused(parse(&format!("{number}0")), "longer than 4096 characters");
}

#[test]
fn brackets_may_go_8_deep() {
    let nested = |depth| format!("{}7{}", "[".repeat(depth), "]".repeat(depth));
    assert_eq!(parse(&nested(8)), Ok([7.0].into()));
    assert_refused(parse(&nested(9)), "line 1, column 9: brackets go more than 8 deep");
}

/// At this length, time that grew with its square would be minutes.
#[test]
fn long_runs_of_any_token_are_refused_in_linear_time() {
    for piece in
        ["\"", "' \"", "a\n", "1 ", "1;\n", "[]", ",", "a:", "...\n", "1e99999 ", "1e-99999 "]
    {
        let text = piece.repeat(100_000 / piece.len());
        assert!(text.parse::<Matrix2<i64>>().is_err(), "{piece:?}");
        assert_eq!(text::entry(&text, "b"), None);
    }
    for piece in
        ["a: [1],\n", "a\n", "``` ", "{a", "- ", "x ", "# row major ", "a: b c d e\n", "tensor("]
    {
        let text = piece.repeat(100_000 / piece.len());
        assert!(format!("{text}\n1 2\n3").parse::<Matrix2<i64>>().is_err(), "{piece:?}");
        assert!(text::entries(&text, "a").count() <= text.lines().count());
        assert_eq!(text::opencv_to_yaml(&text).to_string(), text);
    }
}

#[test]
fn a_jumble_of_tokens_is_read_or_refused_at_a_place_within_it() {
    const PIECES: [&str; 28] = [
        "1", "2.5", "-", "\u{2212}", "e", "9", ",", ";", " ", "\u{a0}", "\n", "\r", "[", "]", "(",
        ")", "\"", "'", "#", "%", "K", "=", ":", "array", "...", "é", "\u{feff}", "nan",
    ];
    check(5000, |source| {
        let text: String = (0..source.below(14)).map(|_| source.pick(&PIECES)).collect();
        match text.parse::<Vector2<f32>>() {
            Ok(v) => assert_eq!(
                v.to_string().parse::<Vector2<f32>>().unwrap().to_string(),
                v.to_string()
            ),
            Err(error) => {
                assert!(error.line() + error.column() <= text.chars().count() + 2, "{text:?}");
                assert!(!error.to_string().contains(['\n', '\r']), "{text:?}");
            }
        }
        assert!(text::entry(&text, "K").is_none_or(|value| text.contains(value)));
        assert!(text.ends_with(text::opencv_yaml(&text)));
    });
}
