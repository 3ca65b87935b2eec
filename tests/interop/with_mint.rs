#![cfg(feature = "mint")]

use laymat::{ColumnMajor, Error, Layout, Matrix, Quaternion, RowMajor, Vector2, Vector3, Vector4};
use mint::IntoMint;

use crate::{for_both_layouts, numbered};

for_both_layouts!(every_shape_keeps_its_rows_and_columns);

fn every_shape_keeps_its_rows_and_columns<L: Layout>() {
    macro_rules! check {
        ($($r:literal $c:literal $rows:ident $columns:ident),*) => {$(
            let m = numbered::<f32, $r, $c, L>();
            let (rows, columns) = (mint::$rows::from(m), mint::$columns::from(m));
            assert_eq!((rows.x.y, rows.y.x), (2.0, 11.0));
            assert_eq!(columns, rows.into(), "mint's own change of order agrees");
            assert_eq!((Matrix::from(rows), Matrix::from(columns)), (m, m));
        )*};
    }
    check!(
        2 2 RowMatrix2 ColumnMatrix2, 2 3 RowMatrix2x3 ColumnMatrix2x3,
        2 4 RowMatrix2x4 ColumnMatrix2x4, 3 2 RowMatrix3x2 ColumnMatrix3x2,
        3 3 RowMatrix3 ColumnMatrix3, 3 4 RowMatrix3x4 ColumnMatrix3x4,
        4 2 RowMatrix4x2 ColumnMatrix4x2, 4 3 RowMatrix4x3 ColumnMatrix4x3,
        4 4 RowMatrix4 ColumnMatrix4
    );
}

#[test]
fn vectors_and_points_keep_their_components() {
    let (two, three, four) = (Vector2::new(1, 2), Vector3::new(1, 2, 3), Vector4::new(1, 2, 3, 4));
    assert_eq!(mint::Vector2 { x: 1, y: 2 }, two.into());
    assert_eq!(mint::Point3 { x: 1, y: 2, z: 3 }, three.into());
    assert_eq!(mint::Vector4 { x: 1, y: 2, z: 3, w: 4 }, four.into());
    assert_eq!(two, mint::Point2 { x: 1, y: 2 }.into());
    assert_eq!(three, mint::Vector3 { x: 1, y: 2, z: 3 }.into());
}

#[test]
fn into_mint_chooses_the_twin_of_the_layout() {
    fn twin<V: IntoMint>(value: V) -> V::MintType {
        value.into()
    }
    assert_eq!(twin(numbered::<f64, 2, 3, RowMajor>()).x.y, 2.0);
    assert_eq!(twin(numbered::<f64, 2, 3, ColumnMajor>()).x.y, 11.0);
    assert_eq!(twin(Vector3::new(1, 2, 3)).z, 3);
    assert_eq!(twin(Quaternion::<f32>::identity()).s, 1.0);
}

#[test]
fn a_quaternion_converts_only_at_unit_length() {
    let with = |y: f64, s| mint::Quaternion { v: [0.0, y, 0.0].into(), s };
    let ours = Quaternion::try_from(with(0.6, 0.8)).unwrap();
    assert_eq!(ours.to_xyzw(), [0.0, 0.6, 0.0, 0.8]);
    assert_eq!(with(0.6, 0.8), ours.into());
    assert_eq!(Quaternion::try_from(with(3.0, 4.0)), Err(Error::NotRigid));
    assert_eq!(Quaternion::try_from(with(f64::NAN, 1.0)), Err(Error::NotFinite));
}
