//! How far one picture is from another.

use crate::Result;
use crate::draw::Picture;

/// A pixel differs visibly when a channel is off by more than this, of 255.
const VISIBLE: u8 = 8;
/// When more than this share of the model's own pixels differ, it is no longer the same picture.
const RUINED: f64 = 0.2;

/// The share of all pixels that differ visibly, or an error if rounding has ruined the picture.
pub fn visible_difference(picture: &Picture, reference: &Picture) -> Result<f64> {
    let (mut covered, mut differing) = (0_u32, 0_u32);
    for (ours, theirs) in picture.image.pixels().zip(reference.image.pixels()) {
        if *ours != picture.background || *theirs != picture.background {
            covered += 1;
            differing += u32::from((0..3).any(|i| ours[i].abs_diff(theirs[i]) > VISIBLE));
        }
    }
    let (covered, differing) = (f64::from(covered), f64::from(differing));
    if differing > RUINED * covered {
        return Err(format!(
            "the scalar is too coarse for this scene: {:.0}% of the model's pixels differ from \
             f64; use a wider one or other units",
            100.0 * differing / covered
        ));
    }
    Ok(differing / picture.image.pixels().len() as f64)
}
