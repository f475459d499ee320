import { type CliKey, type CliValues, t } from "../terminal";

export interface Finding {
  /** Stable, for scripts. */
  check: string;
  /** A warning is something that Belfry runs without. */
  level: "ok" | "warning" | "problem";
  /** What was found and, unless it is fine, how to mend it. */
  message: string;
}

type Report = <Key extends CliKey>(check: string, key: Key, ...values: CliValues<Key>) => Finding;

function finding(level: Finding["level"]): Report {
  return (check, key, ...values) => ({ check, level, message: t(key, ...values) });
}

export const fine = finding("ok");
export const warning = finding("warning");
export const fault = finding("problem");
