//! Ways to look at a model before trusting it: its tables, its performance, and how it differs from another.

mod diff;
mod evaluate;
mod evaluation;
mod findings;
mod metrics;
mod plots;
mod show;
mod tables;

pub use evaluation::{Evaluation, Trial};
