//! Judges what a table's columns are: which is the outcome, and what each of the others holds.

pub mod levels;
pub mod not_cases;
pub mod outcomes;
pub mod roles;
pub mod spec;
pub mod verdict;
