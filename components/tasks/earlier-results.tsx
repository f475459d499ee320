import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Clamp } from "@/components/ui/clamp";
import { Markdown } from "@/components/ui/markdown";
import type { RunSpan } from "@/lib/domain/wire/thread";
import { Sheet } from "./sheet";

/** What the runs before the latest gave, newest first, so that a follow-up's answer doesn't replace the work. */
export function EarlierResults({ runs }: { runs: RunSpan[] }): ReactNode {
  const t = useTranslations("tasks.outcome");
  return runs
    .slice(0, -1)
    .map(
      ({ id, status, result }, at) =>
        result && (
          <Sheet key={id} title={t("earlier", { number: at + 1, status })} text={result}>
            <Clamp height={480}>
              <Markdown text={result} />
            </Clamp>
          </Sheet>
        ),
    )
    .reverse();
}
