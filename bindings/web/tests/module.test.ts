import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { distances, replay } from "./reference.js";

const tilebase: typeof import("../module/tilebase.js") = await import(
  pathToFileURL("dist/tilebase.js").href
);
const GOAL = [1, 2, 3, 4, 5, 6, 7, 8, 0];
const KNOWN = distances(GOAL, 3);

test("every distance is that of a plain search, and paths replay", () => {
  for (const [key, distance] of KNOWN) {
    assert.equal(tilebase.distance(key), distance);
  }
  for (let seed = 0; seed < 300; seed++) {
    const board = tilebase.shuffle({ seed });
    const { moves, optimal } = tilebase.solve(board);
    assert.deepEqual([moves.length, optimal], [KNOWN.get(board.join()), true]);
    assert.deepEqual(replay(board.flat(), moves, 3), GOAL);
    for (const hint of tilebase.hints(board).moves) {
      assert.equal(hint.distance, KNOWN.get(String(replay(board.flat(), hint.move, 3))));
    }
  }
});

test("a board is solvable if a plain search reaches it", () => {
  for (const key of Array.from(KNOWN.keys()).slice(-200)) {
    const swapped = key.replace(/[12]/g, (tile) => (tile === "1" ? "2" : "1"));
    assert.deepEqual(
      [tilebase.solvable(key), tilebase.solvable(swapped)],
      [true, KNOWN.has(swapped)],
    );
  }
  assert.ok(tilebase.solvable("283164705", { goal: "snail" }));
  assert.ok(tilebase.solvable(tilebase.shuffle({ size: "16x16" })));
});

test("a shuffle has its depth, and without one is fair", () => {
  for (let depth = 0; depth <= 31; depth++) {
    assert.equal(KNOWN.get(tilebase.shuffle({ depth }).join()), depth);
  }
  const counts = new Map<string, number>();
  for (let seed = 0; seed < 11_000; seed++) {
    const key = tilebase.shuffle({ size: "2x2", seed }).join();
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  const unsolved = [...distances([1, 2, 3, 0], 2).keys()].slice(1);
  assert.deepEqual([...counts.keys()].sort(), unsolved.sort());
  assert.ok([...counts.values()].every((count) => Math.abs(count - 1000) < 120));
  assert.deepEqual(tilebase.shuffle({ seed: 7 }), tilebase.shuffle({ seed: 7 }));
});

test("a shuffle takes a range of depths, and can leave the blank at home", () => {
  const depths = new Set<number | undefined>();
  for (let seed = 0; seed < 300; seed++) {
    const board = tilebase.shuffle({ depth: [4, 9], blankHome: true, seed });
    depths.add(KNOWN.get(board.join()));
    assert.equal(
      tilebase.shuffle({ size: "4x4", goal: "first", blankHome: true, seed })[0]?.[0],
      0,
    );
    assert.equal(board[2]?.[2], 0);
  }
  assert.deepEqual([...depths].sort(), [4, 6, 8]);
  assert.throws(() => tilebase.shuffle({ depth: 7, blankHome: true }), /must be even/);
});

test("apply gives the board after some moves, or names an illegal one", () => {
  assert.deepEqual(tilebase.apply("123456078", "RR").flat(), GOAL);
  assert.deepEqual(tilebase.apply("123456078", [7, 8], { notation: "numbers" }).flat(), GOAL);
  assert.throws(() => tilebase.apply("123456078", ["right", "down"]), /move 2 \(D\) cannot/);
});

test("a hint for any length marks its move", () => {
  const board = tilebase.shuffle({ size: "6x6", seed: 1 });
  const { moves, path, optimal } = tilebase.hints(board, { anyLength: true, effort: 0 });
  assert.deepEqual([moves.find((hint) => hint.best)?.move, optimal], [path?.[0], false]);
});

test("every bad argument is a TilebaseError", () => {
  const circle: unknown[] = [];
  circle.push(circle);
  const odd = [null, 5, 1n, Number.NaN, Symbol("a"), () => 1, circle, [Number.NaN, 1, 2, 3], [1n]];
  const { distance, solve, hints, apply, shuffle, check, compare } = tilebase;
  const calls = odd.flatMap((value) => {
    const bad = value as never;
    return [
      ...[distance, solve, hints, compare].flatMap((call) => [
        () => call(bad),
        () => call(GOAL, bad),
        () => call(GOAL, { goal: bad }),
      ]),
      () => apply(GOAL, bad),
      () => check(GOAL, value === odd[7] ? (undefined as never) : bad),
      () => shuffle(bad),
      () => shuffle({ size: [bad] as never }),
    ];
  });
  for (const call of [
    ...calls,
    () => shuffle({ depth: Number.NaN }),
    () => shuffle({ depth: [9, 3] }),
  ]) {
    assert.throws(call, { name: "TilebaseError", kind: "input" }, String(call));
  }
});

test("boards come in many forms", () => {
  const rows = [
    [1, 2, 3],
    [null, 4, 5],
  ];
  assert.equal(tilebase.solve(rows, { notation: "numbers" }).moves, "4 5");
  assert.equal(tilebase.distance(Uint8Array.of(1, 2, 3, 0, 4, 5), { size: "2x3" }), 2);
  assert.equal(tilebase.distance(rows, { goal: rows }), 0);
  assert.equal(tilebase.check(rows, ["right", "right"]).verdict, "optimal");
});

test("a large board gets a path that is not called optimal", () => {
  const board = tilebase.shuffle({ size: "6x6", goal: "first", seed: 1 });
  const { moves, optimal } = tilebase.solve(board, { goal: "first", anyLength: true, effort: 0 });
  assert.deepEqual([replay(board.flat(), moves, 6), optimal], [[...Array(36).keys()], false]);
  assert.throws(() => tilebase.solve(board, { goal: "first", timeout: 0.05 }), { kind: "gave-up" });
});

test("an error has a kind, and the module works afterwards", () => {
  assert.throws(() => tilebase.solve("123456870"), { kind: "unsolvable", message: /8 and 7/ });
  const faulty: unknown[] = [null, 5, {}, [], [[]], "", "112345678", [1.5, 2, 3, 0], [[1, 2], [0]]];
  for (const board of faulty) {
    assert.throws(() => tilebase.hints(board as string), { name: "TilebaseError", kind: "input" });
  }
  const wrong: object[] = [
    { gaol: "first" },
    { depth: -1 },
    { depth: 32 },
    { size: "1x9" },
    { seed: 0.5 },
  ];
  for (const options of wrong) {
    assert.throws(() => tilebase.shuffle(options), { kind: "input" });
  }
  assert.equal(tilebase.distance("867254301"), 31);
});

test("the manual's example passes the type check, and runs", () => {
  const example = /```js\n(.*?)```/s.exec(readFileSync("../../docs/web.md", "utf8"))?.[1] ?? "";
  const source = example.replace("tilebase-puzzle", "../dist/tilebase.js");
  writeFileSync("target/example.mts", source);
  execFileSync("tsc", ["--ignoreConfig", "--strict", "--module", "nodenext", "target/example.mts"]);
  assert.equal(execFileSync("node", ["target/example.mjs"]).toString(), "20 19\n");
});
