//! Reading and printing matrices and vectors as text.
