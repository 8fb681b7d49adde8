//! The nearest curve that does not turn, or turns once.

/// The nearest values, by weighted least squares, that only rise or only fall.
pub fn monotone(values: &[f64], weights: &[f64], is_rising: bool) -> Vec<f64> {
    struct Run {
        mean: f64,
        weight: f64,
        length: usize,
    }
    let mut runs: Vec<Run> = Vec::new();
    for (&mean, &weight) in values.iter().zip(weights) {
        let mut run = Run { mean, weight: weight.max(1e-12), length: 1 };
        while let Some(last) = runs.pop_if(|last| if is_rising { last.mean > run.mean } else { last.mean < run.mean }) {
            let weight = last.weight + run.weight;
            let mean = (last.mean * last.weight + run.mean * run.weight) / weight;
            run = Run { mean, weight, length: last.length + run.length };
        }
        runs.push(run);
    }
    runs.iter().flat_map(|run| std::iter::repeat_n(run.mean, run.length)).collect()
}

/// The curve with the fewest turns that is within `tolerance` of these values, in weighted squares.
pub fn with_fewest_turns(values: &[f64], weights: &[f64], tolerance: f64) -> Vec<f64> {
    let distance = |curve: &Vec<f64>| -> f64 {
        curve.iter().zip(values).zip(weights).map(|((a, b), weight)| weight * (a - b) * (a - b)).sum()
    };
    let turning_at = |turn: usize| {
        [true, false].map(|is_rising| {
            let before = monotone(&values[..turn], &weights[..turn], is_rising);
            [before, monotone(&values[turn..], &weights[turn..], !is_rising)].concat()
        })
    };
    for turns in [0..1, 1..values.len()] {
        let nearest = turns.flat_map(turning_at).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        if let Some(curve) = nearest.filter(|curve| distance(curve) <= tolerance) {
            return curve;
        }
    }
    values.to_vec()
}

/// Makes each lane of a table's first rows monotone, and returns the change.
pub fn hold_to_trend(table: &mut [f32], weights: &[f64], width: usize, is_rising: bool) -> Vec<f32> {
    let mut change = vec![0.0; table.len()];
    for lane in 0..width {
        let values: Vec<f64> = (0..weights.len()).map(|row| table[row * width + lane].into()).collect();
        for (row, held) in monotone(&values, weights, is_rising).into_iter().enumerate() {
            change[row * width + lane] = (held - values[row]) as f32;
            table[row * width + lane] = held as f32;
        }
    }
    change
}
