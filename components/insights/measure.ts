import { useTranslations } from "next-intl";
import { useFormat } from "@/lib/client/format";
import { tokensOf } from "@/lib/domain/ledger";
import type { Spend } from "@/lib/domain/wire/insights";

export type Measure = "cost" | "tokens";

/** What a bar's length stands for. */
export function amountOf(spend: Spend, measure: Measure): number {
  return measure === "cost" ? spend.priced_usd : tokensOf(spend);
}

/** Words for the sum of some spends. A cost with unpriced calls in it is a lower bound or unknown, never 0. */
export function useSpendText(): (measure: Measure, ...spends: Spend[]) => string {
  const t = useTranslations("ui");
  const format = useFormat();
  return (measure, ...spends) => {
    const amount = spends.reduce((sum, spend) => sum + amountOf(spend, measure), 0);
    if (measure === "tokens") return format.compact(amount);
    if (spends.every((spend) => spend.cost_usd !== null)) return format.cost(amount);
    return amount > 0 ? `${format.cost(amount)}+` : t("unknown");
  };
}
