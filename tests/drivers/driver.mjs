import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";

const file = resolve(process.argv[2]);
const model = file.endsWith(".function.js") ? createRequire(import.meta.url)(file) : await import(file);
const classify = typeof model === "function" ? model : model.classify;
const { OUTCOMES, PREDICTORS, ClassifyError, explain } = model;

const inOrder = (figures) => OUTCOMES.map((outcome) => figures[outcome]);
const positions = (names) => names.map((name) => PREDICTORS.findIndex((predictor) => predictor.name === name)).join(" ");

function assertAddsUp(result, priors, steps) {
  const logs = OUTCOMES.map((outcome, index) => steps.reduce((sum, step) => sum + step.logLikelihoods[outcome], Math.log(priors[index])));
  const weights = logs.map((log) => Math.exp(log - Math.max(...logs)));
  const sum = weights.reduce((a, b) => a + b);
  inOrder(result.probabilities).forEach((probability, index) => assert.ok(Math.abs(probability - weights[index] / sum) < 1e-3));
}

function verdict(input) {
  try {
    const result = classify(input);
    const { priors, steps, ...explained } = explain(input);
    assert.deepEqual(explained, result);
    assertAddsUp(result, inOrder(priors), steps);
    const others = Object.fromEntries(OUTCOMES.map((outcome, index) => [outcome, index + 1]));
    assertAddsUp(classify(input, { priors: others }), inOrder(others), steps);
    const probabilities = inOrder(result.probabilities).join(" ");
    const working = steps.flatMap((step) => [step.predictors.join(" with "), inOrder(step.logLikelihoods).join(" ")]);
    const lists = [positions(result.unknown), positions(result.unseen)];
    return [OUTCOMES.indexOf(result.outcome), probabilities, ...lists, result.action ?? "", ...working].join("\x1f");
  } catch (error) {
    if (error instanceof ClassifyError) return error.code;
    throw error;
  }
}

function valueOf(field) {
  if (!field.startsWith("\x1d")) return field;
  return ["true", "false", "null"].includes(field.slice(1)) ? JSON.parse(field.slice(1)) : Number(field.slice(1));
}

for (const record of readFileSync("cases.txt", "utf8").split("\x1e").slice(0, -1)) {
  const fields = record.split("\x1f").slice(0, -1);
  const pairs = fields.flatMap((name, index) => (index % 2 ? [] : [[name, valueOf(fields[index + 1])]]));
  process.stdout.write(`${verdict(Object.freeze(Object.fromEntries(pairs)))}\x1e`);
}
