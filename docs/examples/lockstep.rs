//! Dice thrown on a table, as a game in lockstep would simulate them. A game that is saved halfway
//! and resumed ends in the same state, to the bit, as one that was never stopped.
//!
//! `cargo run --example lockstep --features fixed`

use std::error::Error;

use fixed::types::{I16F16, I32F32};
use laymat::{Quaternion, Real, Vector3};
use serde::{Deserialize, Serialize};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const TICKS: u32 = 600;
/// The seconds in a tick. Fixed point holds a power of two exactly.
const PERIOD: f64 = 1.0 / 64.0;
/// The dice are thrown one after another, so that some are in the air at any time up to halfway.
const TICKS_BETWEEN_THROWS: u32 = 56;
const GRAVITY: f64 = 24.0;
/// One over the moment of inertia of a cube with unit mass and edges, about any axis.
const INVERSE_INERTIA: f64 = 6.0;
const RESTITUTION: f64 = 0.375;
const FRICTION: f64 = 0.5;

/// A cube with unit mass and edges. The table is the plane z = 0.
#[derive(Serialize, Deserialize, Debug)]
#[serde(bound = "T: Real")]
struct Die<T> {
    position: Vector3<T>,
    attitude: Quaternion<T>,
    velocity: Vector3<T>,
    spin: Vector3<T>,
}

impl<T: Real> Die<T> {
    fn thrown(number: u32) -> Self {
        let (n, vector) = (f64::from(number), |xyz: [f64; 3]| Vector3::from(xyz.map(T::lit)));
        Self {
            position: vector([0.0, 4.0 * n, 3.0]),
            attitude: Quaternion::identity(),
            velocity: vector([6.0 - n / 2.0, 0.0, 2.0 + n]),
            spin: vector([7.0 - 3.0 * n, 5.0 + n, 2.0 * n - 3.0]),
        }
    }

    fn advance(&mut self) -> Result<()> {
        self.velocity.z -= T::lit(GRAVITY * PERIOD);
        self.position += self.velocity * T::lit(PERIOD);
        self.attitude =
            Quaternion::from_rotation_vector(self.spin * T::lit(PERIOD))? * self.attitude;

        let mut depth = T::zero();
        for corner in 0..8 {
            let half = |axis: usize| T::lit(if corner >> axis & 1 == 0 { -0.5 } else { 0.5 });
            let arm = self.attitude * Vector3::from_fn(half);
            let height = self.position.z + arm.z;
            if height < T::zero() {
                self.bounce(arm);
                depth = if -height > depth { -height } else { depth };
            }
        }
        self.position.z += depth;
        Ok(())
    }

    /// Applies the table's push and friction to the corner at `arm` from the centre.
    fn bounce(&mut self, arm: Vector3<T>) {
        let up = Vector3::unit(2);
        let push = self.impulse_to_stop(arm, up) * T::lit(1.0 + RESTITUTION);
        if push <= T::zero() {
            return;
        }
        self.apply(arm, up * push);
        let motion = self.velocity + self.spin.cross(arm);
        if let Ok(against) = Vector3::new(-motion.x, -motion.y, T::zero()).normalize() {
            let (needed, limit) = (self.impulse_to_stop(arm, against), push * T::lit(FRICTION));
            self.apply(arm, against * if needed < limit { needed } else { limit });
        }
    }

    /// The impulse along a unit vector that would stop a corner's motion along it.
    fn impulse_to_stop(&self, arm: Vector3<T>, direction: Vector3<T>) -> T {
        let lever = arm.cross(direction);
        let speed = self.velocity.dot(direction) + self.spin.dot(lever);
        -speed / (T::one() + lever.dot(lever) * T::lit(INVERSE_INERTIA))
    }

    fn apply(&mut self, arm: Vector3<T>, impulse: Vector3<T>) {
        self.velocity += impulse;
        self.spin += arm.cross(impulse) * T::lit(INVERSE_INERTIA);
    }

    /// The number on the upper face. The axes point through 1, 2 and 3, and opposite faces sum to 7.
    fn score(&self) -> usize {
        let up = self.attitude.inverse() * Vector3::unit(2);
        let axis = (1..3).fold(0, |best, i| if up[i].abs() > up[best].abs() { i } else { best });
        if up[axis] > T::zero() { axis + 1 } else { 6 - axis }
    }
}

#[derive(Serialize, Deserialize, Debug, Default)]
#[serde(bound = "T: Real")]
struct Game<T> {
    tick: u32,
    dice: Vec<Die<T>>,
}

impl<T: Real> Game<T> {
    fn played_until(mut self, end: u32) -> Result<Self> {
        while self.tick < end {
            if self.tick.is_multiple_of(TICKS_BETWEEN_THROWS) && self.dice.len() < 6 {
                self.dice.push(Die::thrown(self.tick / TICKS_BETWEEN_THROWS));
            }
            self.dice.iter_mut().try_for_each(Die::advance)?;
            self.tick += 1;
        }
        Ok(self)
    }

    /// What the players would compare: FNV-1a of the `Debug` text, which keeps every bit.
    fn hash(&self) -> u64 {
        let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
        format!("{self:?}").bytes().fold(0xCBF2_9CE4_8422_2325, mix)
    }
}

/// The end of a game that is played through, and of one that is resumed from JSON halfway.
fn unbroken_and_resumed<T: Real>() -> Result<[Game<T>; 2]> {
    let saved = serde_json::to_string(&Game::<T>::default().played_until(TICKS / 2)?)?;
    let loaded: Game<T> = serde_json::from_str(&saved)?;
    Ok([Game::default().played_until(TICKS)?, loaded.played_until(TICKS)?])
}

fn report<T: Real>(scalar: &str) -> Result<()> {
    let [unbroken, resumed] = unbroken_and_resumed::<T>()?;
    let scores: Vec<_> = unbroken.dice.iter().map(Die::score).collect();
    let (unbroken, resumed) = (unbroken.hash(), resumed.hash());
    println!("{scalar:7} throws {scores:?}; hash {unbroken:016x}, resumed {resumed:016x}");
    if unbroken == resumed { Ok(()) } else { Err("the resumed game went its own way".into()) }
}

fn main() -> Result<()> {
    report::<I16F16>("I16F16")?;
    report::<I32F32>("I32F32")?;
    report::<f32>("f32")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_resumed_game_ends_as_an_unbroken_one_in_every_scalar() {
        main().unwrap();
    }

    /// Otherwise the test above would pass with a file that lost digits.
    #[test]
    fn a_small_difference_halfway_changes_the_final_hash() {
        let [unbroken, _] = unbroken_and_resumed::<I16F16>().unwrap();
        let mut game = Game::<I16F16>::default().played_until(TICKS / 2).unwrap();
        game.dice[5].velocity.x += I16F16::DELTA * 64;
        assert_ne!(game.played_until(TICKS).unwrap().hash(), unbroken.hash());
    }

    #[test]
    fn the_dice_come_to_lie_on_a_face() {
        let game = Game::<I16F16>::default().played_until(TICKS).unwrap();
        assert_eq!(game.dice.len(), 6);
        // On an edge the centre would be 0.71 high.
        for die in game.dice {
            assert!((die.position.z - I16F16::lit("0.5")).abs() < 0.02, "{die:?}");
        }
    }
}
