//! One frame of a scene graph: world matrices, a vertex skinned to four bones, and culling.

use glam::{Mat4, Quat, Vec3, Vec4};
use laymat::{
    Camera, ColumnMajor, Convention, Frustum, Layout, LookAt, Matrix4, Projection, Quaternion,
    Vector3,
};
use nalgebra as na;

use crate::input::{Source, exactly};
use crate::row::both_layouts;
use crate::{Contender, Row, Spec};

const NODES: usize = 1000;
const WEIGHTS: [f32; 4] = [0.4, 0.3, 0.2, 0.1];
const RADIUS: f32 = 0.25;

/// The parent and the four bones, all earlier nodes; the rotation; the translation, the scale and
/// a vertex; the inverse of the bind pose.
type Node<Rotation, Vector, Matrix> = ([usize; 5], Rotation, [Vector; 3], Matrix);

type OurNode<L> = Node<Quaternion<f32>, Vector3<f32>, Matrix4<f32, L>>;

pub fn rows() -> Vec<Spec> {
    vec![Spec::new("scene graph of 1,000 nodes, f32", scene_graph).with_target(1.0)]
}

fn scene_graph() -> Row {
    let mut count = 0;
    let nodes: Vec<Node<_, Vector3<f64>, Source<4, 4>>> = exactly(NODES, |r| {
        count += 1;
        let earlier = [(); 5].map(|()| (r.number().abs() * 0.99 * f64::from(count)) as usize);
        (earlier, r.rotation(), [r.vector(), r.scale(), r.vector()], r.trs())
    });
    let look_at = LookAt::new(Vector3::new(0.0, 1.0, 4.0), Vector3::zeros(), Vector3::unit(1));
    let lens = Projection::Perspective { fov_y: 1.0_f32, aspect: 1.5, near: 0.1, far: Some(100.0) };
    let camera = Camera::new(look_at, lens, Convention::OPENGL).unwrap();
    let frustum = camera.frustum();

    // The peers have no frustum, so they take its planes from the rows of the matrix.
    let m = camera.view_projection::<ColumnMajor>();
    let planes = [0, 1, 2, 3, 4, 5].map(|i| {
        let plane = m.row(3) + m.row(i / 2) * [1.0, -1.0][i % 2];
        (plane / plane.truncate().length()).to_array()
    });

    let scene = [nodes];
    let ours = both_layouts!(|L, name| {
        Contender::each(name, &scene, move |nodes: &Vec<_>| in_laymat::<L>(nodes, &frustum))
    });
    let peers = vec![
        Contender::each("glam", &scene, move |nodes: &Vec<_>| {
            in_glam(nodes, planes.map(Vec4::from))
        }),
        Contender::each("nalgebra", &scene, move |nodes: &Vec<_>| {
            in_nalgebra(nodes, planes.map(Into::into))
        }),
    ];
    Row::new(1e-3, ours, peers)
}

/// The frame in one library, given how it makes a local matrix, moves a point and culls a sphere.
/// It gives the skinned vertices that are seen.
macro_rules! frame {
    ($nodes:expr, $identity:expr, $local:expr, $moved:expr, $is_seen:expr) => {{
        let (mut worlds, mut skins) =
            (Vec::with_capacity(NODES + 1), Vec::with_capacity(NODES + 1));
        worlds.push($identity);
        skins.push($identity);
        let mut seen = Vec::with_capacity(NODES);
        for &([parent, a, b, c, d], rotation, [translation, scale, vertex], ref bind) in $nodes {
            let world = worlds[parent] * $local(translation, rotation, scale);
            worlds.push(world);
            skins.push(world * bind);
            let blend = skins[a] * WEIGHTS[0]
                + skins[b] * WEIGHTS[1]
                + skins[c] * WEIGHTS[2]
                + skins[d] * WEIGHTS[3];
            let vertex = $moved(&blend, vertex);
            if $is_seen(vertex) {
                seen.push(vertex);
            }
        }
        seen
    }};
}

fn in_laymat<L: Layout>(nodes: &[OurNode<L>], frustum: &Frustum<f32>) -> Vec<Vector3<f32>> {
    let is_seen = |center| frustum.intersects_sphere(center, RADIUS);
    frame!(
        nodes,
        Matrix4::<f32, L>::identity(),
        Matrix4::<f32, L>::from_trs,
        Matrix4::<f32, L>::transform_point,
        is_seen
    )
}

fn in_glam(nodes: &[Node<Quat, Vec3, Mat4>], planes: [Vec4; 6]) -> Vec<Vec3> {
    let local = |t, q, s| Mat4::from_scale_rotation_translation(s, q, t);
    let is_seen =
        |center: Vec3| planes.iter().all(|plane| plane.dot(center.extend(1.0)) >= -RADIUS);
    frame!(nodes, Mat4::IDENTITY, local, Mat4::transform_point3, is_seen)
}

fn in_nalgebra(
    nodes: &[Node<na::UnitQuaternion<f32>, na::Vector3<f32>, na::Matrix4<f32>>],
    planes: [na::Vector4<f32>; 6],
) -> Vec<na::Vector3<f32>> {
    let local = |t: na::Vector3<f32>, q, s| {
        na::Isometry3::from_parts(t.into(), q).to_homogeneous().prepend_nonuniform_scaling(&s)
    };
    let moved = |m: &na::Matrix4<f32>, v: na::Vector3<f32>| (m * v.push(1.0)).xyz();
    let is_seen = |center: na::Vector3<f32>| {
        planes.iter().all(|plane| plane.dot(&center.push(1.0)) >= -RADIUS)
    };
    frame!(nodes, na::Matrix4::<f32>::identity(), local, moved, is_seen)
}
