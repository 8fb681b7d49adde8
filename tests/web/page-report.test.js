// The page that `bayesc evaluate --report` writes.
import assert from "node:assert/strict";
import test from "node:test";

import { PHONE, assertAccessible, example, madeUpTable, open, read, report, text, write } from "./page-support.js";

const penguins = example("penguins.csv");
const RUNS = {
  "2 outcomes": [penguins, "--outcome", "sex", "--kind", "naive", "--by", "island"],
  "3 outcomes, on test cases": [penguins, penguins, "--outcome", "species", "--kind", "auto"],
  "41 outcomes": [madeUpTable({ predictors: 8, outcomes: 41, rows: 820 }), "--folds", "2"],
};

for (const [name, options] of Object.entries(RUNS)) {
  test(`the report shows the evaluation: ${name}`, async () => {
    const { file, evaluation: { models, chosen, best, verdict, warnings, outcomes } } = report(...options);
    assert.doesNotMatch(read(file), /<script|https?:|NaN/);
    const page = await open(file);
    const { confusion } = models.find(({ kind }) => kind === chosen);
    const metrics = await text(page, "#metrics");
    for (const { kind, accuracy } of models) assert.ok(metrics.includes(`${kind} ${(100 * accuracy).toFixed(1)}%`), kind);
    const counts = (await page.locator("#confusion .count").allTextContents()).map(Number);
    assert.deepEqual(counts, confusion.flat());
    assert.equal(await text(page, "#verdict"), verdict);
    assert.deepEqual(await page.locator("#metrics .marked th").allInnerTexts(), best ? [best] : []);
    assert.equal(await page.locator("#decisions polyline").count(), outcomes.length === 2 ? models.length : 0);
    assert.equal(await page.locator("#calibration circle").count(), models.flatMap(({ calibration }) => calibration).length);
    assert.equal(await page.locator("#roc polyline").count(), outcomes.length === 2 ? models.length : outcomes.length);
    assert.equal(await page.locator("#warnings .notice").count(), warnings.length);
    assert.ok((await page.locator("#evidence table:has(svg)").count()) >= 7);
    await assertAccessible(page);
    await assertAccessible(await open(file, { ...PHONE, colorScheme: "dark" }));
  });
}

test("no label in the report acts as markup", async () => {
  const odd = read(penguins).replace(/Adelie|Biscoe|island/g, "<b class=stray>$&");
  const page = await open(report(write("csv", odd), "--outcome", "species").file);
  assert.equal(await page.locator(".stray").count(), 0);
  assert.match(await text(page, "#evidence"), /<b class=stray>island.*<b class=stray>Adelie.*<b class=stray>Biscoe/);
});

test("the confusion matrix keeps its row names as it scrolls on a phone", async () => {
  const page = await open(report(...RUNS["41 outcomes"]).file, PHONE);
  const name = page.locator("#confusion tbody th").first();
  const before = await name.boundingBox();
  const scrolled = await page.locator("#confusion .scroll").evaluate((box) => ((box.scrollLeft = 900), box.scrollLeft));
  assert.ok(scrolled > 500);
  assert.ok(Math.abs((await name.boundingBox()).x - before.x) < 1);
});
