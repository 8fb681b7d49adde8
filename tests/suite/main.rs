//! Tests of the product as its users meet it. `scripts/test` installs the tools that they run.

mod conformance;
mod evaluate;
mod generated_code;
mod known_faults;
mod merge;
mod model_file;
mod properties;
mod reading;
mod snapshots;
mod support;
mod templates;
mod worked_examples;
mod writing;
