"use client";

import { CalendarClock, ChevronRight } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Empty } from "@/components/ui/states";
import { type Starter, STARTER_NAMES, STARTERS } from "./starters";

export function NoSchedules({ onStart }: { onStart(starter: Starter): void }): ReactNode {
  const t = useTranslations("schedules");
  return (
    <div className="mx-auto max-w-lg px-4 pb-10">
      <Empty icon={CalendarClock} title={t("empty")} description={t("emptyHint")} className="pb-6" />
      <ul className="panel divide-y overflow-hidden">
        {STARTER_NAMES.map((starter) => {
          const { Icon } = STARTERS[starter];
          return (
            <li key={starter}>
              <button
                type="button"
                onClick={() => onStart(starter)}
                className="flex w-full items-center gap-3 px-3.5 py-2.5 text-left -outline-offset-2 hover:bg-sunken"
              >
                <Icon className="size-4 shrink-0 text-brass" />
                <span className="min-w-0 grow">
                  <span className="block font-medium">{t(`starter.${starter}.label`)}</span>
                  <span className="block text-muted">{t(`starter.${starter}.hint`)}</span>
                </span>
                <ChevronRight className="size-4 shrink-0 text-faint" />
              </button>
            </li>
          );
        })}
      </ul>
    </div>
  );
}
