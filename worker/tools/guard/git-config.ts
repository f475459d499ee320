import { execa } from "execa";

export type Entry = [key: string, value: string];

/** What `git init`, `clone` and `worktree` write, and an author. None of them names a program or another file. */
const HARMLESS_KEY =
  /^(core\.(repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|symlinks|autocrlf)|user\.(name|email)|init\.defaultbranch|extensions\.(objectformat|refstorage)|pull\.(rebase|ff)|branch\.[^"\\]+\.(remote|merge|rebase|vscode-merge-base)|remote\.[^"\\]+\.(url|fetch)|submodule\.[^"\\]+\.(url|active))$/;

/** `ext::` and the like make an address name a program, and a leading dash makes it an option. */
const HARMLESS_VALUE = /^(?!-|[\w+.-]+::)[^"\\\n]*$/;

export function isHarmless([key, value]: Entry): boolean {
  return HARMLESS_KEY.test(key) && HARMLESS_VALUE.test(value);
}

/** Git's own reading of a config file, without following its includes. Null if git can't read it. */
export async function parseConfig(text: string): Promise<Entry[] | null> {
  const input = Buffer.from(text, "latin1");
  const options = { cwd: "/", input, encoding: "latin1", reject: false } as const;
  const { failed, stdout } = await execa("git", ["config", "--file", "-", "--no-includes", "--list", "-z"], options);
  if (failed) return null;
  const entries = stdout.split("\0").slice(0, -1);
  return entries.map((entry) => {
    const [key = "", ...lines] = entry.split("\n");
    return [key, lines.length === 0 ? "true" : lines.join("\n")];
  });
}

/** For harmless entries only, which hold nothing that needs escaping. */
export function formatConfig(entries: Entry[]): string {
  const blocks = entries.map(([key, value]) => {
    const [section, ...rest] = key.split(".");
    const subsection = rest.length > 1 ? ` "${rest.slice(0, -1).join(".")}"` : "";
    return `[${section}${subsection}]\n\t${rest.at(-1)} = "${value}"\n`;
  });
  return blocks.join("");
}
