# Fitted by bayesc. You may edit this file: bayesc then replaces it only with --force.
# bayesc-hash:11503e9613f70ed8
format: 1
name: auto
outcome: species
outcomes: [Adelie, Chinstrap, Gentoo]
totals: [152, 68, 124]
kind: auto
smoothing: balanced
predictors:
  island:
    counts:
      Biscoe: [44, 0, 124]
      Dream: [56, 68, 0]
      Torgersen: [52, 0, 0]
  bill_length_mm:
    cuts: [36.2, 37.7, 39.1, 40.6, 42.1, 42.3, 44, 45.6, 46, 46.6, 48.4, 49.8, 51]
    seen: [32, 60]
    counts:
      up to 36.2: [29, 0, 0]
      over 36.2 up to 37.7: [26, 0, 0]
      over 37.7 up to 39.1: [28, 0, 0]
      over 39.1 up to 40.6: [29, 0, 0]
      over 40.6 up to 42.1: [24, 1, 3]
      over 42.1 up to 42.3: [3, 0, 0]
      over 42.3 up to 44: [7, 5, 13]
      over 44 up to 45.6: [3, 5, 21]
      over 45.6 up to 46: [2, 4, 3]
      over 46 up to 46.6: [0, 6, 14]
      over 46.6 up to 48.4: [0, 7, 22]
      over 48.4 up to 49.8: [0, 9, 20]
      over 49.8 up to 51: [0, 14, 15]
      over 51: [0, 17, 12]
  bill_depth_mm:
    cuts: [14.1, 14.6, 15.4, 16.1, 16.3, 16.9, 17.2, 17.3, 17.8, 18.2, 18.6, 19, 19.7]
    seen: [13, 22]
    counts:
      up to 14.1: [0, 0, 26]
      over 14.1 up to 14.6: [0, 0, 28]
      over 14.6 up to 15.4: [0, 0, 29]
      over 15.4 up to 16.1: [5, 0, 25]
      over 16.1 up to 16.3: [1, 0, 6]
      over 16.3 up to 16.9: [9, 8, 3]
      over 16.9 up to 17.2: [19, 3, 4]
      over 17.2 up to 17.3: [2, 5, 2]
      over 17.3 up to 17.8: [16, 6, 0]
      over 17.8 up to 18.2: [19, 10, 0]
      over 18.2 up to 18.6: [24, 5, 0]
      over 18.6 up to 19: [20, 11, 0]
      over 19 up to 19.7: [17, 10, 0]
      over 19.7: [19, 10, 0]
  flipper_length_mm:
    cuts: [184, 187, 190, 192, 194, 196, 200, 206, 208, 212, 216, 221]
    seen: [170, 240]
    counts:
      up to 184: [29, 3, 0]
      over 184 up to 187: [25, 7, 0]
      over 187 up to 190: [30, 5, 0]
      over 190 up to 192: [15, 5, 0]
      over 192 up to 194: [13, 7, 0]
      over 194 up to 196: [17, 10, 0]
      over 196 up to 200: [15, 13, 0]
      over 200 up to 206: [5, 13, 1]
      over 206 up to 208: [1, 1, 8]
      over 208 up to 212: [1, 4, 23]
      over 212 up to 216: [0, 0, 32]
      over 216 up to 221: [0, 0, 29]
      over 221: [0, 0, 30]
  body_mass_g:
    cuts: [3230, 3410, 3560, 3710, 3890, 4030, 4090, 4290, 4330, 4530, 4760, 4830, 5080, 5530]
    seen: [2700, 6300]
    counts:
      up to 3230: [25, 3, 0]
      over 3230 up to 3410: [18, 12, 0]
      over 3410 up to 3560: [24, 7, 0]
      over 3560 up to 3710: [14, 14, 0]
      over 3710 up to 3890: [17, 10, 0]
      over 3890 up to 4030: [18, 7, 1]
      over 4030 up to 4090: [3, 4, 0]
      over 4090 up to 4290: [13, 4, 5]
      over 4290 up to 4330: [4, 2, 2]
      over 4330 up to 4530: [8, 3, 9]
      over 4530 up to 4760: [6, 1, 23]
      over 4760 up to 4830: [1, 1, 2]
      over 4830 up to 5080: [0, 0, 23]
      over 5080 up to 5530: [0, 0, 30]
      over 5530: [0, 0, 28]
  sex:
    counts:
      female: [73, 34, 58]
      male: [73, 34, 61]
  year:
    counts:
      "2007": [50, 26, 34]
      "2008": [50, 18, 46]
      "2009": [52, 24, 44]
learnt:
  counts_hash: "9834ab47afb9b69d"
  terms:
    - { predictors: [island], weight: 0.926 }
    - predictors: [bill_length_mm]
      weight: 0.399
      cuts:
        bill_length_mm: [42.3, 46]
    - predictors: [bill_length_mm]
      weight: 0.464
      gaussian:
        mean: [38.7914, 48.8338, 47.5049]
        sd: [2.9468, 2.9468, 2.9468]
    - predictors: [bill_depth_mm]
      weight: 0.437
      cuts:
        bill_depth_mm: [15.4, 16.3, 17.3]
    - predictors: [bill_depth_mm]
      weight: 0.365
      gaussian:
        mean: [18.3464, 18.4206, 14.9821]
        sd: [1.1159, 1.1159, 1.1159]
    - predictors: [flipper_length_mm]
      weight: 0.142
      cuts:
        flipper_length_mm: [192, 206]
    - predictors: [flipper_length_mm]
      weight: 0.416
      gaussian:
        mean: [189.9536, 195.8235, 217.187]
        sd: [6.6123, 6.6123, 6.6123]
    - predictors: [body_mass_g]
      weight: 0.345
      cuts:
        body_mass_g: [4090, 4330, 4830]
    - predictors: [body_mass_g]
      weight: 0.421
      gaussian:
        mean: [3700.66, 3733.09, 5076.02]
        sd: [460.24, 460.24, 460.24]
    - { predictors: [sex], weight: 0.477 }
    - { predictors: [year], weight: 0.425 }
    - predictors: [bill_length_mm, sex]
      weight: 0.861
      cuts:
        bill_length_mm: [37.7, 40.6, 44, 46.6, 49.8]
      counts:
        - [43, 0, 0]
        - [10, 0, 0]
        - [27, 0, 0]
        - [28, 0, 0]
        - [3, 6, 16]
        - [30, 0, 0]
        - [0, 15, 26]
        - [5, 0, 9]
        - [0, 8, 15]
        - [0, 8, 26]
        - [0, 5, 1]
        - [0, 26, 26]
