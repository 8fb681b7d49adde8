//! Which model to use, in plain words.

use super::interval::Z;
use super::scored::Scored;

/// A lead in log loss of less than this is of no use to anyone, however sure it is.
const LEAST_USEFUL_LEAD: f64 = 0.001;

/// Whether one set of posteriors beats another by so many standard errors, case by case.
fn beats(better: &Scored, worse: &Scored, standard_errors: f64) -> bool {
    let (lead, error) = better.mean(worse.losses().zip(better.losses()).map(|(worse, better)| worse - better));
    lead > standard_errors * error && lead > LEAST_USEFUL_LEAD
}

/// The words, and the kind to use. The chosen kind keeps its place unless another is clearly better.
pub fn verdict(guessing: &Scored, models: &[(&str, Scored)], chosen: &str) -> (String, Option<String>) {
    let loss = |scored: &Scored| scored.mean(scored.losses()).0;
    let useful = models.iter().filter(|(_, scored)| beats(scored, guessing, Z));
    let Some(lowest) = useful.clone().min_by(|a, b| loss(&a.1).total_cmp(&loss(&b.1))) else {
        let subject = if models.len() == 1 { "This model is" } else { "These models are" };
        return (
            format!("{subject} no better than guessing, as far as these cases can show. Do not rely on any result."),
            None,
        );
    };
    let (kind, best) =
        useful.clone().find(|(kind, scored)| *kind == chosen && !beats(&lowest.1, scored, 1.0)).unwrap_or(lowest);
    let figures = format!("log loss is {:.3}, where guessing has {:.3}", loss(best), loss(guessing));
    let words = match models.iter().find(|(own, _)| *own == chosen) {
        _ if models.len() == 1 => format!("This model is better than guessing: its {figures}."),
        Some((_, own)) if *kind != chosen => {
            let standing = if loss(own) > loss(guessing) { ", which is worse than guessing" } else { "" };
            format!(
                "Use the {kind} model: its {figures}. The {chosen} model that you chose has {:.3}{standing}.",
                loss(own)
            )
        }
        _ => format!("Use the {kind} model. Its {figures}, and no other kind is clearly better."),
    };
    (words, Some((*kind).to_owned()))
}
