import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { loadDotEnv } from "./dot-env";

let folder: string;
let home: string;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "belfry-env-"));
  home = join(folder, "home");
  mkdirSync(home);
  return () => rmSync(folder, { recursive: true });
});

test("real variables win over ./.env, which wins over the data folder's", () => {
  writeFileSync(join(folder, ".env"), `BELFRY_HOME=${home}\nA=here\nB=here`);
  writeFileSync(join(home, ".env"), "A=home\nB=home\nC=home");
  const env = { A: "real" };
  expect(loadDotEnv(folder, env)).toEqual([join(folder, ".env"), join(home, ".env")]);
  expect(env).toEqual({ BELFRY_HOME: home, A: "real", B: "here", C: "home" });
});

test("a file as editors and people write it is read like a clean one", () => {
  const lines = ["\uFEFFPORT=4000", "# a note", "", 'export A="x # y"', "B = spaced ", "  C=1 # why", "E=", "F=a=b"];
  writeFileSync(join(folder, ".env"), lines.join("\r\n"));
  const env = { BELFRY_HOME: home };
  loadDotEnv(folder, env);
  expect(env).toEqual({ BELFRY_HOME: home, PORT: "4000", A: "x # y", B: "spaced", C: "1", E: "", F: "a=b" });
});

test.each([
  ["UTF-16", Buffer.from("\uFEFFPORT=4000", "utf16le")],
  ["CR line ends", "# note\rPORT=4000\r"],
  ["a line of spaces", "# note\n  \nPORT=4000"],
  ["an indented comment", "# note\n  # more\nPORT=4000"],
  ["a Latin-1 comment", Buffer.from("# café\nPORT=4000", "latin1")],
])("a file with %s is read", (_, bytes) => {
  writeFileSync(join(folder, ".env"), bytes);
  const env = { BELFRY_HOME: home };
  loadDotEnv(folder, env);
  expect(env).toEqual({ BELFRY_HOME: home, PORT: "4000" });
});

test("a value that would be garbled is refused, and a folder called .env is passed over", () => {
  mkdirSync(join(folder, ".env"));
  expect(loadDotEnv(folder, { BELFRY_HOME: home })).toEqual([]);
  writeFileSync(join(home, ".env"), Buffer.from("BELFRY_WORKSPACE=/srv/café", "latin1"));
  expect(() => loadDotEnv(folder, { BELFRY_HOME: home })).toThrow(`Save ${home}/.env as UTF-8.`);
});
