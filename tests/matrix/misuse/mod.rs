//! Misuse does not compile, and the compiler says why.
//!
//! Each file in `cases/` is a program. A line that must be refused ends in `//~` and the phrases,
//! separated by ` & `, that its error must hold; the rest of rustc's wording changes too often to
//! pin. With those lines left out the program must build, so it fails for no other reason.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

const MARK: &str = "//~";

/// A package that depends on this one with few features, and so builds in seconds.
static PACKAGE: LazyLock<PathBuf> = LazyLock::new(|| {
    let laymat = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
    let package = Path::new(env!("CARGO_TARGET_TMPDIR")).join("misuse");
    let manifest = toml::toml! {
        [package]
        name = "misuse"
        edition = "2024"
        [dependencies]
        fixed = "1"
        laymat = { path = laymat, default-features = false, features = ["fixed"] }
        [profile.dev]
        debug = false
        incremental = false
        [workspace]
    };
    fs::create_dir_all(package.join("src/bin")).unwrap();
    // Test runners may start a process for each case, so the manifest appears whole or not at all.
    let draft = tempfile::NamedTempFile::new_in(&package).unwrap();
    fs::write(&draft, manifest.to_string()).unwrap();
    draft.persist(package.join("Cargo.toml")).unwrap();
    package
});

/// Builds a program, and returns each error with the lines of the program that it points at.
fn errors(name: &str, program: &str) -> Vec<(Vec<u64>, String)> {
    let file = format!("src/bin/{name}.rs");
    fs::write(PACKAGE.join(&file), program).unwrap();
    // `check` would not do: assertions about sizes are evaluated only when code is generated.
    let output = Command::new(env!("CARGO"))
        .args(["build", "--offline", "--message-format=json", "--target-dir=target", "--bin", name])
        .current_dir(&*PACKAGE)
        .output()
        .unwrap();
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let mut errors: Vec<(Vec<u64>, String)> = Vec::new();
    for message in messages.map(|line| line.unwrap()["message"].take()) {
        let spans = message["spans"].as_array().into_iter().flatten();
        let is_ours =
            |span: &&Value| span["file_name"].as_str().map(Path::new) == Some(file.as_ref());
        let ours = spans.filter(|span| span["is_primary"] == true).filter(is_ours);
        let lines = ours.map(|span| span["line_start"].as_u64().unwrap());
        // Whether rustc spells out a type's crate depends on the other names in scope.
        let text = message["rendered"].as_str().unwrap_or_default().replace("laymat::", "");
        match (message["level"].as_str(), errors.last_mut()) {
            (Some("error"), _) => errors.push((lines.collect(), text)),
            // A failed assertion lies in the library, and a note then names the caller.
            (Some("note"), Some(error)) => error.0.extend(lines),
            _ => {}
        }
    }
    let log = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.success(), errors.is_empty(), "cargo itself failed:\n{log}");
    errors
}

fn assert_refused(name: &str, program: &str) {
    // rustc quotes the line, so the phrases must not be in it.
    let code = |line: &str| line.split(MARK).next().unwrap().to_owned() + "\n";
    let found = errors(name, &program.lines().map(code).collect::<String>());
    let marks: Vec<_> = (1..)
        .zip(program.lines())
        .filter_map(|(number, line)| Some((number, line.split_once(MARK)?.1.trim())))
        .collect();
    assert!(!marks.is_empty());
    for (number, phrases) in marks {
        let here = found.iter().filter(|(lines, _)| lines.contains(&number));
        let text: String = here.map(|(_, text)| text.as_str()).collect();
        for phrase in phrases.split(" & ") {
            assert!(text.contains(phrase), "line {number} lacks \"{phrase}\":\n{text}");
        }
    }
    let mended: Vec<_> = program.lines().filter(|line| !line.contains(MARK)).collect();
    assert_eq!(errors(name, &mended.join("\n")), []);
}

macro_rules! cases {
    ($($name:ident),* $(,)?) => {$(
        #[test]
        fn $name() {
            let program = include_str!(concat!("cases/", stringify!($name), ".rs"));
            assert_refused(stringify!($name), program);
        }
    )*};
}

cases!(
    shapes_must_match,
    layouts_do_not_mix,
    scalars_do_not_mix,
    only_square_matrices_invert,
    integers_have_no_cameras_or_inverses,
    computed_sizes_have_limits,
    wide_matrices_have_no_qr,
    results_must_be_used,
    some_fixed_point_is_unsupported,
    frames_must_match,
);
