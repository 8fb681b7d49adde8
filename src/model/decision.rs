//! What to do about a result.

use super::Authored;
use super::lookup::position;
use super::priors::by_outcome;
use crate::error::Fault;

#[derive(Debug, Clone, PartialEq)]
pub enum Decision {
    None,
    /// The action is the outcome with the greatest probability times cost.
    Costs(Vec<f64>),
    /// The action is that of the first band that applies, or else `otherwise`.
    Bands {
        bands: Vec<Band>,
        otherwise: Option<String>,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub struct Band {
    pub outcome: usize,
    pub at_least: f64,
    pub action: String,
}

impl Decision {
    pub(super) fn new(authored: &Authored, outcomes: &[String]) -> Result<Self, Fault> {
        match (authored.costs.is_empty(), authored.actions.is_empty()) {
            (true, true) => Ok(Self::None),
            (false, true) => by_outcome("cost", &authored.costs, outcomes, &["costs"]).map(Self::Costs),
            (true, false) => bands(authored, outcomes),
            (false, false) => Err(Fault::new(&["actions"], "`costs` and `actions` both decide the action; keep one")),
        }
    }
}

fn bands(authored: &Authored, outcomes: &[String]) -> Result<Decision, Fault> {
    let (mut bands, mut otherwise) = (Vec::<Band>::new(), None);
    for (index, band) in authored.actions.iter().enumerate() {
        let index = index.to_string();
        let fault = |message: &str| Err(Fault::new(&["actions", &index], message));
        match (&band.outcome, band.at_least) {
            _ if otherwise.is_some() => return fault("this band can never apply: the one before it has no condition"),
            _ if band.action.trim().is_empty() => return fault("the action is empty"),
            (None, None) if !bands.is_empty() => otherwise = Some(band.action.clone()),
            (Some(outcome), Some(at_least)) if at_least > 0.0 && at_least <= 1.0 => {
                let outcome = position("outcome", outcome, outcomes, &["actions", &index, "outcome"])?;
                if bands.iter().any(|earlier| earlier.outcome == outcome && earlier.at_least <= at_least) {
                    return fault(
                        "this band can never apply: the first band that fits wins, so put the higher threshold first",
                    );
                }
                bands.push(Band { outcome, at_least, action: band.action.clone() });
            }
            (Some(_), Some(_)) => return fault("`at_least` is a probability above 0 and up to 1, such as 0.1 for 10%"),
            _ => {
                return fault(
                    "a band needs both `outcome` and `at_least`. Only a last band, for all other cases, has neither",
                );
            }
        }
    }
    Ok(Decision::Bands { bands, otherwise })
}
