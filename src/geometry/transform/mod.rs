//! Affine and projective transforms, as matrices.

mod affine;
mod batch;
mod homography;
mod nearest_trs;
mod planar;
mod projective;
mod top_rows;
mod trs;
