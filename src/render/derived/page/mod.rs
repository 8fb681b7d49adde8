//! What the page shows.

use serde::Serialize;

use crate::error::Result;
use crate::render::view::View;

#[derive(Serialize)]
pub struct Page {
    /// For each input, whether any term uses it.
    is_asked: Vec<bool>,
}

impl Page {
    pub fn new(view: &View) -> Result<Self> {
        let mut is_asked = vec![false; view.inputs.len()];
        for input in view.plan.terms.iter().flat_map(|term| term.inputs()) {
            is_asked[input] = true;
        }
        Ok(Self { is_asked })
    }
}
