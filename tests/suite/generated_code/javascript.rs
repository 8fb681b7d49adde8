use super::{built, files, passes};
use crate::support::{Folder, in_repository};

fn node_tool(name: &str) -> String {
    in_repository(&format!("tests/web/node_modules/.bin/{name}"))
}

const CALLER: &str = r#"
import { type Input, type Outcome, classify, explain } from "./ethnicity.js";
import { classify as decide } from "./decisions.js";
import { classify as awkward } from "./awkward.js";
import { classify as loose } from "./loose.js";

const input: Input = { Hair: "Dark", Eye: null };
export const outcome: Outcome = classify(input, { priors: "equal" }).outcome;
export const figure: number = explain(input).steps[0].logLikelihoods.French;
export const action: string | null = decide({ lactate: 2 }, { priors: "ward" }).action;
const typed: string = "2";
decide({ lactate: typed } as Parameters<typeof decide>[0]);
awkward({});
loose({ smoker: true, flag: false, code: 10 });
// @ts-expect-error: no such level
classify({ Hair: "Red" });
// @ts-expect-error: no such predictor
classify({ hair: "Dark" });
// @ts-expect-error: no such outcome
classify(input).probabilities.Spanish;
// @ts-expect-error: no such setting
decide({}, { priors: "home" });
"#;

#[test]
fn passes_tsc_eslint_and_its_own_tests() {
    let folder = built("js,js-function");
    folder.write("caller.ts", CALLER);
    folder.write("package.json", r#"{ "type": "module" }"#);
    passes(&folder, &node_tool("tsc"), "--strict --noEmit --module nodenext caller.ts", &files("{}.d.ts"));
    let lint = format!("--max-warnings 0 --config {}", in_repository("tests/web/eslint.config.js"));
    passes(&folder, &node_tool("eslint"), &lint, &[files("{}.js"), files("{}.function.js")].concat());
    assert!(passes(&folder, "node", "--test", &files("{}.test.js")).contains("fail 0"));
    folder.write("package.json", "{}");
    assert!(passes(&folder, "node", "--test", &files("{}.function.test.cjs")).contains("fail 0"));
}

#[test]
fn works_in_node_a_bundle_and_chromium() {
    Folder::new().passes_node_tests("tests/web/generated.test.js");
}
