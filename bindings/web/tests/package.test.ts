/** The packed module, installed into a Node.js project and a Vite project. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { build, preview } from "vite";
import { launch } from "./browser.js";

const root = mkdtempSync(join(tmpdir(), "tilebase-"));
after(() => rmSync(root, { recursive: true }));

function run(program: string, ...parameters: string[]): string {
  return execFileSync(program, parameters, { cwd: root }).toString().trim();
}

function write(name: string, text: string): string {
  writeFileSync(join(root, name), text);
  return name;
}

write("package.json", "{}");
const packed = process.env.TILEBASE_PACKAGE ?? run("npm", "pack", "--silent", resolve("dist"));
run("npm", "install", "--silent", "--offline", resolve(root, packed));

test("it has its licences, and not the page", () => {
  const folder = join(root, "node_modules/tilebase-puzzle");
  assert.match(readFileSync(join(folder, "THIRD-PARTY-NOTICES.txt"), "utf8"), /==== serde v/);
  assert.ok(!readdirSync(folder).includes("index.html"));
});

for (const entry of ["tilebase-puzzle", "tilebase-puzzle/game"]) {
  test(`${entry} can be imported and required, and has types`, () => {
    const use = 'const moves: number = distance("867254301"); console.log(moves);';
    write("use.mts", `import { distance } from "${entry}"; ${use}`);
    run("tsc", "--strict", "--module", "nodenext", "use.mts");
    assert.equal(run("node", "use.mjs"), "31");
    write("use.cts", `import { distance } from "${entry}"; ${use}`);
    run("tsc", "--strict", "--module", "node16", "use.cts");
    assert.match(readFileSync(join(root, "use.cjs"), "utf8"), /require\(/);
    assert.equal(run("node", "use.cjs"), "31");
  });
}

test("its README's example runs", () => {
  const example = /```js\n(.*?)```/s.exec(readFileSync("module/README.md", "utf8"))?.[1] ?? "";
  assert.equal(run("node", write("example.mjs", example)), "20 19");
});

test("a worker that Vite builds gets its first message, and the game entry is small", async () => {
  write("index.html", '<script type="module" src="main.js"></script>');
  write(
    "main.js",
    `const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => { document.body.innerHTML = "<p>" + data; };
    worker.postMessage("867254301");`,
  );
  write(
    "worker.js",
    `import { distance } from "tilebase-puzzle/game";
    onmessage = ({ data }) => postMessage(distance(data));`,
  );
  await build({ root, logLevel: "error" });
  const assets = readdirSync(join(root, "dist/assets"));
  const sizes = assets.map(
    (name) => gzipSync(readFileSync(join(root, "dist/assets", name))).length,
  );
  assert.ok(Math.max(...sizes) <= 180_000, String(sizes));

  const server = await preview({
    root,
    logLevel: "error",
    preview: { host: "127.0.0.1", port: 0 },
  });
  const browser = await launch();
  try {
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls?.local[0] ?? "");
    assert.equal(await page.textContent("p"), "31");
  } finally {
    await browser.close();
    await server.close();
  }
});
