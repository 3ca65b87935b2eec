//! Triangle meshes, and reading one from a Wavefront OBJ file.

use std::path::Path;

use laymat::{Vector, Vector2, Vector3};
use obj::{IndexTuple, ObjData, ObjError};

use crate::Result;
use crate::files::{in_file, read_text};

const LARGEST_FILE_MIB: u64 = 256;
/// Names, groups, materials, lines and points: statements that change nothing in the picture.
const IGNORED: [&str; 9] = ["o", "g", "s", "mg", "mtllib", "usemtl", "l", "p", "vp"];

#[derive(Default)]
pub struct Mesh {
    pub points: Vec<Vector3<f64>>,
    pub faces: Vec<Face>,
}

/// A triangle, counterclockwise when seen from its front.
pub struct Face {
    /// Indices into the mesh's points.
    pub points: [usize; 3],
    pub uv: [Vector2<f64>; 3],
    pub normal: Vector3<f64>,
}

impl Mesh {
    /// Adds a convex polygon, as a fan of triangles. Those without area are left out.
    pub fn add_polygon(&mut self, corners: &[(usize, Vector2<f64>)]) {
        for i in 2..corners.len() {
            let triangle = [corners[0], corners[i - 1], corners[i]];
            let (points, uv) = (triangle.map(|corner| corner.0), triangle.map(|corner| corner.1));
            let [a, b, c] = points.map(|index| self.points[index]);
            if let Ok(normal) = (b - a).cross(c - a).normalize() {
                self.faces.push(Face { points, uv, normal });
            }
        }
    }

    /// Reads an OBJ file. One that is to be `textured` needs texture coordinates throughout.
    pub fn read(path: &Path, textured: bool) -> Result<Self> {
        Self::parse(&read_text(path, LARGEST_FILE_MIB)?, textured).map_err(in_file(path))
    }

    fn parse(text: &str, textured: bool) -> Result<Self> {
        let text = geometry_only(text);
        let data = ObjData::load_buf(text.as_bytes()).map_err(|error| explain(&error, &text))?;
        // The parser keeps the order of statements, but not their lines.
        let lines_of = |wanted| {
            let numbered = text.lines().zip(1_usize..);
            numbered.filter(move |(line, _)| keyword(line) == wanted).map(|(_, number)| number)
        };
        let points = finite(&data.position, lines_of("v"))?;
        let uv = finite(&data.texture, lines_of("vt"))?;

        let mut mesh = Self { points, faces: Vec::new() };
        let groups = data.objects.iter().flat_map(|object| &object.groups);
        for (polygon, line) in groups.flat_map(|group| &group.polys).zip(lines_of("f")) {
            let corners = polygon.0.iter().map(|&corner| {
                check_indices(corner, &data, textured)?;
                Ok((corner.0, corner.1.map_or(Vector2::zeros(), |index| uv[index])))
            });
            match corners.collect::<Result<Vec<_>>>() {
                Ok(corners) if corners.len() >= 3 => mesh.add_polygon(&corners),
                Ok(_) => return Err(format!("line {line}: a face needs three corners or more")),
                Err(cause) => return Err(format!("line {line}: {cause}")),
            }
        }
        if mesh.faces.is_empty() {
            return Err("there is no face to draw".into());
        }
        Ok(mesh)
    }
}

fn keyword(line: &str) -> &str {
    line.split_whitespace().next().unwrap_or_default()
}

/// Drops comments and ignored statements and joins continued lines. Line numbers stay.
fn geometry_only(text: &str) -> String {
    let (mut kept, mut statement, mut breaks) = (String::new(), String::new(), 0);
    for line in text.lines().flat_map(|line| line.split('\r')).chain([""]) {
        let line = line.split('#').next().unwrap_or_default().trim_end();
        statement.extend([line.trim_end_matches('\\'), " "]);
        breaks += 1;
        if !line.ends_with('\\') {
            if !IGNORED.contains(&keyword(&statement)) {
                kept.push_str(&statement);
            }
            kept.extend(std::iter::repeat_n('\n', std::mem::take(&mut breaks)));
            statement.clear();
        }
    }
    kept
}

fn explain(error: &ObjError, text: &str) -> String {
    let (index, cause) = match *error {
        ObjError::ArgumentListFailure { line_number, .. } => {
            (line_number, "a number is missing, or is not written like -1.5")
        }
        ObjError::MalformedFaceGroup { line_number, .. } => {
            (line_number, "a corner is not written like 1, 1/2, 1//3 or 1/2/3")
        }
        ObjError::ZeroVertexNumber { line_number } => (line_number, "indices count from 1, not 0"),
        ObjError::UnexpectedCommand { line_number, .. } => {
            (line_number, "not a statement of a polygonal OBJ file")
        }
        _ => return error.to_string(),
    };
    let line = text.lines().nth(index).unwrap_or_default().trim();
    format!("line {}: {cause}: `{line:.60}`", index + 1)
}

fn finite<const N: usize>(
    entries: &[[f32; N]],
    lines: impl Iterator<Item = usize>,
) -> Result<Vec<Vector<f64, N>>> {
    let widen = |(&entry, line): (&[f32; N], usize)| {
        Vector::from(entry).cast().map_err(|_| format!("line {line}: a number is NaN or too large"))
    };
    entries.iter().zip(lines).map(widen).collect()
}

fn check_indices(
    IndexTuple(point, uv, normal): IndexTuple,
    data: &ObjData,
    textured: bool,
) -> Result<()> {
    for (index, count, kind) in [
        (Some(point), data.position.len(), "vertex"),
        (uv, data.texture.len(), "texture"),
        (normal, data.normal.len(), "normal"),
    ] {
        if index.is_some_and(|index| index >= count) {
            return Err(format!("a {kind} index is out of range: the file has {count}"));
        }
    }
    if textured && uv.is_none() {
        return Err("a corner has no valid texture index, which --texture needs".into());
    }
    Ok(())
}
