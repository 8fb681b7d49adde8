# Fitted by bayesc. You may edit this file: bayesc then replaces it only with --force.
# bayesc-hash:6235e6bf246fa49b
format: 1
name: typed
about: { title: Figures from the literature, version: "1", review_by: "2035-12-31" }
outcomes: [ill, well]
totals: [10, 7]
smoothing: 0
priors: clinic
prior_settings:
  clinic: { ill: 1, well: 9 }
  ward: { ill: 1, well: 1 }
actions:
  - { outcome: ill, at_least: 0.5, action: Treat }
  - { outcome: ill, at_least: 0.1, action: Watch }
  - { action: Home }
predictors:
  swab: { source: Invented, detects: ill, sensitivity: 0.9, specificity: 0.8 }
  lactate:
    range: [0, 30]
    cuts: [2, 4]
    missing: ["-999"]
    detects: ill
    likelihood_ratios: { low: 0.3, middle: 1, high: 6 }
  weight:
    unit: kg
    gaussian:
      mean: [70, 80]
      sd: [10, 12]
  rash:
    spellings:
      "yes": [present]
    probabilities:
      "yes": [0.4, 0.1]
      "no": [0.6, 0.9]
  cough:
    counts:
      dry: [3, 5]
      wet: [7, 2]
