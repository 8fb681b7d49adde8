# A textbook example of how little one sign says about a rare disease.
outcomes: [meningitis, other]
priors: { meningitis: 1, other: 49999 }
predictors:
  stiff_neck:
    probabilities: { "yes": [0.5, 0.049991], "no": [0.5, 0.950009] }
examples:
  - input: { stiff_neck: "yes" }
    probabilities: { meningitis: 0.0002 }
