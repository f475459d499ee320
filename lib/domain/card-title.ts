import type { Words } from "@/lib/i18n/locales";
import { words } from "@/lib/i18n/words";
import type { Card } from "./wire/card";

export function cardTitle({ kind, status, warning }: Pick<Card, "kind" | "status" | "warning">): Words {
  switch (kind) {
    case "task":
      if (status === "failed") return words("cards.title.taskFailed");
      if (status === "cancelled") return words("cards.title.taskCancelled");
      if (warning) return words("cards.title.taskWarning");
      return words("cards.title.taskCompleted");
    case "schedule":
      // On a lock screen the title may be all that is read, so a failure can't share a success's.
      if (status === "failed") return words("cards.title.scheduleFailed");
      if (warning) return words("cards.title.scheduleWarning");
      return words("cards.title.schedule");
    case "approval":
      return words("cards.title.approval");
    case "question":
      return words("cards.title.question");
    case "system":
      return words("cards.title.system");
  }
}
