# The tax evasion example of Tan, Steinbach and Kumar, with income in thousands split in two.
data: tax.csv
outcome: Evade
kind: naive
predictors:
  Income:
    cuts: [101]
examples:
  - input: { Refund: "No", Status: Married, Income: 75 }
    probabilities: { "No": 0.7881 }
