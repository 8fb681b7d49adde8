// The form and the result, as a person meets them.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";

import {
  DESKTOP, PHONE, answer, assertAccessible, bars, build, example, giving, inOrder, madeUpTable, model, open, read, text,
  unfold, write,
} from "./page-support.js";

const triage = build(example("triage.yaml"));
const ethnicity = build(example("ethnicity.yaml"));
const CASE = { Temperature: "38,6", "Breathing rate": "26", Alertness: "Alert", "Systolic blood pressure": "124" };

test("the ethnicity page is under 50 kB", (t) => {
  t.diagnostic(`${fs.statSync(ethnicity).size} bytes`);
  assert.ok(fs.statSync(ethnicity).size < 50_000);
});

test("the form has the author's words and stages, and nothing chosen", async () => {
  const page = await open(triage);
  assert.deepEqual(await page.locator("#form h2").allInnerTexts(), ["Triage", "Examination", "Tests"]);
  assert.match(await text(page, "header"), /invented data.*Use for Adults.*Do not use for Children/);
  assert.match(await text(page, "footer"), /Version 1.0.*Owner: The bayesc.*Review by 2035-12-31 Source: Invented/);
  assert.equal(await text(page, "#q1"), "Breathing rate Count for a full minute. per minute 0 to 80 Not known");
  assert.equal(await text(page, "fieldset#q2"), "Alertness Alert Newly confused Unresponsive Not known");
  assert.equal(await page.locator("#q5 select option").count(), 10);
  assert.equal(await page.locator("#form input:checked").count(), 0);
});

test("a number echoes its band, and one far from those seen is questioned", async () => {
  const page = await open(triage);
  for (const [typed, note] of [
    ["38", "Band: over 36 up to 38"],
    ["38,1", "Band: over 38 up to 39"],
    ["٤٠", "Band: over 39"],
    ["27", "Is this right? The model saw 34 to 41."],
  ]) {
    await answer(page, { Temperature: typed });
    assert.equal(await text(page, "#q0 .note"), note);
  }
});

test("the result gives the action, frequencies, reasons and next question, in that order", async () => {
  const page = await open(triage);
  await answer(page, CASE);
  assert.match(
    await text(page, "#result"),
    inOrder(
      "Call the doctor",
      "about 12 in 100 cases like this; about 4 in 100 before",
      "Sepsis 12% No sepsis 88%",
      "26 per minute Odds ×6.2",
      "124 mmHg Odds ÷1.8",
      "ask next Rapid marker test Copy",
    ),
  );
  assert.doesNotMatch(await text(page, "#why"), /few cases/);
  await answer(page, { Alertness: "Unresponsive" });
  assert.match(await text(page, "#why"), /Rests on few cases: 6 of the 9/);
});

test("ties are shown as ties", async () => {
  const page = await open(ethnicity);
  await answer(page, { Eye: "Blue" });
  assert.equal(
    await text(page, "#headline"),
    "Tied as likeliest: French, German about 44 in 100 cases like this, for each",
  );
});

test("costs can point to an outcome that is not the likeliest", async () => {
  const page = await open(build(giving([0.2, 0.05], { costs: { ill: 10, well: 1 } })));
  await answer(page, { Test: "p 0.2" });
  assert.match(await text(page, "#headline"), /^Act as for ill.*ill about 20 in 100/);
  await answer(page, { Test: "p 0.05" });
  assert.match(await text(page, "#headline"), /^Act as for well/);
});

test("the next question is the most informative that is still open, and not one that repeats its partner", async () => {
  const strong = { counts: { yes: [90, 10], no: [10, 90] } };
  const patterns = [
    { levels: ["yes", "yes"], counts: [90, 10] },
    { levels: ["no", "no"], counts: [10, 90] },
  ];
  const recipe = {
    outcomes: ["ill", "well"],
    priors: "equal",
    smoothing: 1,
    predictors: { Weak: { counts: { yes: [65, 35], no: [35, 65] } }, Strong: strong, Twin: strong },
  };
  for (const [joins, next] of [
    [[], "Twin"],
    [[{ predictors: ["Strong", "Twin"], patterns }], "Weak"],
  ]) {
    const page = await open(build(model({ ...recipe, joins })));
    assert.equal(await text(page, "#next"), "Strong");
    await answer(page, { Strong: "yes" });
    assert.equal(await text(page, "#next"), next);
    await answer(page, { Twin: "Not known" });
    assert.equal(await text(page, "#next"), "Weak");
    await answer(page, { Twin: "no" });
    assert.equal(/together were rare/.test(await text(page, "#why")), joins.length > 0);
  }
});

test("priors can be chosen and edited, and a new case keeps them", async () => {
  const page = await open(triage);
  await page.selectOption("#setting", { label: "Hospital ward" });
  await page.click("#new-case");
  await answer(page, { "Rapid marker test": "Positive" });
  assert.match(await text(page, "#result"), /about 29 in 100 cases like this; about 10 in 100 before.*Hospital ward/);
  await unfold(page, "priors");
  await page.locator("#own-priors input").first().fill("90,0");
  assert.match(await text(page, "#result"), /about 79 in 100 cases like this; about 50 in 100 before.*Edited by hand/);
});

test("a case can be done by keyboard, and its result is announced", async () => {
  const page = await open(ethnicity);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press("Tab", "Space");
  assert.equal(await page.textContent("#announcement[role=status]"), "French: about 56 in 100");
  await page.focus("#next button");
  await press("Enter", "ArrowDown");
  assert.equal(await page.textContent("#announcement"), "French: about 52 in 100");
  await press("Tab", "Tab", "Tab", "Enter");
  assert.equal(await page.textContent("#announcement"), "Answer at least one question.");
  await press("ArrowDown");
  assert.match(await text(page, "#why"), /Hair Light/);
});

test("the result stays in reach", async () => {
  for (const [screen, selector] of [
    [PHONE, "#dock"],
    [DESKTOP, "#headline"],
  ]) {
    const page = await open(triage, screen);
    await answer(page, { ...CASE, Lactate: "3" });
    const { y, height } = await page.locator(selector).boundingBox();
    assert.ok(y >= 0 && y + height <= screen.viewport.height);
    assert.match(await text(page, selector), /Call the doctor.*in 100/);
    if (screen !== PHONE) continue;
    await page.click("#dock");
    assert.ok((await page.locator("#headline").boundingBox()).y < 320);
  }
});

for (const screen of [PHONE, DESKTOP]) {
  for (const colorScheme of ["light", "dark"]) {
    test(`axe finds nothing at ${screen.viewport.width} px, ${colorScheme}`, async () => {
      const page = await open(triage, { ...screen, colorScheme });
      await answer(page, { Temperature: "hot", Lactate: "29" });
      await page.evaluate(() => scrollTo(0, 0));
      await assertAccessible(page);
      await answer(page, CASE);
      for (const id of ["priors", "tables", "many"]) await unfold(page, id);
      await page.check("#absent");
      await page.fill("#pasted", "lactate\n3\nhigh");
      await assertAccessible(page);
    });
  }
}

test("130 predictors and 41 outcomes stay usable", async () => {
  const page = await open(build(madeUpTable({ predictors: 130, outcomes: 41, rows: 2050 }), "--kind", "naive"));
  await page.fill("#search", "sign 129");
  assert.equal(await page.locator(".question:visible").count(), 1);
  await answer(page, { "Sign 129": "yes" });
  await page.click("#new-case");
  assert.equal(await page.locator(".question:visible").count(), 130);
  await answer(page, { "Sign 3": "yes", "Sign 4": "no" });
  assert.equal((await bars(page)).length, 5);
  await page.getByLabel("Show all 41 outcomes").check();
  const shares = (await bars(page)).map((bar) => parseFloat(bar) || 0);
  assert.equal(shares.length, 41);
  assert.deepEqual(
    shares,
    shares.toSorted((a, b) => b - a),
  );
});

test("a page from a bare table asks in plain words", async () => {
  const page = await open(
    build(
      write("csv", read(example("penguins.csv"))),
      "--outcome",
      "species",
      "--name",
      "palmer_penguins",
      "--kind",
      "naive",
    ),
  );
  assert.equal(await page.title(), "Palmer penguins");
  assert.match(await text(page, "header"), /This page estimates “Species”/);
  assert.match(await text(page, "#form"), /Body mass g seen: 2\d00 to 6\d00/);
  await answer(page, { "Body mass g": "5.4" });
  assert.match(await text(page, "#form"), /Is this right\?/);
});

test("a number can be not known, and is then no longer advised", async () => {
  const page = await open(triage);
  await answer(page, { ...CASE, "Rapid marker test": "Not known" });
  assert.equal(await text(page, "#next"), "Lactate");
  await answer(page, { Lactate: "3" });
  await answer(page, { Lactate: "Not known" });
  assert.equal(await page.inputValue("#q6-field"), "");
  assert.notEqual(await text(page, "#next"), "Lactate");
  assert.match(await text(page, "#headline"), /about 12 in 100/);
  await answer(page, { Lactate: "3" });
  assert.equal(await page.locator("#q6 :checked").count(), 0);
});

test("of two outcomes the page speaks of the event, and names a bare one by its column", async () => {
  const table = `smoker,died\n${"yes,1\nyes,0\nyes,0\nno,0\nno,0\nno,0\nno,0\nno,0\nno,0\nno,1\n".repeat(20)}`;
  for (const [more, lead] of [
    [{}, /^Died = 1 about 33 in 100/],
    [{ event: "0" }, /^Died = 0 about 67 in 100/],
  ]) {
    const page = await open(build(model({ data: write("csv", table), outcome: "died", smoothing: 0, ...more })));
    await answer(page, { Smoker: "yes" });
    assert.match(await text(page, "#headline"), lead);
  }
  const page = await open(build(example("meningitis.yaml")));
  await answer(page, { "Stiff neck": "yes" });
  assert.match(await text(page, "#headline"), /^meningitis about 1 in 5000 cases like this; about 1 in 50000 before/);
});

test("a search ignores spaces and accents, and says when nothing matches", async () => {
  const counts = { counts: { yes: [3, 1], no: [1, 3] } };
  const names = ["Leafspot size", "Fièvre", "stem_cankers", ...[...Array(20).keys()].map((index) => `Sign ${index}`)];
  const predictors = Object.fromEntries(names.map((name) => [name, counts]));
  const page = await open(build(model({ outcomes: ["a", "b"], priors: "equal", predictors })));
  const searches = { "leaf spot": ["Leafspot size"], fievre: ["Fièvre"], stemcanker: ["Stem cankers"], root: [] };
  for (const [typed, found] of Object.entries(searches)) {
    await page.fill("#search", typed);
    assert.deepEqual(await page.locator(".question:visible .ask").allInnerTexts(), found);
    assert.equal(await text(page, "#no-match"), found.length ? "" : "No question matches.");
  }
});

test("where the clipboard is refused, the text is shown and selected", async () => {
  const page = await open(triage);
  await page.evaluate(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await answer(page, CASE);
  await page.click("#copy");
  const selected = await page.$eval("textarea:focus", (box) => box.value.slice(box.selectionStart, box.selectionEnd));
  assert.match(selected, /^Sepsis triage.*Call the doctor.*Time: /s);
  await page.click("#new-case");
  assert.equal(await page.locator("#result textarea").count(), 0);
});
