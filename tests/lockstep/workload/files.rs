//! Printing, parsing and loading.

use core::fmt::Write;

use laymat::{Layout, Matrix, Real};
use serde::Deserialize;
use serde::de::value::{Error as LoadError, StrDeserializer};

use super::Run;

impl Run {
    pub fn files<T: Real, L: Layout>(&mut self) {
        let printed = self.matrix::<T, 2, 3, L>();
        write!(self, "{printed}").unwrap();
        let text = "0.1 -2.5e-3; 1234.56789 7";
        self.note(text.parse::<Matrix<T, 2, 2, L>>().unwrap());
        self.note(
            Matrix::<T, 2, 2, L>::deserialize(StrDeserializer::<LoadError>::new(text)).unwrap(),
        );
    }
}
