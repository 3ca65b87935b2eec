use laymat::{ColumnMajor, Matrix4, RowMajor};

fn main() {
    let rows = Matrix4::<f32, RowMajor>::identity();
    let columns = Matrix4::<f32, ColumnMajor>::identity();
    let _ = rows * columns.to_layout();
    let _ = rows * columns; //~ cannot multiply & RowMajor>` by & ColumnMajor>`
    let _ = rows + columns; //~ cannot add & ColumnMajor>` to & RowMajor>`
    let _ = rows == columns; //~ mismatched types & RowMajor>`, found & ColumnMajor>`
    let _ = Matrix4::<f32, bool>::identity(); //~ `bool: Layout`
}
