// The Rust target's typed calls. HERE is the folder that tests/suite/generated_code builds.

macro_rules! models {
    ($($name:ident),*) => {$(mod $name { include!(concat!(env!("HERE"), stringify!($name), ".rs")); })*};
}
models!(ethnicity, decisions, learnt);

#[test]
fn typed_input_gives_what_text_does() {
    use decisions::*;
    let input = Input { swab: Some(Swab::Positive), lactate: Some(2.718), ..Default::default() };
    let prediction = classify(&input).unwrap();
    assert_eq!(prediction, classify_text(&[("lactate", "2.718"), ("swab", "Positive ")]).unwrap());
    assert_eq!(prediction.unknown.names().collect::<Vec<_>>(), ["weight"]);
    let with = |lactate| classify(&Input { lactate: Some(lactate), ..Default::default() });
    assert_eq!(with(31.0), Err(Error::OutOfRange("lactate")));
    assert_eq!(with(f64::INFINITY), Err(Error::NotANumber("lactate")));
    assert_eq!(with(f64::NAN), classify(&Input::default()));
}

#[test]
fn levels_parse_and_display() {
    use ethnicity::*;
    assert_eq!(Eye::ALL.map(|eye| eye.to_string().to_uppercase().parse()), Eye::ALL.map(Ok));
    assert_eq!("Red".parse::<Hair>(), Err(Error::NoSuchLevel("Hair")));
}

#[test]
fn priors_for_one_call() {
    use ethnicity::*;
    let input = Input { hair: Some(Hair::Dark), eye: Some(Eye::Blue) };
    let with = |priors| classify_with(&input, &Options { priors: Some(priors), ..Default::default() });
    assert!((with([7.0; 3]).unwrap().probabilities[0] - 5.0 / 14.0).abs() < 1e-12);
    assert!((with([2.0, 2.0, 0.0]).unwrap().probabilities[0] - 10.0 / 19.0).abs() < 1e-12);
    for priors in [[0.0; 3], [-1.0, 2.0, 2.0], [f64::NAN; 3]] {
        assert_eq!(with(priors), Err(Error::BadPriors));
    }
}

#[test]
fn the_working_adds_up() {
    use learnt::*;
    let fields = [("island", "Dream"), ("bill_length_mm", "44"), ("body_mass_g", "3800")];
    let Explanation { prediction, log_priors, steps } = explain_text(&fields, &Options::default()).unwrap();
    let weights = [0, 1, 2].map(|k| (log_priors[k] + steps.iter().map(|step| step.log_likelihoods[k]).sum::<f64>()).exp());
    for (probability, weight) in prediction.probabilities.iter().zip(weights) {
        assert!((probability - weight / weights.iter().sum::<f64>()).abs() < 1e-12);
    }
}
