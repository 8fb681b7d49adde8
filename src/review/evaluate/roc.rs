//! How well each outcome's probability ranks its cases above the others.

use super::interval::Estimate;
use super::scored::Scored;

const POINTS: f64 = 100.0;

/// The different probabilities that an outcome's own cases got, with how the other cases fall among them.
/// Only the own cases are sorted, so thousands of outcomes cost little more than a look at each posterior.
#[derive(Clone, Default)]
pub struct Ranking {
    /// Falling.
    rungs: Vec<Rung>,
    /// The weight of the other cases that are below every rung.
    others_below: f64,
}

#[derive(Clone, Copy, Default)]
struct Rung {
    probability: f64,
    own: f64,
    /// The weights of other cases: above this rung and below the one before, and level with it.
    others_above: f64,
    others_tied: f64,
}

pub fn rankings(scored: &Scored) -> Vec<Ranking> {
    let mut rankings = vec![Ranking::default(); scored.outcomes];
    for (truth, row) in scored.rows() {
        let rung = Rung { probability: row[truth.outcome], own: truth.weight, ..Rung::default() };
        rankings[truth.outcome].rungs.push(rung);
    }
    for Ranking { rungs, .. } in &mut rankings {
        rungs.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        rungs.dedup_by(|next, rung| {
            let is_tied = next.probability == rung.probability;
            rung.own += if is_tied { next.own } else { 0.0 };
            is_tied
        });
    }
    for (truth, row) in scored.rows() {
        for (outcome, (ranking, &probability)) in rankings.iter_mut().zip(row).enumerate() {
            if outcome != truth.outcome {
                ranking.add_other(probability, truth.weight);
            }
        }
    }
    rankings
}

impl Ranking {
    fn add_other(&mut self, probability: f64, weight: f64) {
        let position = self.rungs.partition_point(|rung| rung.probability > probability);
        match self.rungs.get_mut(position) {
            Some(rung) if rung.probability == probability => rung.others_tied += weight,
            Some(rung) => rung.others_above += weight,
            None => self.others_below += weight,
        }
    }

    /// The weights of the own cases and of the others, if there are both.
    fn sizes(&self) -> Option<(f64, f64)> {
        let own: f64 = self.rungs.iter().map(|rung| rung.own).sum();
        let others =
            self.others_below + self.rungs.iter().map(|rung| rung.others_above + rung.others_tied).sum::<f64>();
        (own > 0.0 && others > 0.0).then_some((own, others))
    }

    /// The area under the curve, with DeLong's interval.
    pub fn area(&self, worth: f64) -> Option<Estimate> {
        let (own, others) = self.sizes()?;
        // For each case, with its share: the share of the other kind that it is rightly ranked against.
        let (mut of_own, mut of_others) = (Vec::new(), vec![(1.0, self.others_below / others)]);
        let (mut own_above, mut others_above) = (0.0, 0.0);
        for rung in &self.rungs {
            others_above += rung.others_above;
            of_own.push((1.0 - (others_above + rung.others_tied / 2.0) / others, rung.own / own));
            of_others.push((own_above / own, rung.others_above / others));
            of_others.push(((own_above + rung.own / 2.0) / own, rung.others_tied / others));
            own_above += rung.own;
            others_above += rung.others_tied;
        }
        let area: f64 = of_own.iter().map(|(placement, share)| placement * share).sum();
        let variance = |placements: &[(f64, f64)], weight: f64| {
            let spread: f64 = placements.iter().map(|(placement, share)| (placement - area).powi(2) * share).sum();
            spread / (weight * worth - 1.0).max(1.0)
        };
        Some(Estimate::normal((area, (variance(&of_own, own) + variance(&of_others, others)).sqrt())).within(0.0, 1.0))
    }

    /// About a hundred points of (1 − specificity, sensitivity).
    pub fn curve(&self) -> Vec<[f64; 2]> {
        let mut points = vec![[0.0, 0.0]];
        let Some((own, others)) = self.sizes() else { return points };
        let mut at = [0.0, 0.0];
        for rung in &self.rungs {
            for (false_alarms, found) in [(rung.others_above, 0.0), (rung.others_tied, rung.own)] {
                at = [at[0] + false_alarms / others, at[1] + found / own];
                let last = points[points.len() - 1];
                if at[0] + at[1] - last[0] - last[1] >= 2.0 / POINTS {
                    points.push(at);
                }
            }
        }
        points.push([1.0, 1.0]);
        points
    }
}
