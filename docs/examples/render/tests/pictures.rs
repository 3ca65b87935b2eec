//! What is drawn.

use image::{Rgb, RgbImage};

use super::{FRONT, Folder, SQUARE, lit, rectangle};
use crate::compare::visible_difference;
use crate::draw::Picture;

const SCALARS: [&str; 4] = ["f32", "f64", "i16f16", "i32f32"];
const COLOURS: [[u8; 3]; 4] = [[255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 0]];

/// From the origin down -z, with a field of view of 90°.
const LENS: &str = "
width = 40
height = 40
look_at = { eye = [0, 0, 0], target = [0, 0, -1], up = [0, 1, 0] }
projection.perspective = { fov_y_degrees = 90, aspect = 1, near = 0.25 }
";

/// [`COLOURS`] in reading order, a quarter each.
fn quarters() -> RgbImage {
    RgbImage::from_fn(64, 64, |x, y| Rgb(COLOURS[(y / 32 * 2 + x / 32) as usize]))
}

fn number_after(word: &str, line: &str) -> f64 {
    let rest = line.split_once(word).unwrap().1.split_whitespace().next().unwrap();
    rest.trim_end_matches('%').parse().unwrap()
}

#[test]
fn every_pair_draws_the_teapot_alike() {
    let scene = include_str!("../scenes/default.toml");
    let scene = scene.replace("1000", "200").replace("125", "25").replace("750", "150");
    let folder = Folder::new().with("small.toml", scene);
    let report = folder.run("--scene small.toml --out out.png").unwrap();
    assert_eq!(report.len(), 9);
    for (lines, (scalar, eps)) in report.chunks(2).zip(SCALARS.iter().zip([23, 52, 16, 32])) {
        assert!(lines[0].starts_with(scalar) && lines[0].contains("row-major"));
        assert_eq!(lines[0].replace("row-major   ", "column-major"), lines[1]);
        assert!(number_after("residual", &lines[0]) < 8.0 * 0.5_f64.powi(eps), "{}", lines[0]);
        assert!(number_after("f64 in", &lines[0]) < 0.5, "{}", lines[0]);
    }
}

#[test]
fn with_no_files_it_draws_the_picture_of_the_readme() {
    let folder = Folder::new();
    folder.run("--scalar f64 --layout row-major --out out.png").unwrap();
    let shipped = image::load_from_memory(include_bytes!("../../../render.png")).unwrap();
    let [drawn, shipped] = [image::open(folder.path("out.png")).unwrap(), shipped].map(|image| {
        Picture { image: image.into_rgb8(), background: Rgb([0; 3]), inverse_residual: 0.0 }
    });
    assert!(visible_difference(&drawn, &shipped).unwrap() < 1e-5, "docs/render.png is stale");
}

#[test]
fn in_perspective_the_layouts_write_the_same_file_and_the_scalars_agree() {
    let scene = include_str!("../scenes/perspective.toml");
    let folder =
        Folder::new().with("small.toml", scene.replace("1200", "300").replace("800", "200"));
    for scalar in SCALARS {
        let [rows, columns] = ["row-major", "column-major"].map(|layout| {
            let flags =
                format!("--scene small.toml --scalar {scalar} --layout {layout} --out a.tga");
            let report = folder.run(&flags).unwrap();
            assert!(number_after("f64 in", &report[0]) < 0.5, "{report:?}");
            assert!(report[1].ends_with(&format!("a.tga ({scalar} {layout})")), "{report:?}");
            folder.read("a.tga")
        });
        assert!(rows == columns, "{scalar}");
    }
}

#[test]
fn the_chosen_scalar_is_the_one_that_is_written() {
    // `I16F16` holds the scale of 1/1200 as 55 steps, which is 0.7% too much.
    let scene = FRONT.replace("= 40", "= 400").replace("= 1, b", "= 1200, b");
    let scene = scene.replace("left = -1", "left = -1200");
    let model = "v -1080 -1 0\nv 1080 -1 0\nv 1080 1 0\nv -1080 1 0\nf 1 2 3 4";
    let folder = Folder::new().with("scene.toml", scene).with("model.obj", model);
    assert!(lit(&folder.picture("--layout row-major")) == rectangle(20..380, 0..400));
    assert!(lit(&folder.picture("--scalar i16f16")) == rectangle(19..381, 0..400));
    let report = folder.run("--model model.obj --scene scene.toml --scalar i16f16 --out a.png");
    assert_eq!(number_after("f64 in", &report.unwrap()[0]), 0.5);
}

#[test]
fn a_texture_is_upright_and_not_mirrored() {
    let folder = Folder::new().with_image("t.png", &quarters());
    for scalar in SCALARS {
        let picture = folder.picture(&format!("--texture t.png --scalar {scalar}"));
        assert_eq!(lit(&picture), rectangle(10..30, 10..30));
        assert_eq!([(15, 15), (25, 15), (15, 25), (25, 25)].map(|at| picture[at].0), COLOURS);
    }
}

#[test]
fn a_texture_repeats() {
    let moved = SQUARE.replace("vt 0", "vt -3").replace("vt 1", "vt -2");
    let folder = Folder::new().with_image("t.png", &quarters());
    let expected = folder.picture("--texture t.png");
    assert_eq!(folder.with("model.obj", moved).picture("--texture t.png"), expected);
}

#[test]
fn the_viewport_is_measured_from_the_top_left_and_may_leave_the_image() {
    for (viewport, expected) in [
        ("x = 4, y = 0, width = 20, height = 8", rectangle(9..19, 2..6)),
        ("x = -20, y = 20, width = 40, height = 40", rectangle(0..10, 30..40)),
    ] {
        let scene = format!("{FRONT}viewport = {{ {viewport}, min_depth = 0, max_depth = 1 }}");
        assert_eq!(lit(&Folder::new().with("scene.toml", scene).picture("")), expected);
    }
}

#[test]
fn a_centre_on_an_edge_belongs_to_the_left_and_top() {
    let viewport = "x = 0.5, y = 0.5, width = 40, height = 40, min_depth = 0, max_depth = 1";
    let folder = Folder::new().with("scene.toml", format!("{FRONT}viewport = {{ {viewport} }}"));
    assert_eq!(lit(&folder.picture("")), rectangle(10..30, 10..30));
}

#[test]
fn a_face_that_looks_away_is_culled_and_the_report_says_so() {
    let scene = format!("background = [1, 2, 3]{FRONT}");
    let model = SQUARE.replace("2/2 3/3 4/4", "4/4 3/3 2/2");
    let folder = Folder::new().with("model.obj", model).with("scene.toml", scene);
    assert!(folder.picture("").pixels().all(|pixel| pixel.0 == [1, 2, 3]));
    let report = folder.run("--model model.obj --scene scene.toml --out a.png").unwrap();
    assert!(report[8].contains("empty"));
}

#[test]
fn the_nearer_face_shows_in_either_order() {
    let points = "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nv -1 -1 1\nv 1 -1 1\nv 0 1 1\nvt .2 .8\nvt .8 .8\n";
    let (far, near) = ("f 1/1 2/1 3/1\n", "f 4/2 5/2 6/2\n");
    for faces in [[far, near], [near, far]] {
        let folder = Folder::new().with("model.obj", points.to_owned() + &faces.concat());
        let picture = folder.with_image("t.png", &quarters()).picture("--texture t.png");
        assert_eq!(picture[(20, 20)].0, COLOURS[1]);
    }
}

#[test]
fn a_face_is_as_bright_as_the_cosine_of_its_angle_to_the_camera() {
    let folder = Folder::new().with("scene.toml", FRONT.replace("[0, 0, 5]", "[4, 0, 3]"));
    // Grey 220, with 15% of ambient light and a cosine of 3/5.
    assert_eq!(folder.picture("")[(20, 20)].0, [145; 3]);
}

#[test]
fn a_floor_that_passes_behind_the_eye_is_clipped_and_textured_in_perspective() {
    let floor = SQUARE.replace("v -0.5 -0.5 0", "v -8 -1 2").replace("v 0.5 -0.5 0", "v 8 -1 2");
    let floor = floor.replace("v 0.5 0.5 0", "v 8 -1 -6").replace("v -0.5 0.5 0", "v -8 -1 -6");
    let folder = Folder::new().with("scene.toml", LENS).with("model.obj", floor);
    let folder = folder.with_image("t.png", &quarters());
    for scalar in SCALARS {
        // The floor at a distance d is 20/d pixels below the middle. Its halves meet at d = 2.
        let picture = folder.picture(&format!("--texture t.png --scalar {scalar}"));
        assert_eq!(lit(&picture), rectangle(0..40, 23..40));
        let has = |at: (u32, u32)| picture[at].0.map(|channel| if channel > 0 { 255 } else { 0 });
        assert_eq!([(2, 29), (37, 29), (2, 30), (37, 30)].map(has), COLOURS);
    }
}

#[test]
fn what_is_outside_any_of_the_six_planes_is_not_drawn() {
    for (eye, target, expected) in [
        ("[0, 0, 0.5]", "[0, 0, -1]", vec![]),
        ("[0, 0, 9.5]", "[0, 0, 0]", vec![]),
        ("[0, 0, -5]", "[0, 0, -9]", vec![]),
        ("[1, 1, 5]", "[1, 1, 0]", rectangle(0..10, 30..40)),
        ("[-1, -1, 5]", "[-1, -1, 0]", rectangle(30..40, 0..10)),
    ] {
        let scene = FRONT.replace("[0, 0, 5]", eye).replace("[0, 0, 0]", target);
        assert_eq!(lit(&Folder::new().with("scene.toml", scene).picture("")), expected, "{eye}");
    }
}

#[test]
fn a_triangle_far_larger_than_the_image_fills_it_in_every_scalar() {
    let folder = Folder::new().with("model.obj", "v -3e4 -3e4 0\nv 3e4 -3e4 0\nv 0 3e4 0\nf 1 2 3");
    for scalar in SCALARS {
        assert_eq!(lit(&folder.picture(&format!("--scalar {scalar}"))), rectangle(0..40, 0..40));
    }
}
