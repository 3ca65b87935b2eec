//! `text::entry` and `text::entries`.

use laymat::text::{entries, entry};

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
fn every_value_of_a_repeated_name_is_given_in_order() {
    let all = |file, name| entries(file, name).collect::<Vec<_>>();
    assert_eq!(all("P: 1 0\nQ: 5\nP = [2],\nP:\n3\n4", "P"), ["1 0", "[2],", "3\n4"]);
    assert_eq!(all("P 1 0\nP 2 0", "P"), ["1 0", "2 0"]);
    assert_eq!(all("Q: 5", "P"), [""; 0]);
}

#[test]
fn a_name_needs_no_colon_unless_it_has_one_elsewhere() {
    let file = "extrinsic\n1 0\n0 1\n\nintrinsic # K\n2 0\n0 2\nP3: 1 0 0 1\nR_rect 2 0 0 2\nend";
    assert_eq!(entry(file, "extrinsic"), Some("1 0\n0 1"));
    assert_eq!(entry(file, "intrinsic"), Some("2 0\n0 2"));
    assert_eq!(entry(file, "P3"), Some("1 0 0 1"));
    assert_eq!(entry(file, "R_rect"), Some("2 0 0 2"));
    assert_eq!(["R", "end", "1", ""].map(|name| entry(file, name)), [None; 4]);
    assert_eq!(entry("K 1 2\nK = 3 4", "K"), Some("3 4"));
    assert_eq!(entry("K is below\n1 2\nK 2: 3 4", "K"), None);
}

#[test]
fn a_damaged_row_is_not_taken_for_a_name() {
    for row in ["l 2", "O.5 2", "nan 2", "NA 2"] {
        assert_eq!(entry(&format!("K: 1 2\n{row}"), "K"), Some(&*format!("1 2\n{row}")));
    }
}
