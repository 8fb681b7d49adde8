# Fitted by bayesc. You may edit this file: bayesc then replaces it only with --force.
# bayesc-hash:3737bb9b5330adaa
format: 1
name: basic
outcome: species
outcomes: [Adelie, Chinstrap, Gentoo]
totals: [152, 68, 124]
kind: basic
smoothing: balanced
predictors:
  island:
    counts:
      Biscoe: [44, 0, 124]
      Dream: [56, 68, 0]
      Torgersen: [52, 0, 0]
  bill_length_mm:
    cuts: [42.3, 46]
    seen: [32, 60]
    counts:
      up to 42.3: [139, 1, 3]
      over 42.3 up to 46: [12, 14, 37]
      over 46: [0, 53, 83]
  bill_depth_mm:
    cuts: [15.4, 16.3, 17.3]
    seen: [13, 22]
    counts:
      up to 15.4: [0, 0, 83]
      over 15.4 up to 16.3: [6, 0, 31]
      over 16.3 up to 17.3: [30, 16, 9]
      over 17.3: [115, 52, 0]
  flipper_length_mm:
    cuts: [192, 206]
    seen: [170, 240]
    counts:
      up to 192: [99, 20, 0]
      over 192 up to 206: [50, 43, 1]
      over 206: [2, 5, 122]
  body_mass_g:
    cuts: [4090, 4330, 4830]
    seen: [2700, 6300]
    counts:
      up to 4090: [119, 57, 1]
      over 4090 up to 4330: [17, 6, 7]
      over 4330 up to 4830: [15, 5, 34]
      over 4830: [0, 0, 81]
  sex:
    counts:
      female: [73, 34, 58]
      male: [73, 34, 61]
  year:
    counts:
      "2007": [50, 26, 34]
      "2008": [50, 18, 46]
      "2009": [52, 24, 44]
joins:
  - predictors: [island, bill_length_mm, bill_depth_mm, flipper_length_mm, body_mass_g, sex, year]
    patterns:
      - { levels: [Biscoe, up to 42.3, up to 15.4, over 206, over 4090 up to 4330, female, "2007"], counts: [0, 0, 1] }
      - { levels: [Biscoe, up to 42.3, up to 15.4, over 206, over 4330 up to 4830, female, "2007"], counts: [0, 0, 1] }
      - { levels: [Biscoe, up to 42.3, up to 15.4, over 206, over 4330 up to 4830, female, "2009"], counts: [0, 0, 1] }
      - { levels: [Biscoe, up to 42.3, over 15.4 up to 16.3, up to 192, up to 4090, female, "2009"], counts: [1, 0, 0] }
      - { levels: [Biscoe, up to 42.3, over 15.4 up to 16.3, over 192 up to 206, up to 4090, female, "2008"], counts: [1, 0, 0] }
      - { levels: [Biscoe, up to 42.3, over 16.3 up to 17.3, up to 192, up to 4090, female, "2008"], counts: [4, 0, 0] }
      - { levels: [Biscoe, up to 42.3, over 16.3 up to 17.3, up to 192, up to 4090, female, "2009"], counts: [1, 0, 0] }
      - { levels: [Biscoe, up to 42.3, over 16.3 up to 17.3, up to 192, up to 4090, male, "2007"], counts: [1, 0, 0] }
      - { levels: [Biscoe, up to 42.3, over 16.3 up to 17.3, over 192 up to 206, up to 4090, female, "2009"], counts: [2, 0, 0] }
      - { levels: [Biscoe, up to 42.3, over 17.3, up to 192, up to 4090, female, "2007"], counts: [5, 0, 0] }
      - { levels: [Biscoe, up to 42.3, over 17.3, up to 192, up to 4090, female, "2008"], counts: [4, 0, 0] }
      - { levels: [Biscoe, up to 42.3, over 17.3, up to 192, up to 4090, female, "2009"], counts: [2, 0, 0] }
      - { levels: [Biscoe, up to 42.3, over 17.3, up to 192, up to 4090, male, "2007"], counts: [4, 0, 0] }
      - { levels: [Biscoe, up to 42.3, over 17.3, up to 192, up to 4090, male, "2008"], counts: [3, 0, 0] }
      - { levels: [Biscoe, up to 42.3, over 17.3, up to 192, up to 4090, male, "2009"], counts: [2, 0, 0] }
      - { levels: [Biscoe, up to 42.3, over 17.3, up to 192, over 4090 up to 4330, male, "2008"], counts: [2, 0, 0] }
      - { levels: [Biscoe, up to 42.3, over 17.3, up to 192, over 4090 up to 4330, male, "2009"], counts: [1, 0, 0] }
      - { levels: [Biscoe, up to 42.3, over 17.3, over 192 up to 206, up to 4090, female, "2009"], counts: [2, 0, 0] }
      - { levels: [Biscoe, up to 42.3, over 17.3, over 192 up to 206, up to 4090, male, "2008"], counts: [3, 0, 0] }
      - { levels: [Biscoe, up to 42.3, over 17.3, over 192 up to 206, over 4090 up to 4330, male, "2009"], counts: [1, 0, 0] }
      - { levels: [Biscoe, up to 42.3, over 17.3, over 192 up to 206, over 4330 up to 4830, male, "2008"], counts: [1, 0, 0] }
      - { levels: [Biscoe, up to 42.3, over 17.3, over 192 up to 206, over 4330 up to 4830, male, "2009"], counts: [1, 0, 0] }
      - { levels: [Biscoe, over 42.3 up to 46, up to 15.4, over 206, up to 4090, female, "2008"], counts: [0, 0, 1] }
      - { levels: [Biscoe, over 42.3 up to 46, up to 15.4, over 206, over 4090 up to 4330, female, "2007"], counts: [0, 0, 1] }
      - { levels: [Biscoe, over 42.3 up to 46, up to 15.4, over 206, over 4090 up to 4330, female, "2008"], counts: [0, 0, 4] }
      - { levels: [Biscoe, over 42.3 up to 46, up to 15.4, over 206, over 4330 up to 4830, female, "2007"], counts: [0, 0, 4] }
      - { levels: [Biscoe, over 42.3 up to 46, up to 15.4, over 206, over 4330 up to 4830, female, "2008"], counts: [0, 0, 7] }
      - { levels: [Biscoe, over 42.3 up to 46, up to 15.4, over 206, over 4330 up to 4830, female, "2009"], counts: [0, 0, 5] }
      - { levels: [Biscoe, over 42.3 up to 46, up to 15.4, over 206, over 4830, female, "2007"], counts: [0, 0, 3] }
      - { levels: [Biscoe, over 42.3 up to 46, up to 15.4, over 206, over 4830, female, "2008"], counts: [0, 0, 3] }
      - { levels: [Biscoe, over 42.3 up to 46, up to 15.4, over 206, over 4830, female, "2009"], counts: [0, 0, 2] }
      - { levels: [Biscoe, over 42.3 up to 46, up to 15.4, over 206, over 4830, male, "2008"], counts: [0, 0, 2] }
      - { levels: [Biscoe, over 42.3 up to 46, over 15.4 up to 16.3, over 206, over 4830, male, "2008"], counts: [0, 0, 1] }
      - { levels: [Biscoe, over 42.3 up to 46, over 16.3 up to 17.3, over 206, over 4830, male, "2008"], counts: [0, 0, 2] }
      - { levels: [Biscoe, over 42.3 up to 46, over 17.3, up to 192, over 4330 up to 4830, male, "2009"], counts: [1, 0, 0] }
      - { levels: [Biscoe, over 42.3 up to 46, over 17.3, over 192 up to 206, up to 4090, male, "2009"], counts: [1, 0, 0] }
      - { levels: [Biscoe, over 42.3 up to 46, over 17.3, over 192 up to 206, over 4330 up to 4830, male, "2009"], counts: [1, 0, 0] }
      - { levels: [Biscoe, over 46, up to 15.4, over 192 up to 206, over 4330 up to 4830, female, "2009"], counts: [0, 0, 1] }
      - { levels: [Biscoe, over 46, up to 15.4, over 206, over 4330 up to 4830, female, "2007"], counts: [0, 0, 6] }
      - { levels: [Biscoe, over 46, up to 15.4, over 206, over 4330 up to 4830, female, "2008"], counts: [0, 0, 3] }
      - { levels: [Biscoe, over 46, up to 15.4, over 206, over 4330 up to 4830, female, "2009"], counts: [0, 0, 3] }
      - { levels: [Biscoe, over 46, up to 15.4, over 206, over 4330 up to 4830, male, "2008"], counts: [0, 0, 1] }
      - { levels: [Biscoe, over 46, up to 15.4, over 206, over 4830, female, "2008"], counts: [0, 0, 4] }
      - { levels: [Biscoe, over 46, up to 15.4, over 206, over 4830, female, "2009"], counts: [0, 0, 7] }
      - { levels: [Biscoe, over 46, up to 15.4, over 206, over 4830, male, "2007"], counts: [0, 0, 12] }
      - { levels: [Biscoe, over 46, up to 15.4, over 206, over 4830, male, "2008"], counts: [0, 0, 5] }
      - { levels: [Biscoe, over 46, up to 15.4, over 206, over 4830, male, "2009"], counts: [0, 0, 3] }
      - { levels: [Biscoe, over 46, over 15.4 up to 16.3, over 206, over 4830, female, "2009"], counts: [0, 0, 1] }
      - { levels: [Biscoe, over 46, over 15.4 up to 16.3, over 206, over 4830, male, "2007"], counts: [0, 0, 4] }
      - { levels: [Biscoe, over 46, over 15.4 up to 16.3, over 206, over 4830, male, "2008"], counts: [0, 0, 11] }
      - { levels: [Biscoe, over 46, over 15.4 up to 16.3, over 206, over 4830, male, "2009"], counts: [0, 0, 13] }
      - { levels: [Biscoe, over 46, over 16.3 up to 17.3, over 206, over 4830, male, "2007"], counts: [0, 0, 1] }
      - { levels: [Biscoe, over 46, over 16.3 up to 17.3, over 206, over 4830, male, "2008"], counts: [0, 0, 1] }
      - { levels: [Biscoe, over 46, over 16.3 up to 17.3, over 206, over 4830, male, "2009"], counts: [0, 0, 5] }
      - { levels: [Dream, up to 42.3, over 15.4 up to 16.3, up to 192, up to 4090, female, "2008"], counts: [1, 0, 0] }
      - { levels: [Dream, up to 42.3, over 15.4 up to 16.3, up to 192, up to 4090, female, "2009"], counts: [1, 0, 0] }
      - { levels: [Dream, up to 42.3, over 16.3 up to 17.3, up to 192, up to 4090, female, "2007"], counts: [2, 0, 0] }
      - { levels: [Dream, up to 42.3, over 16.3 up to 17.3, up to 192, up to 4090, female, "2008"], counts: [2, 1, 0] }
      - { levels: [Dream, up to 42.3, over 16.3 up to 17.3, up to 192, up to 4090, female, "2009"], counts: [3, 0, 0] }
      - { levels: [Dream, up to 42.3, over 16.3 up to 17.3, up to 192, up to 4090, male, "2009"], counts: [2, 0, 0] }
      - { levels: [Dream, up to 42.3, over 16.3 up to 17.3, over 192 up to 206, up to 4090, female, "2007"], counts: [1, 0, 0] }
      - { levels: [Dream, up to 42.3, over 16.3 up to 17.3, over 192 up to 206, up to 4090, female, "2009"], counts: [1, 0, 0] }
      - { levels: [Dream, up to 42.3, over 17.3, up to 192, up to 4090, female, "2007"], counts: [6, 0, 0] }
      - { levels: [Dream, up to 42.3, over 17.3, up to 192, up to 4090, female, "2008"], counts: [4, 0, 0] }
      - { levels: [Dream, up to 42.3, over 17.3, up to 192, up to 4090, female, "2009"], counts: [3, 0, 0] }
      - { levels: [Dream, up to 42.3, over 17.3, up to 192, up to 4090, male, "2007"], counts: [4, 0, 0] }
      - { levels: [Dream, up to 42.3, over 17.3, up to 192, up to 4090, male, "2008"], counts: [2, 0, 0] }
      - { levels: [Dream, up to 42.3, over 17.3, up to 192, up to 4090, male, "2009"], counts: [2, 0, 0] }
      - { levels: [Dream, up to 42.3, over 17.3, up to 192, over 4090 up to 4330, male, "2007"], counts: [1, 0, 0] }
      - { levels: [Dream, up to 42.3, over 17.3, up to 192, over 4090 up to 4330, male, "2009"], counts: [1, 0, 0] }
      - { levels: [Dream, up to 42.3, over 17.3, up to 192, over 4330 up to 4830, male, "2007"], counts: [2, 0, 0] }
      - { levels: [Dream, up to 42.3, over 17.3, up to 192, over 4330 up to 4830, male, "2008"], counts: [1, 0, 0] }
      - { levels: [Dream, up to 42.3, over 17.3, over 192 up to 206, up to 4090, female, "2008"], counts: [1, 0, 0] }
      - { levels: [Dream, up to 42.3, over 17.3, over 192 up to 206, up to 4090, female, "2009"], counts: [2, 0, 0] }
      - { levels: [Dream, up to 42.3, over 17.3, over 192 up to 206, up to 4090, male, "2007"], counts: [1, 0, 0] }
      - { levels: [Dream, up to 42.3, over 17.3, over 192 up to 206, up to 4090, male, "2008"], counts: [1, 0, 0] }
      - { levels: [Dream, up to 42.3, over 17.3, over 192 up to 206, up to 4090, male, "2009"], counts: [3, 0, 0] }
      - { levels: [Dream, up to 42.3, over 17.3, over 192 up to 206, over 4090 up to 4330, male, "2007"], counts: [1, 0, 0] }
      - { levels: [Dream, up to 42.3, over 17.3, over 192 up to 206, over 4090 up to 4330, male, "2008"], counts: [1, 0, 0] }
      - { levels: [Dream, up to 42.3, over 17.3, over 192 up to 206, over 4090 up to 4330, male, "2009"], counts: [1, 0, 0] }
      - { levels: [Dream, up to 42.3, over 17.3, over 192 up to 206, over 4330 up to 4830, male, "2008"], counts: [1, 0, 0] }
      - { levels: [Dream, up to 42.3, over 17.3, over 192 up to 206, over 4330 up to 4830, male, "2009"], counts: [1, 0, 0] }
      - { levels: [Dream, up to 42.3, over 17.3, over 206, over 4090 up to 4330, male, "2008"], counts: [1, 0, 0] }
      - { levels: [Dream, over 42.3 up to 46, over 16.3 up to 17.3, up to 192, up to 4090, female, "2007"], counts: [0, 3, 0] }
      - { levels: [Dream, over 42.3 up to 46, over 16.3 up to 17.3, up to 192, up to 4090, female, "2008"], counts: [0, 1, 0] }
      - { levels: [Dream, over 42.3 up to 46, over 16.3 up to 17.3, up to 192, up to 4090, female, "2009"], counts: [0, 2, 0] }
      - { levels: [Dream, over 42.3 up to 46, over 16.3 up to 17.3, over 192 up to 206, up to 4090, female, "2008"], counts: [0, 1, 0] }
      - { levels: [Dream, over 42.3 up to 46, over 16.3 up to 17.3, over 192 up to 206, up to 4090, female, "2009"], counts: [0, 2, 0] }
      - { levels: [Dream, over 42.3 up to 46, over 17.3, up to 192, up to 4090, female, "2007"], counts: [0, 1, 0] }
      - { levels: [Dream, over 42.3 up to 46, over 17.3, up to 192, over 4090 up to 4330, male, "2008"], counts: [1, 0, 0] }
      - { levels: [Dream, over 42.3 up to 46, over 17.3, over 192 up to 206, up to 4090, female, "2007"], counts: [0, 1, 0] }
      - { levels: [Dream, over 42.3 up to 46, over 17.3, over 192 up to 206, up to 4090, female, "2009"], counts: [0, 2, 0] }
      - { levels: [Dream, over 42.3 up to 46, over 17.3, over 192 up to 206, over 4090 up to 4330, female, "2007"], counts: [0, 1, 0] }
      - { levels: [Dream, over 42.3 up to 46, over 17.3, over 192 up to 206, over 4330 up to 4830, male, "2007"], counts: [1, 0, 0] }
      - { levels: [Dream, over 46, over 16.3 up to 17.3, up to 192, up to 4090, female, "2007"], counts: [0, 1, 0] }
      - { levels: [Dream, over 46, over 16.3 up to 17.3, up to 192, up to 4090, female, "2008"], counts: [0, 1, 0] }
      - { levels: [Dream, over 46, over 16.3 up to 17.3, up to 192, up to 4090, female, "2009"], counts: [0, 1, 0] }
      - { levels: [Dream, over 46, over 16.3 up to 17.3, over 192 up to 206, up to 4090, female, "2008"], counts: [0, 1, 0] }
      - { levels: [Dream, over 46, over 16.3 up to 17.3, over 192 up to 206, up to 4090, female, "2009"], counts: [0, 2, 0] }
      - { levels: [Dream, over 46, over 17.3, up to 192, up to 4090, female, "2007"], counts: [0, 4, 0] }
      - { levels: [Dream, over 46, over 17.3, up to 192, up to 4090, female, "2008"], counts: [0, 2, 0] }
      - { levels: [Dream, over 46, over 17.3, up to 192, up to 4090, female, "2009"], counts: [0, 1, 0] }
      - { levels: [Dream, over 46, over 17.3, up to 192, up to 4090, male, "2007"], counts: [0, 1, 0] }
      - { levels: [Dream, over 46, over 17.3, up to 192, up to 4090, male, "2009"], counts: [0, 1, 0] }
      - { levels: [Dream, over 46, over 17.3, over 192 up to 206, up to 4090, female, "2007"], counts: [0, 2, 0] }
      - { levels: [Dream, over 46, over 17.3, over 192 up to 206, up to 4090, female, "2008"], counts: [0, 2, 0] }
      - { levels: [Dream, over 46, over 17.3, over 192 up to 206, up to 4090, female, "2009"], counts: [0, 2, 0] }
      - { levels: [Dream, over 46, over 17.3, over 192 up to 206, up to 4090, male, "2007"], counts: [0, 10, 0] }
      - { levels: [Dream, over 46, over 17.3, over 192 up to 206, up to 4090, male, "2008"], counts: [0, 3, 0] }
      - { levels: [Dream, over 46, over 17.3, over 192 up to 206, up to 4090, male, "2009"], counts: [0, 7, 0] }
      - { levels: [Dream, over 46, over 17.3, over 192 up to 206, over 4090 up to 4330, male, "2007"], counts: [0, 1, 0] }
      - { levels: [Dream, over 46, over 17.3, over 192 up to 206, over 4090 up to 4330, male, "2008"], counts: [0, 2, 0] }
      - { levels: [Dream, over 46, over 17.3, over 192 up to 206, over 4330 up to 4830, male, "2007"], counts: [0, 1, 0] }
      - { levels: [Dream, over 46, over 17.3, over 192 up to 206, over 4330 up to 4830, male, "2008"], counts: [0, 2, 0] }
      - { levels: [Dream, over 46, over 17.3, over 192 up to 206, over 4330 up to 4830, male, "2009"], counts: [0, 1, 0] }
      - { levels: [Dream, over 46, over 17.3, over 206, up to 4090, male, "2008"], counts: [0, 1, 0] }
      - { levels: [Dream, over 46, over 17.3, over 206, up to 4090, male, "2009"], counts: [0, 1, 0] }
      - { levels: [Dream, over 46, over 17.3, over 206, over 4090 up to 4330, male, "2009"], counts: [0, 2, 0] }
      - { levels: [Dream, over 46, over 17.3, over 206, over 4330 up to 4830, male, "2008"], counts: [0, 1, 0] }
      - { levels: [Torgersen, up to 42.3, over 15.4 up to 16.3, up to 192, up to 4090, female, "2008"], counts: [1, 0, 0] }
      - { levels: [Torgersen, up to 42.3, over 15.4 up to 16.3, up to 192, up to 4090, female, "2009"], counts: [1, 0, 0] }
      - { levels: [Torgersen, up to 42.3, over 16.3 up to 17.3, up to 192, up to 4090, female, "2008"], counts: [3, 0, 0] }
      - { levels: [Torgersen, up to 42.3, over 16.3 up to 17.3, up to 192, up to 4090, female, "2009"], counts: [5, 0, 0] }
      - { levels: [Torgersen, up to 42.3, over 16.3 up to 17.3, over 192 up to 206, up to 4090, female, "2008"], counts: [1, 0, 0] }
      - { levels: [Torgersen, up to 42.3, over 17.3, up to 192, up to 4090, female, "2007"], counts: [5, 0, 0] }
      - { levels: [Torgersen, up to 42.3, over 17.3, up to 192, up to 4090, female, "2008"], counts: [3, 0, 0] }
      - { levels: [Torgersen, up to 42.3, over 17.3, up to 192, up to 4090, female, "2009"], counts: [2, 0, 0] }
      - { levels: [Torgersen, up to 42.3, over 17.3, up to 192, up to 4090, male, "2007"], counts: [3, 0, 0] }
      - { levels: [Torgersen, up to 42.3, over 17.3, up to 192, up to 4090, male, "2008"], counts: [2, 0, 0] }
      - { levels: [Torgersen, up to 42.3, over 17.3, up to 192, up to 4090, male, "2009"], counts: [1, 0, 0] }
      - { levels: [Torgersen, up to 42.3, over 17.3, over 192 up to 206, up to 4090, female, "2007"], counts: [3, 0, 0] }
      - { levels: [Torgersen, up to 42.3, over 17.3, over 192 up to 206, up to 4090, male, "2008"], counts: [1, 0, 0] }
      - { levels: [Torgersen, up to 42.3, over 17.3, over 192 up to 206, up to 4090, male, "2009"], counts: [4, 0, 0] }
      - { levels: [Torgersen, up to 42.3, over 17.3, over 192 up to 206, over 4090 up to 4330, male, "2008"], counts: [1, 0, 0] }
      - { levels: [Torgersen, up to 42.3, over 17.3, over 192 up to 206, over 4090 up to 4330, male, "2009"], counts: [1, 0, 0] }
      - { levels: [Torgersen, up to 42.3, over 17.3, over 192 up to 206, over 4330 up to 4830, male, "2007"], counts: [2, 0, 0] }
      - { levels: [Torgersen, up to 42.3, over 17.3, over 192 up to 206, over 4330 up to 4830, male, "2008"], counts: [1, 0, 0] }
      - { levels: [Torgersen, over 42.3 up to 46, over 17.3, over 192 up to 206, up to 4090, male, "2009"], counts: [1, 0, 0] }
      - { levels: [Torgersen, over 42.3 up to 46, over 17.3, over 192 up to 206, over 4090 up to 4330, male, "2007"], counts: [1, 0, 0] }
      - { levels: [Torgersen, over 42.3 up to 46, over 17.3, over 192 up to 206, over 4090 up to 4330, male, "2008"], counts: [2, 0, 0] }
      - { levels: [Torgersen, over 42.3 up to 46, over 17.3, over 192 up to 206, over 4330 up to 4830, male, "2007"], counts: [1, 0, 0] }
      - { levels: [Torgersen, over 42.3 up to 46, over 17.3, over 192 up to 206, over 4330 up to 4830, male, "2008"], counts: [1, 0, 0] }
      - { levels: [Torgersen, over 42.3 up to 46, over 17.3, over 206, up to 4090, male, "2009"], counts: [1, 0, 0] }
