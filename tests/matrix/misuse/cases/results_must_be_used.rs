#![deny(unused_must_use)]

use laymat::row_major::*;

fn main() -> Result<(), Error> {
    let a = Matrix2::<f32>::identity();
    let cholesky = a.cholesky()?;
    cholesky.update(Vector2::splat(1.0))?; //~ unused `Cholesky` that must be used
    a.lu()?; //~ unused `Lu` that must be used
    a.inverse(); //~ unused `Result` that must be used
    Ok(())
}
