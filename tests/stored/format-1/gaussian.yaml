# Fitted by bayesc. You may edit this file: bayesc then replaces it only with --force.
# bayesc-hash:cc7b01ded341ea1f
format: 1
name: gaussian
outcome: species
outcomes: [Adelie, Chinstrap, Gentoo]
totals: [152, 68, 124]
smoothing: balanced
predictors:
  island:
    counts:
      Biscoe: [44, 0, 124]
      Dream: [56, 68, 0]
      Torgersen: [52, 0, 0]
  bill_length_mm:
    seen: [32, 60]
    gaussian:
      cases: [151, 68, 123]
      mean: [38.79139072847682, 48.83382352941177, 47.50487804878049]
      sd: [2.663404848368619, 3.339255895935887, 3.081857372114287]
  bill_depth_mm:
    seen: [13, 22]
    gaussian:
      cases: [151, 68, 123]
      mean: [18.34635761589404, 18.42058823529412, 14.982113821138212]
      sd: [1.2166497625001254, 1.1353951016604094, 0.9812197595068877]
  flipper_length_mm:
    seen: [170, 240]
    gaussian:
      cases: [151, 68, 123]
      mean: [189.95364238410596, 195.8235294117647, 217.1869918699187]
      sd: [6.539457417191298, 7.131894258578147, 6.484975818673947]
  body_mass_g:
    seen: [2700, 6300]
    gaussian:
      cases: [151, 68, 123]
      mean: [3700.662251655629, 3733.0882352941176, 5076.016260162602]
      sd: [458.56612591013476, 384.3350813871914, 504.11623665709163]
  sex:
    counts:
      female: [73, 34, 58]
      male: [73, 34, 61]
  year:
    counts:
      "2007": [50, 26, 34]
      "2008": [50, 18, 46]
      "2009": [52, 24, 44]
