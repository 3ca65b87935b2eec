//! Every `Ok` of an inverse, a solution, a determinant or a fit is right.

#[path = "../support/mod.rs"]
mod support;

mod agreement;
mod everyday;
mod factors;
mod fits;
mod hard_cases;
mod judge;
mod search;
mod subject;
mod table;
