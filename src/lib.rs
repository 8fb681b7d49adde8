//! A compiler for Bayes classifiers: a table of cases or a YAML file goes in, and standalone source code comes out.
//!
//! From a `build.rs`, [`generate`] is all there is to call. The stages are also there one by one:
//!
//! ```
//! use bayesc::{Recipe, Templates};
//!
//! let yaml = "
//! outcomes: [French, German]
//! predictors:
//!   Hair:
//!     counts: { Dark: [6, 2], Light: [4, 8] }
//! ";
//! let model = Recipe::from_yaml(yaml, "ethnicity.yaml")?.fit()?.model;
//!
//! let plan = model.lower();
//! let prediction = plan.classify(&[("Hair", "Dark")])?;
//! assert_eq!(prediction.outcome, "French");
//! assert!((prediction.probabilities[0] - 0.75).abs() < 1e-12);
//!
//! let files = Templates::built_in().render(&model, "python")?;
//! assert_eq!(files[0].name, "ethnicity.py");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The library prints nothing and writes no file.

// Much of the crate serves only the command line.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod encode;
mod error;
mod fit;
mod limits;
mod model;
mod parallel;
mod plan;
#[cfg(feature = "cli")]
mod predict;
mod recipe;
mod render;
#[cfg(feature = "cli")]
mod review;
mod table;
mod text;

pub use error::{Error, Fault, Place, Result};
pub use fit::{Fitted, Summary};
pub use model::Model;
pub use plan::{CaseError, Plan, Prediction};
pub use recipe::Recipe;
pub use render::{File, Templates};

/// The main file of one target, from a model file or a table of cases. This is the whole of a `build.rs`:
///
/// ```no_run
/// let code = bayesc::generate("model.yaml", "rust")?;
/// std::fs::write(std::env::var("OUT_DIR")? + "/model.rs", code)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the source cannot be read or fitted, one of its `examples` fails, or the target cannot be rendered.
pub fn generate(source: impl AsRef<std::path::Path>, target: &str) -> Result<String> {
    let recipe = Recipe::open(source)?;
    let files = Templates::of(&recipe)?.render(&recipe.fit()?.model, target)?;
    Ok(files.into_iter().next().map(|file| file.text).unwrap_or_default())
}
