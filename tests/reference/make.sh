#!/usr/bin/env bash
# Remakes the tables here, and what scikit-learn and R's e1071 say of them with Laplace smoothing of 1.
# It needs python3 with scikit-learn and pandas, and R with e1071.
set -euo pipefail
cd "$(dirname "$0")"

python3 - <<'PYTHON'
import numpy as np
import pandas as pd
from sklearn.naive_bayes import CategoricalNB

random = np.random.default_rng(1)
outcome = random.choice(3, 120, p=[0.7, 0.2, 0.1])
codes = pd.DataFrame({f"x{size}": (outcome + random.binomial(size, 0.3, 120)) % size for size in (2, 3, 4, 5)})
table = codes.map(lambda code: "abcde"[code]).assign(outcome=[["common", "rare", "rarest"][k] for k in outcome])
table.to_csv("complete.csv", index=False)
posteriors = CategoricalNB(alpha=1).fit(codes, outcome).predict_proba(codes)
pd.DataFrame(posteriors, columns=["common", "rare", "rarest"]).to_csv("sklearn.csv", index=False)

# R also takes unknowns, and numbers on normal curves.
table.insert(0, "number", random.normal(outcome, 1 + outcome).round(2))
table.mask((random.random(table.shape) < 0.1) & (table.columns != "outcome")).to_csv("gaps.csv", index=False)
PYTHON

Rscript - <<'R'
for (name in c("complete", "gaps")) {
  cases <- read.csv(paste0(name, ".csv"), na.strings = "", stringsAsFactors = TRUE)
  model <- e1071::naiveBayes(outcome ~ ., cases, laplace = 1)
  write.csv(predict(model, cases, type = "raw"), paste0("e1071-", name, ".csv"), row.names = FALSE)
}
R

# review.csv is made up. This needs R's pROC and rms.
Rscript review.R > r-review.csv
