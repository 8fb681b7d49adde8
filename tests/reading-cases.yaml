# How a value is read, by `predict` and by every target. docs/generated-code.md has the rules in words.
#
# Under each predictor of the model is a list of [value, meaning]. A value in quotes is text. Any other is typed, and is
# passed as a number, a boolean or a null wherever a target has such an interface. A meaning is a level, a plain number
# that scores alike, `unknown`, `unseen` or an error's code. The test adds the floats at and beside each cut.
model:
  outcomes: [A, B]
  priors: equal
  predictors:
    colour:
      counts: { Red: [1, 9], dark blue: [2, 7], Été: [3, 5], "two\nlines": [4, 3], pink: [5, 1], NA: [7, 2] }
      spellings: { Red: [crimson] }
    genotype: { counts: { AA: [1, 5], Aa: [2, 3], aa: [7, 1] } }
    flag: { counts: { "true": [3, 1], "false": [1, 4] } }
    smoker: { counts: { "Yes": [3, 1], "No": [2, 4] } }
    code:
      missing: [-9]
      counts: { "0": [1, 2], "1": [2, 7], "-2": [3, 1], "010": [4, 1], "2.50": [1, 9], other: [5, 2] }
    size:
      counts:
        { "10000000": [9, 1], "0.0005": [8, 2], "0.5": [7, 3], "0.00001": [6, 4], "0.00000002": [5, 5],
          "3e-09": [4, 6], "1000000000000000000000": [3, 7], other: [1, 9] }
    length:
      cuts: [-0.1, 0, 1.0e-7, 0.30000000000000004, 42.3, 9007199254740992, 1.0e+23]
      counts: { a: [1, 9], b: [2, 8], c: [3, 7], d: [4, 6], e: [5, 5], f: [6, 4], g: [7, 3], h: [8, 2] }
    dose: { cuts: [2.5], range: [0, 30], missing: [-999, none], counts: { low: [1, 3], high: [5, 2] } }

cases:
  colour:
    - ["Red", Red]
    - ["red", Red]
    - [" RED\t", Red]
    - ["\u00a0Red\r\n", Red]
    - ["Crimson", Red]
    - ["Dark Blue", dark blue]
    - ["dark  blue", unseen]
    - ["ÉTÉ", Été]
    - ["été", Été]
    - ["E\u0301te\u0301", Été]
    - ["two\nlines", "two\nlines"]
    - ["two\r\nlines", "two\nlines"]
    - ["TWO\rLINES", "two\nlines"]
    - ["pin\u212a", unseen] # The Kelvin sign, whose lower case is k.
    - ["p\u0130nk", unseen]
    - ["NA", NA]
    - ["na", NA]
    - ["", unknown]
    - ["  ", unknown]
    - ["N/A", unknown]
    - ["?", unknown]
    - ["NULL", unknown]
    - ["green", unseen]
    - [null, unknown]
    - [.nan, unknown]
    - [0, unseen]
    - [false, unseen]
  genotype:
    - ["AA", AA]
    - ["Aa", Aa]
    - ["aa", aa]
    - ["aA", ambiguous]
    - [" AA", ambiguous]
  flag:
    - ["TRUE", "true"]
    - ["False ", "false"]
    - [true, "true"]
    - [false, "false"]
    - [null, unknown]
  smoker:
    - ["yes", "Yes"]
    - ["true", "Yes"]
    - [true, "Yes"]
    - [false, "No"]
  code:
    - ["1", "1"]
    - ["1.0", "1"]
    - [" -2.000", "-2"]
    - ["1.", unseen]
    - ["01", unseen]
    - ["010", "010"]
    - ["10", unseen]
    - ["2.50", "2.50"]
    - ["2.5", unseen]
    - ["-9.0", unknown]
    - ["NA", unseen]
    - [0, "0"]
    - [1, "1"]
    - [1.0, "1"]
    - [-2.0, "-2"]
    - [10, unseen]
    - [-9, unknown]
    - [null, unknown]
  size:
    - ["0.5", "0.5"]
    - ["0.50", unseen]
    - ["1e7", unseen]
    - [10000000, "10000000"]
    - [10000000.0, "10000000"]
    - [0.5, "0.5"]
    - [0.0005, "0.0005"]
    - [0.00001, "0.00001"]
    - [2.0e-8, "0.00000002"]
    - [3.0e-9, "3e-09"]
    - [1.0e+21, "1000000000000000000000"]
    - [0.25, unseen]
  length:
    - ["42.3", 42]
    - ["42.300000000000004", 43]
    - ["42.299999999999997", 42]
    - ["4.2300000000000004E1", 43]
    - ["423000000000000040e-16", 43]
    - ["0.30000000000000004", 0.2]
    - ["0.3000000000000001", 1]
    - ["9007199254740993", 43] # Halfway between two floats, so it is the even one.
    - ["9007199254740994", 1.0e+20]
    - ["1e23", 1.0e+20]
    - ["1.0000000000000001e23", 1.0e+30]
    - ["0000000000000000000000042.30", 42]
    - [" +.5\u00a0", 1]
    - ["7.", 1]
    - ["-1E-3", -0.05]
    - ["-0", -0.05]
    - ["1e-999", -0.05]
    - ["1.7976931348623157e308", 1.0e+30]
    - ["", unknown]
    - ["NaN", unknown]
    - [" n/a", unknown]
    - ["1e999", not_a_number]
    - ["inf", not_a_number]
    - ["-Infinity", not_a_number]
    - ["0x10", not_a_number]
    - ["1_0", not_a_number]
    - ["1 0", not_a_number]
    - ["1e", not_a_number]
    - ["1e+", not_a_number]
    - ["e5", not_a_number]
    - [".", not_a_number]
    - ["-", not_a_number]
    - ["1.2.3", not_a_number]
    - ["１", not_a_number]
    - ["true", not_a_number]
    - [0, -0.05]
    - [42, 42]
    - [-1.0e+308, -1]
    - [null, unknown]
    - [.nan, unknown]
    - [.inf, not_a_number]
    - [-.inf, not_a_number]
    - [true, not_a_number]
  dose:
    - ["0", 1]
    - ["30", 3]
    - ["30.000000000000004", out_of_range]
    - ["-1e-300", out_of_range]
    - ["-999", unknown]
    - ["-9.99e2", unknown]
    - ["None", unknown]
    - ["NA", not_a_number]
    - [30, 3]
    - [30.000000000000004, out_of_range]
    - [-999, unknown]
    - [-999.0, unknown]
    - [.nan, unknown]
    - [.inf, not_a_number]
