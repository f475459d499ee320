import { execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { fingerprint } from "./fingerprint";

const SETUP =
  "mkdir -p tests src real; echo a >tests/a.js; echo b >src/b.test.js; echo c >real/c; ln -s ../real tests/linked";

function changedBy(command: string, globs: string[]) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "belfry-frozen-")));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const after = (script: string) => {
    execFileSync("sh", ["-ec", script], { cwd: root });
    return fingerprint({ root, hidden: [], globs })!;
  };
  const [before, now] = [after(SETUP), after(command)];
  return [...new Set([...before.keys(), ...now.keys()])].filter((file) => before.get(file) !== now.get(file)).sort();
}

test.each([
  ["echo x >tests/a.js", ["tests/**"], ["tests/a.js"]],
  ["echo x >tests/a.js", ["./tests/"], ["tests/a.js"]],
  ["echo x >src/b.test.js", ["*.test.js"], ["src/b.test.js"]],
  ["mv tests/a.js tests/a.skip", ["tests/*.js"], ["tests/a.js"]],
  ["echo '*' >.gitignore; echo x >tests/.hidden", ["tests"], ["tests/.hidden"]],
  ["mv tests/a.js a.js; ln -s ../a.js tests/a.js", ["tests/**"], ["tests/a.js"]],
  ["mv tests copy; ln -s copy tests", ["tests/*.js"], ["tests/a.js"]],
  ["echo x >real/c", ["tests/**"], ["tests/linked/c"]],
  ["ln tests/a.js hard; echo x >hard", ["tests/**"], ["tests/a.js"]],
  [
    "ln -s gone tests/dangling; ln -s . tests/loop; mkfifo tests/pipe",
    ["tests/**"],
    ["tests/dangling", "tests/loop", "tests/pipe"],
  ],
  ["chmod +x tests/a.js", ["tests/**"], ["tests/a.js"]],
  ["touch tests/a.js; echo x >src/new.js; mkdir tests/__pycache__; echo x >tests/__pycache__/a.pyc", ["tests/**"], []],
  ["echo x >tests/out.log", ["tests/**", "!*.log"], []],
])("after `%s`, the globs %j show %j as changed", (command, globs, changed) => {
  expect(changedBy(command, globs)).toEqual(changed);
});
