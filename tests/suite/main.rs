//! Tests of the product as its users meet it. `scripts/test` installs the tools that they run.

mod conformance;
mod support;
