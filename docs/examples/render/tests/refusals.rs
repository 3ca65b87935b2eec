//! Bad input gives one line that names the cause, and leaves the output as it was.

use std::fs;

use image::RgbImage;

use super::{FRONT, Folder, SQUARE};
use crate::one_line;

const FILES: &str = "--model model.obj --scene scene.toml";

#[track_caller]
fn assert_refused(folder: Folder, flags: &str, cause: &str) {
    let folder = folder.with("out.png", "old");
    let message = folder.run(&format!("{flags} --out out.png")).unwrap_err();
    assert!(message.contains(cause) && !message.contains('\n'), "wanted `{cause}`: {message}");
    assert_eq!(folder.read("out.png"), b"old");
}

#[test]
fn missing_and_broken_files() {
    for (flag, name) in [("--model", "a.obj"), ("--texture", "a.png"), ("--scene", "a.toml")] {
        assert_refused(Folder::new(), &format!("{flag} {name}"), name);
    }
    for name in ["a.toml", "a.json", "a.yaml"] {
        for content in ["", "width: [\n= {\n"] {
            assert_refused(Folder::new().with(name, content), &format!("--scene {name}"), name);
        }
    }
    assert_refused(Folder::new().with("a.ini", FRONT), "--scene a.ini", "must end in .toml");
    let huge = Folder::new().with("a.toml", " ".repeat(1 << 20) + FRONT);
    assert_refused(huge, "--scene a.toml", "limit of 1 MiB");

    let folder = Folder::new().with_image("a.png", &RgbImage::new(64, 64));
    let cut = folder.read("a.png")[..60].to_vec();
    assert_refused(folder.with("a.png", cut), "--texture a.png", "not a whole PNG");
    let wide = Folder::new().with_image("a.png", &RgbImage::new(16_385, 1));
    assert_refused(wide, "--texture a.png", "16384 pixels a side");
}

#[test]
fn broken_models() {
    for (from, to, cause) in [
        ("4/4", "5/4", "line 9: a vertex index is out of range"),
        ("4/4", "-9/4", "line 9: a vertex index is out of range"),
        ("4/4", "4/5", "line 9: a texture index is out of range"),
        ("4/4", "4/-99", "line 9: a texture index is out of range"),
        ("4/4", "4/4/1", "line 9: a normal index is out of range"),
        ("4/4", "0/4", "line 9: indices count from 1"),
        ("4/4", "99999999999999999999", "line 9: a corner is not written like"),
        (" 3/3 4/4", "", "line 9: a face needs three corners"),
        ("v 0.5 0.5 0", "v 0,5 0,5 0", "line 3: a number is missing"),
        ("v 0.5 0.5 0", "v 0.5 0.5", "line 3: a number is missing"),
        ("v 0.5 0.5 0", "v nan 0.5 0", "line 3: a number is NaN"),
        ("vt 1 1", "vt 1e99 1", "line 7: a number is NaN or too large"),
        ("v 0.5 0.5 0", "v0.5 0.5 0", "line 3: not a statement"),
        ("f ", "# ", "no face"),
    ] {
        assert_refused(Folder::new().with("model.obj", SQUARE.replace(from, to)), FILES, cause);
    }
    let bare = Folder::new().with("model.obj", SQUARE.replace("4/4", "4"));
    let bare = bare.with_image("t.png", &RgbImage::new(1, 1));
    assert_refused(
        bare,
        "--model model.obj --texture t.png",
        "line 9: a corner has no valid texture",
    );
}

#[test]
fn impossible_scenes() {
    let viewport = |width: &str| {
        format!("9 }}\n[viewport]\nx=0\ny=0\nwidth={width}\nheight=1\nmin_depth=0\nmax_depth=1")
    };
    for (from, to, cause) in [
        ("[0, 0, 5]", "[0, 0, 0]", "look_at: the eye is at the target"),
        ("[0, 0, 5]", "[0, 5, 0]", "look_at: up is zero or along the view"),
        ("[0, 0, 5]", "[0, 0, nan]", "NaN"),
        ("[0, 0, 5]", "[0, 5]", "at line 4"),
        ("right = 1", "right = -1", "impossible projection"),
        ("9 }", &viewport("0"), "impossible viewport"),
        ("9 }", &viewport("1e30"), "within ±500000"),
        ("width = 40", "width = 16385", "16385x40"),
        ("height = 40", "height = 0", "from 1 to 16384"),
        ("height = 40", "height = 40.5", "40.5"),
        ("height = 40", "hieght = 40", "hieght"),
    ] {
        assert_refused(Folder::new().with("scene.toml", FRONT.replace(from, to)), FILES, cause);
    }
}

#[test]
fn the_longest_side_is_drawn_in_the_narrowest_scalar() {
    let scene = FRONT.replace("width = 40", "width = 16384").replace("height = 40", "height = 4");
    let picture = Folder::new().with("scene.toml", scene).picture("--scalar i16f16");
    assert_eq!(super::lit(&picture), super::rectangle(4096..12_288, 1..3));
}

#[test]
fn what_does_not_fit_a_scalar_stops_that_scalar_only() {
    let viewport =
        "viewport = { x = 2e4, y = 0, width = 2e4, height = 9, min_depth = 0, max_depth = 1 }";
    let narrow = FRONT.replace("left = -1, right = 1", "left = -0.01, right = 0.01");
    let vast = FRONT.replace("left = -1, right = 1", "left = -2.6e4, right = 2.6e4");
    for (scene, model, cause) in [
        (FRONT.into(), SQUARE.replace("0.5", "4e4"), "the model does not fit"),
        (FRONT.into(), SQUARE.replace("0.5 0\n", "0.5 -32767\n"), "the model does not fit"),
        (narrow, SQUARE.replace("0.5", "400"), "the model does not fit"),
        (FRONT.replace("[0, 0, 5]", "[3e4, 3e4, 3e4]"), SQUARE.into(), "look_at does not fit"),
        (FRONT.replace("far = 9", "far = 1e6"), SQUARE.into(), "scene.toml"),
        (FRONT.to_owned() + viewport, SQUARE.into(), "viewport"),
        (vast, "v 1.5e4 -1 0\nv 2e4 -1 0\nv 2e4 1 0\nf 1 2 3".into(), "too coarse"),
    ] {
        let folder = Folder::new().with("scene.toml", scene).with("model.obj", model);
        let report = folder.run(&format!("{FILES} --out all.png")).unwrap();
        let failed: Vec<_> = report.iter().filter(|line| line.contains("not drawn")).collect();
        assert!(failed.len() == 2 && failed[0].starts_with("i16f16"), "{report:#?}");
        assert_refused(folder, &format!("{FILES} --scalar i16f16"), cause);
    }
}

#[test]
fn an_output_that_cannot_be_written() {
    let folder = Folder::new();
    fs::create_dir(folder.path("folder.png")).unwrap();
    for (out, cause) in [
        ("a.gif", "must end in .png or .tga"),
        ("absent/a.png", "folder does not exist"),
        ("folder.png", "cannot write"),
    ] {
        assert!(folder.run(&format!("{FILES} --out {out}")).unwrap_err().contains(cause));
    }
    assert_eq!(fs::read_dir(folder.0.path()).unwrap().count(), 3);
}

#[test]
fn quoted_input_cannot_break_the_line_or_reach_the_terminal() {
    assert_eq!(one_line("a\nb\u{1b}[2Jé"), "a\\nb\\u{1b}[2Jé");
    assert_eq!(one_line(&"é".repeat(9999)), "é".repeat(500) + "...");
}
