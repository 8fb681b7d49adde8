// The form and the result, as a person meets them.
import assert from "node:assert/strict";
import fs from "node:fs";
import test from "node:test";

import { DESKTOP, PHONE, answer, assertAccessible, bars, build, copied, example, giving, madeUpTable, model, open, read, text, unfold, write } from "./page-support.js";

const triage = build(example("triage.yaml"));
const ethnicity = build(example("ethnicity.yaml"));
const CASE = { Temperature: "38,6", "Breathing rate": "26", Alertness: "Alert", "Systolic blood pressure": "124" };

test("the ethnicity page is under 40 kB", (t) => {
  t.diagnostic(`${fs.statSync(ethnicity).size} bytes`);
  assert.ok(fs.statSync(ethnicity).size < 40_000);
});

test("the form has the author's words and stages, and nothing chosen", async () => {
  const page = await open(triage);
  assert.deepEqual(await page.locator("#form h2").allInnerTexts(), ["Triage", "Examination", "Tests"]);
  assert.match(await text(page, "header"), /invented data.*Use for Adults.*Do not use for Children/);
  assert.match(await text(page, "footer"), /Version 1.0.*Owner: The bayesc.*Review by 2035-12-31 Source: Invented/);
  assert.equal(await text(page, "#q1"), "Breathing rate Count for a full minute. per minute 0 to 80");
  assert.equal(await text(page, "fieldset#q2"), "Alertness Alert Newly confused Unresponsive Not known");
  assert.equal(await page.locator("#q5 select option").count(), 10);
  assert.equal(await page.locator("#form input:checked").count(), 0);
});

test("a number echoes its band, and one far from those seen is questioned", async () => {
  const page = await open(triage);
  for (const [typed, note] of [["38", "Band: over 36 up to 38"], ["38,1", "Band: over 38 up to 39"], ["٤٠", "Band: over 39"], ["27", "Is this right? The model saw 34 to 41."]]) {
    await answer(page, { Temperature: typed });
    assert.equal(await text(page, "#q0 .note"), note);
  }
  assert.match(await text(page, "#headline"), /Unusual value: Temperature.*in 100/);
});

test("the result gives the action, frequencies, reasons and next question, in that order", async () => {
  const page = await open(triage);
  await answer(page, CASE);
  assert.match(
    await text(page, "#result"),
    /Call the doctor.*about 12 in 100 cases like this; about 4 in 100 before.*Sepsis 12% No sepsis 88%.*26 per minute Odds ×6.2.*124 mmHg Odds ÷1.8.*ask next Rapid marker test Copy/,
  );
  assert.doesNotMatch(await text(page, "#why"), /few cases/);
  await answer(page, { Alertness: "Unresponsive" });
  assert.match(await text(page, "#why"), /Rests on few cases: 6 of the 9/);
});

test("with three outcomes, the reasons multiply to the change in the odds", async () => {
  const page = await open(ethnicity);
  await answer(page, { Hair: "Light", Eye: "Blue" });
  const factors = [...(await text(page, "#why")).matchAll(/([×÷])([\d.]+)/g)].map(([, sign, figure]) => (sign === "×" ? +figure : 1 / figure));
  // German goes from odds of 1 to 2, to 0.84 to 0.72.
  assert.ok(Math.abs(factors[0] * factors[1] - 0.84 / 0.72 / 0.5) < 0.15, String(factors));
});

test("ties are shown as ties", async () => {
  const page = await open(ethnicity);
  await answer(page, { Eye: "Blue" });
  assert.equal(await text(page, "#headline"), "Tied as likeliest: French, German about 44 in 100 cases like this, for each");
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
  const patterns = [{ levels: ["yes", "yes"], counts: [90, 10] }, { levels: ["no", "no"], counts: [10, 90] }];
  const recipe = { outcomes: ["ill", "well"], priors: "equal", smoothing: 1, predictors: { Weak: { counts: { yes: [65, 35], no: [35, 65] } }, Strong: strong, Twin: strong } };
  for (const [joins, next] of [[[], "Twin"], [[{ predictors: ["Strong", "Twin"], patterns }], "Weak"]]) {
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

test("a copied or printed result has the answers, priors, version and time", async () => {
  const page = await open(triage, { time: "2030-01-31T14:05:00Z", timezoneId: "UTC" });
  await answer(page, CASE);
  const record = /Call the doctor.*about 12 in 100.*Temperature: 38.6 °C.*Priors \(Emergency department\): Sepsis 4; No sepsis 96.*Version 1.0 · Model [0-9a-f]{12}.*2030-01-31 14:05/s;
  assert.match(await copied(page, "#copy"), record);
  await page.emulateMedia({ media: "print" });
  assert.match(await text(page, "main"), record);
});

test("a blank page prints as a paper reference", async () => {
  const page = await open(triage);
  await page.emulateMedia({ media: "print" });
  await page.evaluate(() => addEventListener("beforeprint", () => (window.printed = document.body.innerText)));
  await page.pdf();
  const printed = await page.evaluate(() => window.printed);
  assert.match(printed, /Newly confused.*multiply its prior.*Mottled or ashen\t0.2.*Call the doctor/s);
  assert.doesNotMatch(printed, /No result|New case|Score many/);
  assert.equal(await page.locator("details[open]").count(), 0);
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
  for (const [screen, selector] of [[PHONE, "#dock"], [DESKTOP, "#headline"]]) {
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

test("every word can be translated", async () => {
  const english = [...read(new URL("../../templates/html/strings.jinja", import.meta.url)).matchAll(/^ +"(\w+)": "(.*)",$/gm)];
  const strings = Object.fromEntries(english.map(([, name, words]) => [name, `نص ${words.match(/\{\w+\}/g)?.join(" ") ?? ""}`]));
  const page = await open(build(model({
    about: { title: "فرز", language: "ar", direction: "rtl", strings: { ...strings, decimal_mark: "," } },
    outcomes: ["أ", "ب"],
    priors: "equal",
    actions: [{ outcome: "أ", at_least: 0.1, action: "اتصل" }, { action: "انتظر" }],
    predictors: { سعال: { counts: { نعم: [3, 1], لا: [1, 3] } }, حرارة: { cuts: [37.5], range: [30, 45], counts: { "up to 37.5": [1, 3], "over 37.5": [3, 1] } } },
  })), PHONE);
  await answer(page, { سعال: "نعم", حرارة: "38" });
  assert.deepEqual(await page.$eval("html", ({ lang, dir }) => [lang, dir]), ["ar", "rtl"]);
  assert.match(await text(page, "#q1 .note"), /37,5/);
  assert.doesNotMatch((await page.textContent("main")).replace(/[0-9a-f]{12}|\d\d:\d\d:\d\d \S+/g, ""), /[a-z]/i);
  await assertAccessible(page);
});

test("a string with an unknown name or placeholder stops the build", () => {
  const withStrings = (strings) => () => build(giving([0.5], { about: { strings } }));
  assert.throws(withStrings({ new_cas: "Neu" }), /no string `new_cas`.*new_case/);
  assert.throws(withStrings({ about: "etwa {zahl}" }), /cannot use \{zahl\}.*about \{count\} in 100/);
});

test("130 predictors and 41 outcomes stay usable, and an answer takes under 50 ms", async (t) => {
  const page = await open(build(madeUpTable({ predictors: 130, outcomes: 41, rows: 2050 })));
  await page.fill("#search", "sign 129");
  assert.equal(await page.locator(".question:visible").count(), 1);
  await answer(page, { "Sign 129": "yes" });
  await page.click("#new-case");
  assert.equal(await page.locator(".question:visible").count(), 130);
  const times = await page.$$eval(".question label:first-of-type input", (radios) => radios.map((radio) => {
    const start = performance.now();
    radio.click();
    document.body.getBoundingClientRect();
    return performance.now() - start;
  }));
  times.sort((a, b) => a - b);
  t.diagnostic(`median ${times[65].toFixed(1)} ms, slowest ${times[129].toFixed(1)} ms, with layout`);
  // The slowest few measure whatever else the machine is doing.
  assert.ok(times[104] < 50);
  assert.equal((await bars(page)).length, 5);
  await page.getByLabel("Show all 41 outcomes").check();
  assert.equal((await bars(page)).length, 41);
});

test("a page from a bare table asks in plain words", async () => {
  const page = await open(build(write("csv", read(example("penguins.csv"))), "--outcome", "species", "--name", "palmer_penguins"));
  assert.equal(await page.title(), "Palmer penguins");
  await answer(page, { "Body mass g": "5.4" });
  assert.match(await text(page, "#form"), /Is this right\?/);
});
