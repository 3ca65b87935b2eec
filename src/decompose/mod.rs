//! Decompositions, one to a file.
