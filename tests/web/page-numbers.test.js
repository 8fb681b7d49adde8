// The page against `bayesc predict`: by form, by pasting, and by hand from its tables.
import assert from "node:assert/strict";
import test from "node:test";

import { bars, bayesc, build, copied, example, madeUpTable, model, open, read, text, unfold, write } from "./page-support.js";

const cells = (table, mark) => table.replace(/\n$/, "").split("\n").map((line) => line.split(mark));
const penguins = { data: example("penguins.csv"), outcome: "species" };
const wide = madeUpTable({ predictors: 7, outcomes: 3, rows: 400 });
const MODELS = {
  naive: penguins,
  gaussian: { ...penguins, numeric_model: "gaussian" },
  joined: { ...penguins, joins: [{ predictors: ["body_mass_g", "sex"] }] },
  auto: { ...penguins, kind: "auto" },
  patterns: { data: wide, kind: "basic", allow_single_cases: true },
  costs: { ...penguins, costs: { Adelie: 1, Chinstrap: 50, Gentoo: 1 } },
};

/** Follows the page's own instructions, with nothing but the text of its tables. */
function byHand({ tables, answers }) {
  const fits = (label, value) => {
    if (value === undefined || label === "Not known") return value === undefined && label === "Not known";
    const [over, upTo] = [/^over (\S+)/.exec(label), /up to (\S+)$/.exec(label)];
    return over || upTo ? (!over || +value > +over[1]) && (!upTo || +value <= +upTo[1]) : label === value;
  };
  const times = (a, b) => a.map((figure, outcome) => figure * b[outcome]);
  let products = tables[0].rows[0].figures;
  for (const { caption, rows } of tables.slice(1).filter(({ caption }) => !/own figures|^Act on/.test(caption))) {
    const names = caption.split(" + ");
    const values = names.map((name) => answers[name]);
    const row = Object.fromEntries(rows.map(({ label, figures }) => [label, figures]));
    if (row.Mean) {
      const z = (outcome) => (values[0] - row.Mean[outcome] - (row.Slope ? row.Slope[outcome] * values[1] : 0)) / row.Spread[outcome];
      if (!values.includes(undefined)) products = times(products, row.Height.map((height, outcome) => height * Math.exp(-(z(outcome) ** 2) / 2)));
    } else if (row.Remainder) {
      const own = (name) => tables.find((table) => table.caption.startsWith(`${name}:`)).rows.find(({ label }) => fits(label, answers[name])).figures;
      const rest = names.filter((name) => name in answers).map(own).reduce(times, row.Remainder);
      const fitting = rows.slice(0, -1).filter(({ label }) => label.split(" + ").every((part, index) => !values[index] || fits(part, values[index])));
      products = times(products, fitting.reduce((sums, { figures }) => sums.map((sum, outcome) => sum + figures[outcome]), rest));
    } else {
      const found = rows.find(({ label }) => label.split(" + ").every((part, index) => fits(part, values[index])));
      if (found) products = times(products, found.figures);
    }
  }
  return products.map((product) => product / products.reduce((a, b) => a + b));
}

for (const [kind, recipe] of Object.entries(MODELS)) {
  test(`the page agrees with predict: ${kind}`, async () => {
    const source = model(recipe);
    const [header, ...rows] = cells(read(recipe.data), ",");
    const blanked = rows.map((row, index) => row.map((cell, column) => ((index + column) % 4 && cell !== "NA" ? cell : "")));
    const cases = [header, ...blanked].join("\n");
    const expected = cells(bayesc("predict", source, write("csv", cases)), ",");
    const isShare = (column) => expected[0][column].startsWith("p_");
    const page = await open(build(source));

    await unfold(page, "many");
    await page.fill("#pasted", cases);
    const actual = cells(await copied(page, "#many-copy"), "\t");
    assert.equal(actual.length, expected.length);
    expected.forEach((row, index) => row.forEach((cell, column) => {
      if (index && isShare(column)) assert.ok(actual[index][column] && Math.abs(actual[index][column] - cell) <= 1e-12, `row ${index}`);
      else assert.equal(actual[index][column], cell);
    }));

    const tables = await page.$$eval("#priors table, #tables > .scroll table", (nodes) => nodes.map((table) => ({
      caption: table.caption.textContent,
      rows: [...table.rows].slice(1).map(({ cells: [head, ...rest] }) => ({ label: head.textContent, figures: rest.map((cell) => parseFloat(cell.textContent)) })),
    })));
    assert.equal(tables.some(({ rows }) => rows.at(-1).label === "Remainder"), kind === "patterns");
    const names = (await page.textContent("#many .hint")).split(", ");
    for (const row of [1, 43, 300].map((index) => expected[index])) {
      await page.click("#new-case");
      const answers = {};
      for (const [index, name] of names.entries()) {
        const [box, value] = [page.locator(`#q${index}`), row[header.indexOf(name)]];
        if (!value) continue;
        answers[await box.locator(".ask").textContent()] = value;
        await ((await box.locator(".number").count()) ? box.locator("input").fill(value) : box.getByLabel(value, { exact: true }).check());
      }
      const shares = row.filter((_, column) => isShare(column)).map(Number);
      assert.deepEqual(await bars(page), shares.map((share) => (share < 0.01 ? "<1%" : share > 0.99 ? ">99%" : `${Math.round(100 * share)}%`)));
      byHand({ tables, answers }).forEach((share, outcome) => assert.ok(Math.abs(share / shares[outcome] - 1) < 0.01, `by hand: ${share}, not ${shares[outcome]}`));
    }
  });
}

const triage = build(example("triage.yaml"));

async function paste(table) {
  const page = await open(triage);
  await unfold(page, "many");
  await page.check("#absent");
  await page.fill("#pasted", table);
  return page;
}

test("pasted columns are found by name, with tabs, commas or semicolons", async () => {
  const results = [];
  for (const table of ["id\tLactate\talertness\nA, B\t4.5\talert", 'id,alertness,lactate\n"A, B",ALERT,"4,5"\n', "id;lactate;alertness\r\nA, B;4,5;alert"]) {
    const [, row] = cells(await copied(await paste(table), "#many-copy"), "\t");
    results.push([row[0], ...row.slice(3)].join("|"));
  }
  assert.match(results[0], /^A, B\|other\|0\.23\d+\|0\.76\d+\|Call the doctor\|$/);
  assert.equal(new Set(results).size, 1);
});

test("a pasted row that cannot be scored says why, and the others are scored", async () => {
  const page = await paste("lactate;skin\n3;normal\nhigh;normal\n99;normal\n1.234;normal\n3\n;\n3;green");
  const rows = cells(await copied(page, "#many-copy"), "\t").slice(1);
  assert.deepEqual(rows.map((row) => [row[2], row.at(-1)]), [
    ["other", ""],
    ["", "lactate: Enter a number, such as 12.5."],
    ["", "lactate: Enter a number from 0 to 30."],
    ["", "lactate: Unclear. Write 1234 or 1.2340."],
    ["", "This row does not have 2 cells."],
    ["", "Answer at least one question."],
    ["other", "Never seen, so ignored: skin"],
  ]);
});

test("a missing or repeated column stops the pasted table", async () => {
  const page = await paste("lactate,lactate\n1,2");
  assert.equal(await text(page, "#many-status"), "More than one column for: lactate");
  await page.fill("#pasted", "lactate,skn\n1,normal");
  await page.uncheck("#absent");
  assert.match(await text(page, "#many-status"), /^No column for: .*skin/);
  assert.equal(await page.locator("#many table").count(), 0);
});

test("no copied cell runs as a formula", async () => {
  const page = await paste('=id,lactate\n=1+1,3\n @A1,3\n-2+3,3\n-2.5,3\n"a\t=1",3');
  const starts = (await copied(page, "#many-copy")).split("\n").map((line) => /^(".*"|[^\t]*)/.exec(line)[0]);
  assert.deepEqual(starts, ["'=id", "'=1+1", "' @A1", "'-2+3", "-2.5", '"a\t=1"']);
});
