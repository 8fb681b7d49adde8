//! A `no_std` crate whose classifier is generated when it builds.
#![no_std]

pub mod ethnicity {
    include!(concat!(env!("OUT_DIR"), "/ethnicity.rs"));
}

#[test]
fn dark_hair_and_blue_eyes_are_likeliest_french() -> Result<(), ethnicity::Error> {
    use ethnicity::{Eye, Hair, Input, Outcome, classify};

    let prediction = classify(&Input { hair: Some(Hair::Dark), eye: Some(Eye::Blue) })?;
    assert_eq!(prediction.outcome, Outcome::French);
    assert!((prediction.probabilities[0] - 10.0 / 19.0).abs() < 1e-12);
    Ok(())
}
