# INVENTED DATA. Every figure here was made up to show what the page can do. Never use it for patients.
name: triage
about:
  title: Sepsis triage (invented data)
  description: A demonstration. Every figure is made up, so never use it for patients.
  use_for: Adults who arrive with a suspected infection
  not_for: Children, pregnancy, or anyone who already needs resuscitation
  version: "1.0"
  owner: The bayesc examples
  review_by: 2035-12-31
  sources: [Invented counts for 2400 imaginary visits]
  stages: [Triage, Examination, Tests]
  outcome_labels: { sepsis: Sepsis, other: No sepsis }

outcomes: [sepsis, other]
totals: [240, 2160]
smoothing: balanced
priors: Emergency department
prior_settings:
  Emergency department: { sepsis: 4, other: 96 }
  Community clinic: { sepsis: 1, other: 99 }
  Hospital ward: { sepsis: 10, other: 90 }

actions:
  - { outcome: sepsis, at_least: 0.4, action: Start the sepsis pathway now }
  - { outcome: sepsis, at_least: 0.1, action: Call the doctor }
  - { action: Routine care. Reassess in one hour }

predictors:
  temperature:
    stage: Triage
    question: Temperature
    unit: °C
    range: [25, 45]
    seen: [34, 41]
    cuts: [36, 38, 39]
    counts: { up to 36: [34, 86], over 36 up to 38: [70, 1339], over 38 up to 39: [82, 562], over 39: [54, 173] }
  breathing:
    stage: Triage
    question: Breathing rate
    help: Count for a full minute.
    unit: per minute
    range: [0, 80]
    seen: [8, 44]
    cuts: [20, 24]
    counts: { up to 20: [67, 1620], over 20 up to 24: [82, 410], over 24: [91, 130] }
  alertness:
    stage: Triage
    question: Alertness
    labels: { alert: Alert, confused: Newly confused, unresponsive: Unresponsive }
    counts: { alert: [158, 2006], confused: [76, 151], unresponsive: [6, 3] }
  pressure:
    stage: Examination
    question: Systolic blood pressure
    unit: mmHg
    range: [30, 300]
    seen: [60, 220]
    cuts: [90, 110]
    counts: { up to 90: [53, 65], over 90 up to 110: [79, 389], over 110: [108, 1706] }
  skin:
    stage: Examination
    question: Skin
    labels: { normal: Normal, mottled: Mottled or ashen }
    counts: { normal: [187, 2074], mottled: [53, 86] }
  source:
    stage: Examination
    question: Likely source of infection
    counts:
      Abdomen: [38, 216]
      Bone or joint: [5, 43]
      Chest: [89, 626]
      Ear or throat: [3, 389]
      Line or device: [14, 32]
      Skin: [24, 346]
      Urine: [53, 400]
      None found: [14, 108]
  lactate:
    stage: Tests
    question: Lactate
    unit: mmol/L
    range: [0, 30]
    seen: [0.4, 12]
    cuts: [2, 4]
    counts: { up to 2: [72, 820], over 2 up to 4: [84, 160], over 4: [44, 20] }
  marker:
    stage: Tests
    question: Rapid marker test
    source: Invented, in the form that a paper would give
    detects: sepsis
    sensitivity: 0.77
    specificity: 0.79
    levels: [Positive, Negative]

examples:
  - input: { temperature: 37, breathing: 16, alertness: alert }
    action: Routine care. Reassess in one hour
  - input: { temperature: 38.6, breathing: 26, alertness: alert }
    action: Call the doctor
  - input: { breathing: 28, alertness: confused, lactate: 4.5 }
    outcome: sepsis
    action: Start the sepsis pathway now
