import { t } from "../terminal";

export interface Finding {
  /** Stable, for scripts. */
  check: string;
  /** A warning is something that Belfry runs without. */
  level: "ok" | "warning" | "problem";
  /** What was found and, unless it is fine, how to mend it. */
  message: string;
}

function finding(level: Finding["level"]): (check: string, en: string, zh: string) => Finding {
  return (check, en, zh) => ({ check, level, message: t(en, zh) });
}

export const fine = finding("ok");
export const warning = finding("warning");
export const fault = finding("problem");
