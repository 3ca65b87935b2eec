//! The matrix equations of control and estimation.
