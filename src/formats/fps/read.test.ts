import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PackageFolder } from "../package-folder.ts";
import { described, writePackage } from "../testing/packages.ts";
import { Item, readFpsItem } from "./read.ts";
import { fpsStatement } from "./read-statement.ts";
import { splitFps } from "./split.ts";

const LIMITS = '<time_limit unit="ms">500</time_limit><memory_limit>64</memory_limit>';
const TEST = "<test_input>1</test_input><test_output>2</test_output>";

function split(xml) {
  const root = writePackage({ "a.xml": xml, "canary.txt": "secret" });
  return splitFps(join(root, "a.xml"), join(root, "item"), "a.xml");
}

async function read(content) {
  const [{ root, elements }] = (await split(`<fps><item>${content}</item></fps>`)).value;
  const item = new Item(new PackageFolder(root), elements);
  return { item, ...item.folder.conclude(readFpsItem(item, "a.xml")) };
}

test("keeps long tests whole, with the sample first", async () => {
  const long = "中 ]] &\n".repeat(100_000);
  const { problem } = await read(
    `${LIMITS}<test_input><![CDATA[${long}]]>&lt;</test_input><test_output/><sample_input>1</sample_input><sample_output>1</sample_output><spj language="C">x</spj>`,
  );
  expect(problem.plan.map(({ name }) => name)).toEqual(["sample/sample", "secret/test0"]);
  expect(readFileSync(problem.plan[1].input.location, "utf8") === `${long}<`).toBe(true);
  expect(problem).toMatchObject({
    limits: { timeMs: 500, memoryKiB: 65536 },
    scoring: { kind: "pass-fail" },
    checker: { convention: "hustoj" },
  });
});

test("turns the statement into Markdown, with its pictures", async () => {
  const html =
    '<p>$a_i*b$ &lt; 10<sup>9</sup> <span class="katex"><math><annotation>x_1</annotation></math>x1</span></p><img src="/x/1.PNG"><script>bad</script>';
  const { item } = await read(
    `<description><![CDATA[${html}]]></description><hint>[md]*A*[/md]</hint><img><src>/x/1.PNG</src><base64>QUI=</base64></img>`,
  );
  expect(fpsStatement(item)).toEqual({
    language: "en",
    text: `$a_i*b$ \\< 10\${}^{9}$ $x_1$\n\n![](picture-1.png)\n\n## Notes\n\n*A*\n`,
    pictures: [{ name: "picture-1.png", content: Buffer.from("AB") }],
  });
});

test.each([
  ['<!DOCTYPE fps [<!ENTITY x SYSTEM "canary.txt">]><fps><item><title>&x;</title></item></fps>', /entity/],
  ['<!DOCTYPE fps [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><fps><item><title>&b;</title></item></fps>', /entity/],
  ['<!DOCTYPE fps SYSTEM "canary.txt"><fps><item><title>&x;</title></item></fps>', /entity/],
  [`<fps>${"<a/>".repeat(300_000)}</fps>`, /more than 300000 elements/],
  [`<fps>${"<a>".repeat(40)}`, /nest more than 32/],
  ["<fps><item>", /^xml-syntax a.xml:1 .*Unclosed/],
  ["<problem/>", /no FPS file/],
  [Buffer.from("<fps>\xd6\xd0</fps>", "latin1"), /^not-utf8/],
])("refuses a faulty file, case %#", async (xml, fault) => {
  expect(described(await split(xml))).toEqual([expect.stringMatching(fault)]);
});

test.each([
  [TEST, /^unknown-time-limit/],
  [`${LIMITS}<test_input>1</test_input>`, /^missing-file .*test0/],
  [`${LIMITS}${TEST}<spj language="Text">x</spj>`, /^unsupported .*Text/],
])("refuses the item %s", async (content, fault) => {
  const reading = await read(content);
  expect([reading.problem, described(reading)[0]]).toEqual([undefined, expect.stringMatching(fault)]);
});
