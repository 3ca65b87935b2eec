//! The built-in model: a teapot on a tray, with its spout to the right and a word on its belly,
//! so that a mirrored or upturned picture shows at once.

use std::f64::consts::TAU;

use image::{Rgb, RgbImage};
use laymat::{Real, Vector2, Vector3};

use crate::mesh::Mesh;
use crate::texture::Texture;

/// The control points of a cubic Bézier curve, in the plane of the spout and the handle.
type Curve = [[f64; 2]; 4];

/// Each part has its own band of the texture, counted from the bottom.
#[derive(Clone, Copy)]
enum Part {
    Tray,
    Belly,
    Lid,
    Brass,
}

const PARTS: [Part; 4] = [Part::Tray, Part::Belly, Part::Lid, Part::Brass];
/// The share of a band that is left unused at each edge, where texels of two parts would blend.
const GUTTER: f64 = 0.02;
/// How far the teapot is turned about y, in turns, so that its front faces the default camera.
const HEADING: f64 = 0.36;
/// How far it is raised, to stand in the middle of the default picture.
const LIFT: f64 = 0.14;

const WORD: [&str; 9] = [
    "##...........................#..",
    ".#...........................#..",
    ".#...###..#...#.##.#...###..####",
    ".#......#.#...#.#.#.#.....#..#..",
    ".#...####.#...#.#.#.#..####..#..",
    ".#..#...#.#...#.#.#.#.#...#..#..",
    "###..####..####.#.#.#..####...##",
    "..............#.................",
    "...........###..................",
];

pub fn mesh() -> Mesh {
    let mut mesh = Mesh::default();
    let shapes: [(Part, Curve); 6] = [
        (Part::Brass, [[0.8, -0.47], [0.92, -0.42], [0.92, -0.33], [0.8, -0.39]]),
        (Part::Tray, [[0.8, -0.39], [0.6, -0.45], [0.3, -0.43], [0.0, -0.43]]),
        (Part::Belly, [[0.36, -0.43], [0.76, -0.28], [0.62, 0.24], [0.31, 0.39]]),
        (Part::Brass, [[0.31, 0.38], [0.37, 0.41], [0.34, 0.46], [0.28, 0.43]]),
        (Part::Lid, [[0.29, 0.43], [0.25, 0.53], [0.1, 0.55], [0.0, 0.55]]),
        (Part::Brass, [[0.02, 0.54], [0.04, 0.6], [0.18, 0.7], [0.0, 0.71]]),
    ];
    for (part, outline) in shapes {
        let rings = if matches!(part, Part::Belly) { 20 } else { 8 };
        add_surface(&mut mesh, part, [48, rings], |u, v| {
            let ([radius, height], [sin, cos]) = (along(outline, v).to_array(), turn(u - 0.5));
            Vector3::new(radius * sin, height, radius * cos)
        });
    }
    let spout = [[0.45, -0.15], [0.86, -0.15], [0.68, 0.24], [0.92, 0.38]];
    add_tube(&mut mesh, spout, |v| 0.055 + 0.11 * (1.0 - v) * (1.0 - v));
    let handle = [[-0.4, 0.23], [-0.98, 0.56], [-1.1, -0.1], [-0.52, -0.2]];
    add_tube(&mut mesh, handle, |v| 0.055 - 0.015 * v);
    mesh
}

/// A brass tube along a curve, closed at its far end by a hollow.
fn add_tube(mesh: &mut Mesh, path: Curve, radius: impl Fn(f64) -> f64) {
    add_surface(mesh, Part::Brass, [14, 24], |u, v| {
        if v == 1.0 {
            return along(path, 0.9).extend(0.0);
        }
        let tangent = along(path, v + 0.01) - along(path, v - 0.01);
        let (side, [sin, cos]) = (Vector2::new(tangent.y, -tangent.x) / tangent.length(), turn(u));
        along(path, v).extend(0.0) + (side * sin).extend(cos) * radius(v)
    });
}

/// A grid of quadrilaterals over `u` and `v` in `0..=1`. From outside, `u` runs right and `v` up.
fn add_surface(
    mesh: &mut Mesh,
    part: Part,
    [columns, rows]: [usize; 2],
    surface: impl Fn(f64, f64) -> Vector3<f64>,
) {
    let [sin, cos] = turn(HEADING);
    let mut corners = Vec::new();
    for row in 0..=rows {
        for column in 0..=columns {
            let (u, v) = (column as f64 / columns as f64, row as f64 / rows as f64);
            let band = part as u8 as f64 + GUTTER + v * (1.0 - 2.0 * GUTTER);
            corners.push((mesh.points.len(), Vector2::new(u, band / PARTS.len() as f64)));
            let [x, y, z] = surface(u, v).to_array();
            mesh.points.push(Vector3::new(cos * x + sin * z, y + LIFT, cos * z - sin * x));
            if row > 0 && column > 0 {
                let (here, below) = (corners.len() - 1, corners.len() - 2 - columns);
                mesh.add_polygon(&[below - 1, below, here, here - 1].map(|i| corners[i]));
            }
        }
    }
}

/// De Casteljau's construction.
fn along(curve: Curve, t: f64) -> Vector2<f64> {
    let [a, b, c, d] = curve.map(Vector2::from);
    let [a, b, c] = [a.lerp(b, t), b.lerp(c, t), c.lerp(d, t)];
    a.lerp(b, t).lerp(b.lerp(c, t), t)
}

/// The sine and cosine of a share of a turn. `Real`'s are the same on every platform.
fn turn(share: f64) -> [f64; 2] {
    [Real::sin(&(share * TAU)), Real::cos(&(share * TAU))]
}

pub fn texture() -> Texture {
    const SIDE: u32 = 768;
    Texture(RgbImage::from_fn(SIDE, SIDE, |x, y| {
        let [u, v] = [x, SIDE - 1 - y].map(|texel| (f64::from(texel) + 0.5) / f64::from(SIDE));
        let band = v * PARTS.len() as f64;
        Rgb(glaze(PARTS[band as usize], u, band.fract()))
    }))
}

fn glaze(part: Part, u: f64, v: f64) -> [u8; 3] {
    const CREAM: [u8; 3] = [255, 246, 226];
    const TEAL: [u8; 3] = [24, 164, 176];
    const NAVY: [u8; 3] = [22, 58, 110];
    const CORAL: [u8; 3] = [244, 96, 72];
    const BRASS: [u8; 3] = [255, 192, 72];
    let is_odd = |cells: f64| cells as u32 % 2 == 1;
    let zigzag = ((u * 24.0).fract() - 0.5).abs();
    match part {
        Part::Tray if is_odd(u * 24.0) == is_odd(v * 8.0) => NAVY,
        Part::Belly if is_ink(u, v) => NAVY,
        Part::Belly if v > 0.84 - 0.1 * zigzag => TEAL,
        Part::Belly if v < 0.4 => CORAL,
        Part::Lid if is_odd(u * 12.0) => CORAL,
        Part::Brass => BRASS,
        Part::Tray | Part::Belly | Part::Lid => CREAM,
    }
}

/// Whether this spot of the belly lies on the word.
fn is_ink(u: f64, v: f64) -> bool {
    let (column, row) = ((u - 0.515) * 128.0 + WORD[0].len() as f64 / 2.0, (0.72 - v) * 32.0);
    let cell = WORD.get(row as usize).and_then(|line| line.as_bytes().get(column as usize));
    row >= 0.0 && column >= 0.0 && cell == Some(&b'#')
}
