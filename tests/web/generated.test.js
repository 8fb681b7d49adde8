// The JavaScript targets as their users call them.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import vm from "node:vm";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";
import * as vite from "vite";

import { bayesc, example, open, read, write } from "./page-support.js";

function build(source, ...options) {
  const folder = write("txt", "") + ".out";
  bayesc("build", example(source), "--name", "model", "-t", "js,js-function", "-o", folder, ...options);
  fs.writeFileSync(path.join(folder, "package.json"), '{ "type": "module" }');
  return (name) => path.join(folder, name);
}

const load = (...options) => import(pathToFileURL(build(...options)("model.js")));
const isClose = (actual, expected) => assert.ok(Math.abs(actual - expected) < 1e-12, `${actual} is not ${expected}`);

test("priors can be given for one call", async () => {
  const { classify, ClassifyError } = await load("ethnicity.yaml");
  const input = Object.freeze({ Hair: "Dark", Eye: "Blue" });
  isClose(classify(input, { priors: "equal" }).probabilities.French, 5 / 14);
  isClose(classify(input, { priors: { French: 2, German: 2, Italian: 0 } }).probabilities.French, 10 / 19);
  for (const priors of ["home", { French: 1 }, { French: -1, German: 2, Italian: 2 }, { French: 0, German: 0, Italian: 0 }]) {
    assert.throws(() => classify(input, { priors }), (error) => error instanceof ClassifyError && error.code === "bad_priors");
  }
  assert.deepEqual(classify({ Hair: "Dark", notes: "" }, { allowExtra: true }).unknown, ["Eye"]);
});

for (const options of [["--kind", "naive"], ["--numeric-model", "gaussian"], ["--kind", "auto"], ["--join", "sex,body_mass_g"]]) {
  test(`values count as their text does, and the working adds up: ${options.join(" ")}`, async () => {
    const { classify, explain, OUTCOMES, PREDICTORS } = await load("penguins.csv", "--outcome", "species", ...options);
    const edge = PREDICTORS[1].cuts?.[0] ?? 44;
    const input = Object.freeze({ island: "Dream", bill_length_mm: edge, bill_depth_mm: NaN, flipper_length_mm: 0, body_mass_g: 3800, sex: "male", year: 2008 });
    const asText = Object.fromEntries(Object.entries(input).map(([name, value]) => [name, ` ${value}`]));
    assert.deepEqual(classify(input), classify(asText));
    assert.throws(() => classify({ ...input, body_mass_g: Infinity }), { code: "not_a_number", input: "body_mass_g" });

    const { priors, steps, probabilities, unknown } = explain(input);
    const weights = OUTCOMES.map((name) => steps.reduce((weight, step) => weight * Math.exp(step.logLikelihoods[name]), priors[name]));
    OUTCOMES.forEach((name, index) => isClose(probabilities[name], weights[index] / weights.reduce((a, b) => a + b)));
    assert.deepEqual(unknown, ["bill_depth_mm"]);
  });
}

test("a promise or a misspelt option is no case", async () => {
  const { classify } = await load("ethnicity.yaml");
  for (const call of [[Promise.resolve({})], [new Map()], ["Dark"], [{}, "equal"], [{}, { prior: "equal" }]]) {
    assert.throws(() => classify(...call), TypeError);
  }
  assert.equal([{ Hair: "Light", Eye: "Blue" }].map(classify)[0].outcome, "German");
});

test("the plain function loads under any name", () => {
  for (const name of ["input", "options", "classify", "explain", "name", "length", "prototype", "read", "module"]) {
    const folder = write("txt", "") + ".out";
    bayesc("build", example("ethnicity.yaml"), "--name", name, "-t", "js-function", "-o", folder);
    const module = { exports: {} };
    vm.runInNewContext(read(path.join(folder, fs.readdirSync(folder)[0])), { module });
    assert.equal(module.exports({ Hair: "Light", Eye: "Blue" }).outcome, "German");
    assert.equal(module.exports.explain({ Hair: "Light" }).steps.length, 2);
  }
});

test("a number outside its range is refused", async () => {
  const { classify } = await load("triage.yaml");
  assert.throws(() => classify({ temperature: 45.1 }), { code: "out_of_range", input: "temperature" });
  assert.equal(classify({ temperature: 45, breathing: 0 }).unknown.length, 6);
});

test("classify bundles to under 1.5 kB, and an unused import to nothing", () => {
  const file = build("ethnicity.yaml");
  const bundle = (contents) => buildSync({ stdin: { contents, resolveDir: file(".") }, bundle: true, minify: true, format: "esm", write: false }).outputFiles[0].text;
  const size = gzipSync(bundle('export { classify } from "./model.js";'), { level: 9 }).length;
  assert.ok(size < 1500, `${size} bytes`);
  assert.equal(bundle('import { classify } from "./model.js";'), "");
});

test("the plain function adds one global name, and works in a script", async () => {
  const [code, context] = [read(build("ethnicity.yaml")("model.function.js")), vm.createContext({})];
  vm.runInContext(code, context);
  assert.deepEqual(Object.keys(context), ["model"]);
  const page = await open(write("html", `<!doctype html><script>${code}</script><script>document.title = model({ Hair: "Light", Eye: "Blue" }).outcome</script>`));
  assert.equal(await page.title(), "German");
});

test("a Vite app runs under a strict Content-Security-Policy", async () => {
  const file = build("ethnicity.yaml");
  const policy = "default-src 'none'; script-src 'self'; require-trusted-types-for 'script'";
  fs.writeFileSync(file("index.html"), `<!doctype html><meta http-equiv="Content-Security-Policy" content="${policy}"><script type="module" src="./app.js"></script>`);
  fs.writeFileSync(file("app.js"), 'import { classify } from "./model.js"; document.title = classify({ Hair: "Light", Eye: "Blue" }).outcome;');
  await vite.build({ root: file("."), logLevel: "error", configFile: false });
  const server = await vite.preview({ root: file("."), configFile: false, preview: { host: "127.0.0.1", port: 0 } });
  try {
    const page = await open(null, { url: server.resolvedUrls.local[0] });
    assert.equal(await page.title(), "German");
  } finally {
    await server.close();
  }
});
