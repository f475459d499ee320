import { AlarmClock } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { browserZone, useClock } from "@/lib/client/clock";
import { isRefusal } from "@/lib/domain/errors";
import { describeRule } from "@/lib/domain/rule/describe";
import { parseRemind } from "@/lib/domain/rule/remind";

/** How `/remind` reads what has been typed after it, or why it would refuse it, by the same code that the server will use. */
export default function RemindHint({ rest }: { rest: string }): ReactNode {
  const t = useTranslations("chat.composer");
  const locale = useLocale();
  const reading = useClock((now) => {
    try {
      const { rule, message } = parseRemind(rest, browserZone(), new Date(now));
      return `${describeRule(rule, locale)} · ${message}`;
    } catch (error) {
      if (!isRefusal(error)) throw error;
      return rest.trim() ? error.plain[locale] : null;
    }
  });
  return (
    <p className="flex items-center gap-2 border-b px-3.5 py-2 text-xs text-muted">
      <AlarmClock className="size-3.5 shrink-0 text-brass" />
      <span className="line-clamp-3">{reading ?? t("remindHint")}</span>
    </p>
  );
}
