/* The C target's typed calls, with several models in one file. It is compiled as C and as C++. */
#include <assert.h>

#include "decisions.h"
#include "ethnicity.h"

static bool is_close(double a, double b)
{
    return fabs(a - b) < 1e-12;
}

static void priors_and_working(void)
{
    const double given[] = {2, 2, 0}, negative[] = {-1, 2, 2};
    const ethnicity_input input = {ethnicity_Hair_DARK, ethnicity_Eye_BLUE};
    double working[ETHNICITY_N_STEPS][ETHNICITY_N_OUTCOMES];
    ethnicity_options options = {given, false, working};
    ethnicity_result result;
    ethnicity_outcome outcome = ETHNICITY_OUTCOME_ITALIAN;
    assert(ethnicity_classify(&input, &options, &result) == ETHNICITY_OK);
    assert(is_close(result.probabilities[0], 10.0 / 19) && result.probabilities[2] == 0);
    assert(is_close(exp(working[0][1]), 0.3) && is_close(exp(working[1][1]), 0.6));
    assert(ethnicity_likeliest(&input, &outcome) == ETHNICITY_OK && outcome == ETHNICITY_OUTCOME_FRENCH);
    options.priors = negative;
    assert(ethnicity_classify(&input, &options, &result) == ETHNICITY_BAD_PRIORS);
}

static void unknowns_and_ranges(void)
{
    decisions_input input;
    decisions_result result;
    memset(&input, 0, sizeof input);
    assert(decisions_classify(&input, NULL, &result) == DECISIONS_OK);
    assert(is_close(result.probabilities[0], 0.318) && result.is_unknown[1] && strcmp(result.action, "Watch") == 0);
    input.lactate = decisions_known(0);
    assert(decisions_classify(&input, NULL, &result) == DECISIONS_OK && !result.is_unknown[1] && !result.action);
    input.lactate = decisions_known(31);
    assert(decisions_classify(&input, NULL, &result) == DECISIONS_OUT_OF_RANGE && strcmp(result.at_fault, "lactate") == 0);
}

int main(void)
{
    priors_and_working();
    unknowns_and_ranges();
    return 0;
}
