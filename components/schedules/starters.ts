import { Activity, AlarmClock, FileText, type LucideIcon, Newspaper, Radar } from "lucide-react";
import type { Draft } from "./form/draft";

/** The five everyday jobs. Their names and messages are among the translations. */
export const STARTERS = {
  reminder: { Icon: AlarmClock, draft: { action: "remind", mode: "once" } },
  briefing: { Icon: Newspaper, draft: { mode: "calendar", cron: "0 9 * * 1-5" } },
  uptime: { Icon: Activity, draft: { action: "remind", mode: "interval", every: "1", unit: "minutes", watch: "url" } },
  watch: { Icon: Radar, draft: { mode: "interval", every: "1", unit: "hours", watch: "url" } },
  report: { Icon: FileText, draft: { mode: "calendar", cron: "0 17 * * 5" } },
} satisfies Record<string, { Icon: LucideIcon; draft: Partial<Draft> }>;

export type Starter = keyof typeof STARTERS;

export const STARTER_NAMES = Object.keys(STARTERS) as Starter[];
