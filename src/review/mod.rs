//! Ways to look at a model before trusting it: its tables, its performance, and how it differs from another.

pub mod diff;
pub mod evaluate;
mod findings;
mod metrics;
pub mod plots;
pub mod show;
mod tables;
