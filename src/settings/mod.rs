//! What a user can state, as small types: how to read, what to fit, what to build, and how to run.

mod about;
mod build;
mod choices;
mod columns;
mod dataset;
mod name;
mod options;
mod shapes;

pub use about::{About, ActionBand, Example};
pub use build::{Build, Dialect, Targets};
pub use choices::{Kind, Layout, LetterCase, NumericModel, Priors, Smoothing, Trend, Type};
pub use columns::{Columns, Typing};
pub use dataset::{Dataset, Reading, Run};
pub use name::{name_of_file, usable_name};
pub use options::Options;
pub use shapes::{Entries, List, repeated};
