//! `text::entry` and `text::opencv_yaml`.

use laymat::text::{entry, opencv_yaml};

#[test]
fn an_entry_is_found_by_its_whole_name() {
    let file = "\u{feff}P20: 9\r\n  P2 : 1 2 \r\nxP: 8\r\ncam.P=[3; 4]  % left\r\n# Q: 7\r\nwhen: 10:20\rE:\nF=1";
    assert_eq!(entry(file, "P20"), Some("9"));
    assert_eq!(entry(file, "P2"), Some("1 2"));
    assert_eq!(entry(file, "cam.P"), Some("[3; 4]"));
    assert_eq!(entry(file, "when"), Some("10:20"));
    assert_eq!(entry(file, "E"), Some(""));
    assert_eq!(entry(file, "F"), Some("1"));
    assert_eq!((entry(file, "P"), entry(file, "Q")), (None, None));
}

#[test]
fn a_value_runs_over_the_rows_below_it() {
    let file = "A =\n\n  1 2\n # between\n  3 4\n\nB = [1 2\n 3 4\n]\n[right]\nC: 1 2\n3 x\n0: 5 6\nD: 1\ne f = 1 2 3";
    assert_eq!(entry(file, "A"), Some("1 2\n # between\n  3 4"));
    assert_eq!(entry(file, "B"), Some("[1 2\n 3 4\n]"));
    assert_eq!(entry(file, "C"), Some("1 2\n3 x"));
    assert_eq!(entry(file, "D"), Some("1"));
}

#[test]
fn a_value_keeps_the_arguments_that_numpy_puts_on_a_line_of_their_own() {
    let value = "array([[1., 2.],\n       [3., 4.]],\n      dtype=float32)";
    assert_eq!(entry(&format!("K = {value}\nn = 1"), "K"), Some(value));
}

#[test]
fn a_repeated_name_has_no_value() {
    assert_eq!(entry("K: 1\nL: 2\nK: 3", "K"), None);
}

#[test]
fn only_opencvs_directive_is_dropped() {
    assert_eq!(opencv_yaml("%YAML:1.0\n---\na: 1"), "\n---\na: 1");
    assert_eq!(opencv_yaml("\u{feff}%YAML:1.0\r\na: 1"), "\r\na: 1");
    assert_eq!(opencv_yaml("\n# by hand\n%YAML:1.0\na: 1"), "\na: 1");
    for other in ["", "a: 1\n%YAML:1.0", "%YAML 1.2\n---\na: 1"] {
        assert_eq!(opencv_yaml(other), other);
    }
}
