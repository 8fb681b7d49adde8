# The figures of a clinical review of review.csv, each after its place in the JSON form of `bayesc evaluate`.
suppressMessages({
  library(pROC)
  library(rms)
})
cases <- read.csv("review.csv")
ill <- cases$class == "ill"
risk <- 3 * dnorm(cases$x, 1.5) / (3 * dnorm(cases$x, 1.5) + 7 * dnorm(cases$x))
say <- function(place, ...) cat(place, format(c(...), digits = 10, trim = TRUE), sep = ",", fill = 1000)
area <- function(rows) as.numeric(ci.auc(ill[rows], risk[rows], method = "delong", quiet = TRUE))[c(2, 1, 3)]
wald <- function(formula, term) {
  fit <- glm(formula, binomial, control = glm.control(epsilon = 1e-14))
  c(coef(fit)[term], confint.default(fit)[term, ])
}
wilson <- function(hits) c(mean(hits), prop.test(sum(hits), length(hits), correct = FALSE)$conf.int)

checked <- val.prob(risk, ill, pl = FALSE)
say("/models/0/brier", checked["Brier"])
say("/models/0/calibration_line/slope/value", checked["Slope"])
say("/models/0/calibration_line/intercept/value", checked["Intercept"])
say("/models/0/calibration_line/slope", wald(ill ~ qlogis(risk), 2))
say("/models/0/calibration_line/in_the_large", wald(ill ~ offset(qlogis(risk)), 1))
say("/models/0/intervals/auc", area(TRUE))
say("/subgroups/1/intervals/auc", area(cases$site == "south"))

flagged <- risk >= 0.25
say("/models/0/thresholds/ACTION/sensitivity", wilson(flagged[ill]))
say("/models/0/thresholds/ACTION/specificity", wilson(!flagged[!ill]))
say("/models/0/thresholds/ACTION/positive_predictive_value", wilson(ill[flagged]))
say("/models/0/thresholds/ACTION/negative_predictive_value", wilson(!ill[!flagged]))
say("/models/0/decision_curve/24/model", mean(flagged & ill) - mean(flagged & !ill) * 0.25 / 0.75)
say("/models/0/decision_curve/24/act_on_all", mean(ill) - mean(!ill) * 0.25 / 0.75)
say("/description/0/mean", mean(cases$x))
say("/description/0/sd", sd(cases$x))
