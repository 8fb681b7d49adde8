# A default model that found nothing to go on: it has inputs, and no term.
outcomes: [A, B]
kind: auto
totals: [3, 5]
predictors:
  x: { counts: { a: [1, 2], b: [2, 3] } }
  y: { range: [0, 9], cuts: [4], counts: { low: [1, 2], high: [2, 3] } }
evidence: []
