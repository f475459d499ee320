"use client";

import Link from "next/link";
import { useTranslations } from "next-intl";
import { memo, type ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { Row, Table, Td, Th } from "@/components/ui/table";
import { RelativeTime } from "@/components/ui/time";
import { useStatus } from "@/lib/client/resources";
import type { Schedule } from "@/lib/domain/wire/schedule";
import { EnabledSwitch, RunNow } from "./controls";
import { NextRun } from "./next-run";
import { OutcomeStrip } from "./outcomes";
import { RestoreButton } from "./restore";
import { isWatch, KindIcon, RuleWords } from "./rule-words";

const ScheduleRow = memo(function ScheduleRow(props: { schedule: Schedule; noWorker: boolean }): ReactNode {
  const { schedule } = props;
  const when = schedule.ended_at ? (
    <RelativeTime at={schedule.ended_at} className="text-muted" />
  ) : (
    <NextRun {...props} />
  );
  const href = `/schedules/${schedule.id}`;
  return (
    <Row href={href}>
      <Td className="@max-3xl:py-2">
        <div className="flex items-center gap-2">
          <KindIcon action={schedule.action} watch={isWatch(schedule)} />
          <Link href={href} prefetch={false} className={cn("truncate font-medium", !schedule.enabled && "text-muted")}>
            {schedule.name}
          </Link>
        </div>
        <div className="pl-6 text-xs text-muted *:truncate @3xl:hidden">
          <p>
            <RuleWords schedule={schedule} />
          </p>
          <p className="flex items-center justify-between gap-2 @2xl:hidden">
            <span className="truncate @lg:hidden">{when}</span>
            {schedule.recent.length > 0 && <OutcomeStrip recent={schedule.recent} />}
          </p>
        </div>
      </Td>
      <Td className="text-muted @max-3xl:hidden">
        <RuleWords schedule={schedule} />
      </Td>
      <Td className="@max-lg:hidden">{when}</Td>
      <Td className="pb-1.5 @max-2xl:hidden">
        <OutcomeStrip recent={schedule.recent} />
      </Td>
      <Td>
        <div className="flex items-center justify-end gap-3">
          {schedule.deleted && <RestoreButton schedule={schedule} />}
          {!schedule.ended_at && (
            <>
              <RunNow schedule={schedule} inRow />
              <EnabledSwitch schedule={schedule} />
            </>
          )}
        </div>
      </Td>
    </Row>
  );
});

export function ScheduleTable({ schedules, ended }: { schedules: Schedule[]; ended?: "done" | "deleted" }): ReactNode {
  const t = useTranslations("schedules");
  const noWorker = useStatus().data?.workers === 0;
  return (
    <div className="@container">
      <Table label={t("title")}>
        <thead>
          <tr>
            <Th>{t("column.name")}</Th>
            <Th className="w-[31%] @max-3xl:hidden">{t("column.when")}</Th>
            <Th className="w-40 @max-lg:hidden">{t(ended ? `ended.${ended}` : "column.next")}</Th>
            <Th className="w-26 @max-2xl:hidden">{t("column.recent")}</Th>
            <Th className="w-26 sm:w-42">
              <span className="sr-only">{t("column.actions")}</span>
            </Th>
          </tr>
        </thead>
        <tbody>
          {schedules.map((schedule) => (
            <ScheduleRow key={schedule.id} schedule={schedule} noWorker={noWorker} />
          ))}
        </tbody>
      </Table>
    </div>
  );
}
