import { readFileSync } from "node:fs";

import { classify } from "./model.js";
import { scores } from "./peer.js";

// m2cgen stops at the linear scores, so the same last step is added to its side.
function peer(row) {
  const [a, b, c] = scores(row);
  const greatest = Math.max(a, b, c);
  const [x, y, z] = [Math.exp(a - greatest), Math.exp(b - greatest), Math.exp(c - greatest)];
  return [x / (x + y + z), y / (x + y + z), z / (x + y + z)];
}

const text = readFileSync(new URL("cases.json", import.meta.url), "utf8");
const sides = [
  { name: "", best: Infinity, sum: (cases) => cases.reduce((sum, row) => sum + classify(row).probabilities.class0, 0) },
  { name: "peer", best: Infinity, sum: (cases) => cases.reduce((sum, row) => sum + peer(row)[0], 0) },
];
for (let round = 0; round < 200; round++) {
  for (const side of sides) {
    // Fresh strings each time, as a server would have.
    const cases = JSON.parse(text);
    const start = performance.now();
    side.mean = side.sum(cases) / cases.length;
    side.best = Math.min(side.best, ((performance.now() - start) * 1e6) / cases.length);
  }
}
for (const { name, best, mean } of sides) console.log([name, best, mean].join("\t"));
