// On paper: the record of a case, the points card for two outcomes, and complete tables for more.
import assert from "node:assert/strict";
import test from "node:test";

import {
  answer, build, cellsOf, copied, example, fits, fixture, inOrder, model, open, predict, seeded, text,
} from "./page-support.js";

const MARGIN = { top: "1cm", right: "1cm", bottom: "1cm", left: "1cm" };

async function printed(file, format = "A4") {
  const page = await open(file);
  await page.emulateMedia({ media: "print" });
  await page.evaluate(() => addEventListener("beforeprint", () => (window.printed = document.body.innerText)));
  const pdf = await page.pdf({ format, margin: MARGIN });
  assert.equal(await page.locator("details[open]").count(), 0);
  return {
    page,
    words: await page.evaluate(() => window.printed),
    sheets: +/\/Count (\d+)/.exec(pdf.toString("latin1"))[1],
  };
}

for (const format of ["A4", "Letter"]) {
  test(`the triage example prints as a points card on one sheet of ${format}`, async () => {
    const { words, sheets } = await printed(build(example("triage.yaml")), format);
    assert.equal(sheets, 1);
    assert.match(
      words,
      /Do not use for.*Hospital ward\t\+\d+.*Ear or throat\t−\d+.*Total points.*Call the doctor.*Version 1.0/s,
    );
    assert.doesNotMatch(words, /Choose|multiply|No result|New case|Score many/);
  });
}

test("a copied or printed result has the answers, priors, version and time", async () => {
  const page = await open(build(example("triage.yaml")), { time: "2030-01-31T14:05:00Z", timezoneId: "UTC" });
  await answer(page, { Temperature: "38,6", "Breathing rate": "26", Alertness: "Alert" });
  const record = inOrder(
    "Call the doctor",
    "about 19 in 100",
    "Temperature: 38.6 °C",
    "Priors .Emergency department.: Sepsis 4; No sepsis 96",
    "Version 1.0 · Model [0-9a-f]{12}",
    "2030-01-31 14:05",
  );
  assert.match(await copied(page, "#copy"), record);
  await page.emulateMedia({ media: "print" });
  assert.match(await text(page, "main"), record);
});

test("more outcomes print as a form with every choice, and tables with every row", async () => {
  const levels = Array.from({ length: 250 }, (_, index) => `Place ${index}`);
  const counts = Object.fromEntries(levels.map((level, index) => [level, [5 + (index % 7), 5, 5]]));
  const { page, words } = await printed(
    build(model({ outcomes: ["a", "b", "c"], priors: "equal", predictors: { Place: { counts } } })),
  );
  assert.doesNotMatch(words, /Choose|more rows/);
  for (const level of levels) assert.equal(words.match(new RegExp(`^${level}\\b`, "gm")).length, 2, level);
  // A browser repeats a table's head on each sheet.
  assert.deepEqual(await cellsOf(page, "#tables thead"), [["", "a", "b", "c"]]);
});

const number = (cell) => parseFloat(cell.replace("−", "-"));

/** Follows the card as a nurse would, from answers by the names of their questions. */
function totalOf(parts, answers) {
  let total = 0;
  for (const { caption, rows } of parts) {
    const values = caption
      .replace(/: table \d+ of \d+$| \([^)]*\)/g, "")
      .split(" + ")
      .map((name) => answers[name]);
    const column = values.length > 1 ? rows[0].findIndex((label) => fits(label, values.at(-1))) : 1;
    const row = rows.find(([label]) => label.split(" + ").every((part, index) => fits(part, values[index])));
    if (row && column > 0) total += number(row[column]);
  }
  return total;
}

function rowOf(totals, total) {
  const [, frequency, action] = totals.find(
    ([label]) => label.endsWith("or more") || total <= number(label.split(" to ").at(-1)),
  );
  const [least, most] = frequency.match(/[\d.]+/g).map(Number);
  if (frequency.startsWith("fewer")) return { least: 0, most: least, action };
  return { least, most: frequency.startsWith("more") ? 100 : most, action };
}

const typed = (predictors, more) =>
  model({ outcomes: ["well", "ill"], priors: { well: 4, ill: 1 }, predictors, ...more });
const CARDS = {
  triage: {
    source: example("triage.yaml"),
    event: "sepsis",
    columns: {
      temperature: [35, 41],
      breathing: [8, 40],
      lactate: [0.5, 6],
      marker: ["Positive", "Negative", ""],
      source: ["Chest", "Urine", ""],
    },
    questions: { breathing: "Breathing rate", marker: "Rapid marker test", source: "Likely source of infection" },
    absent: ["alertness", "pressure", "skin"],
  },
  curves: {
    source: fixture("models/curves.yaml"),
    event: "ill",
    columns: {
      age: [0, 120],
      pulse: [30, 180],
      fever: [36, 40],
      skin: ["mottled", "normal", "pale"],
      smoker: ["no", "yes"],
    },
    absent: ["bed"],
    caution: /only if all of these are known: Age, Pulse, Fever, Skin, Smoker/,
  },
  "normal curves and costs": {
    source: typed({ x: { gaussian: { mean: [10, 12], sd: [2, 3] } } }, { costs: { well: 1, ill: 3 } }),
    event: "ill",
    columns: { x: [4, 20] },
    caution: /fits no row/,
  },
};

for (const [name, { source, event, columns, questions = {}, absent = [], caution = /^Points card/ }] of Object.entries(
  CARDS,
)) {
  test(`the card's total is within its stated rounding of predict: ${name}`, async () => {
    const page = await open(build(source));
    await page.click("#card > summary");
    assert.match(await text(page, "#card"), caution);
    const parts = await page.$$eval("#points table", (tables) =>
      tables.map(({ caption, rows }) => ({
        caption: caption.textContent,
        rows: [...rows].map(({ cells }) => [...cells].map((cell) => cell.textContent.trim())),
      })),
    );
    const [, ...totals] = await cellsOf(page, "#totals");
    const error = +/move the total by up to (\d+)/.exec(await text(page, "#totals"))[1];
    const random = seeded(3);
    const draw = (values) =>
      isNaN(values[0]) ? values[Math.floor(random() * values.length)] : values[0] + random() * (values[1] - values[0]);
    const cases = Array.from({ length: 500 }, () =>
      Object.fromEntries(Object.entries(columns).map(([key, values]) => [key, draw(values)])),
    );
    const asked = ([key, value]) => [questions[key] ?? key[0].toUpperCase() + key.slice(1), value];
    let inOwnRow = 0;
    predict(source, [...Object.keys(columns), ...absent, "id"], cases).forEach((result, index) => {
      const total = totalOf(parts, Object.fromEntries(Object.entries(cases[index]).map(asked)));
      const [low, own, high] = [-error, 0, error].map((shift) => rowOf(totals, total + shift));
      const count = 100 * result[`p_${event}`];
      assert.ok(low.least <= count && count <= high.most, `${count} in 100 at a total of ${total}`);
      if (result.action && low.action === high.action) assert.ok(own.action.endsWith(result.action));
      inOwnRow += own.least <= count && count <= own.most;
    });
    assert.ok(inOwnRow > 0.6 * cases.length, `${inOwnRow} cases are in their own rows`);
  });
}
