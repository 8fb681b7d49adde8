#include <stdio.h>
#include <time.h>

#include "model.h"
#include "peer.h"

#define CASES 2000

static model_input inputs[CASES];
static float features[CASES][MODEL_N_PREDICTORS];

__attribute__((noinline)) static int ours(int index)
{
    model_outcome outcome = MODEL_OUTCOME_CLASS0;
    model_likeliest(&inputs[index], &outcome);
    return (int)outcome;
}

__attribute__((noinline)) static int theirs(int index)
{
    return peer_predict(features[index], MODEL_N_PREDICTORS);
}

static void race(void)
{
    int (*sides[])(int) = {ours, theirs}, firsts[2];
    double best[] = {HUGE_VAL, HUGE_VAL};
    for (int round = 0; round < 2000; round++) {
        const int side = round % 2;
        struct timespec start, end;
        firsts[side] = 0;
        clock_gettime(CLOCK_MONOTONIC, &start);
        for (int index = 0; index < CASES; index++) firsts[side] += sides[side](index) == 0;
        clock_gettime(CLOCK_MONOTONIC, &end);
        best[side] = fmin(best[side], ((end.tv_sec - start.tv_sec) * 1e9 + (end.tv_nsec - start.tv_nsec)) / CASES);
    }
    for (int side = 0; side < 2; side++) printf("%s\t%f\t%.9f\n", side ? "peer" : "", best[side], (double)firsts[side] / CASES);
}

int main(int count, char **arguments)
{
    FILE *file = fopen(arguments[count - 1], "r");
    fscanf(file, "%*s");
    for (int index = 0; index < CASES; index++) {
        model_number numbers[MODEL_N_PREDICTORS];
        for (int column = 0; column < MODEL_N_PREDICTORS; column++) {
            double value;
            fscanf(file, "%lf,", &value);
            numbers[column] = model_known(value);
            features[index][column] = (float)value;
        }
        memcpy(&inputs[index], numbers, sizeof numbers);
    }
    race();
    return 0;
}
