# StatsToDo's example: ethnicity from hair and eye colour, with ten cases of each outcome.
name: ethnicity
outcomes: [French, German, Italian]
priors: { French: 3, German: 2, Italian: 1 }
smoothing: 0
predictors:
  Hair:
    counts: { Dark: [5, 3, 6], Light: [5, 7, 4] }
  Eye:
    counts: { Blue: [4, 6, 3], Brown: [3, 2, 5], Others: [3, 2, 2] }
examples:
  - input: { Hair: Dark, Eye: Blue }
    outcome: French
    probabilities: { French: 0.5263, German: 0.3158, Italian: 0.1579 }
