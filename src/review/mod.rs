//! Ways to look at a model before trusting it: its tables, its performance, and how it differs from another.

mod diff;
mod evaluate;
mod show;

pub use evaluate::{Evaluation, Trial};
