"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Stat } from "@/components/ui/stat";
import { useFormat } from "@/lib/client/format";
import { tokensOf } from "@/lib/domain/ledger";
import type { Ledger } from "@/lib/domain/wire/insights";
import { useSpendText } from "./measure";

export function Totals({ total }: { total: Ledger }): ReactNode {
  const t = useTranslations("insights");
  const format = useFormat();
  const text = useSpendText();
  const rate = (share: number | null): string => (share === null ? "—" : format.percent(share));
  const tokens = t("tokens", { amount: format.compact(tokensOf(total)) });
  const cached = t("cached", { share: format.percent(total.cached_tokens / (total.input_tokens || 1)) });
  const unpriced = total.cost_usd === null && total.priced_usd === 0;
  const delegated = total.used + total.redone + total.unread;
  const stats = [
    {
      label: t("spend"),
      value: unpriced ? tokens : text("cost", total),
      hint: [unpriced ? t("costUnknown") : tokens, total.cached_tokens > 0 && cached].filter(Boolean).join(" · "),
    },
    {
      label: t("success"),
      value: rate(total.success_rate),
      hint: t("successHint", { completed: total.completed, failed: total.failed }),
    },
    {
      label: t("adoption"),
      value: rate(total.adoption_rate),
      hint: t("adoptionHint", { used: total.used, delegated }),
    },
    { label: t("keptOut"), value: format.compact(total.kept_out_tokens), hint: t("keptOutHint") },
  ];
  return (
    <div className="grid grid-cols-2 gap-2 lg:grid-cols-4 lg:gap-3">
      {stats.map((stat) => (
        <Stat key={stat.label} {...stat} className="[&>:last-child]:flex-col" />
      ))}
    </div>
  );
}
