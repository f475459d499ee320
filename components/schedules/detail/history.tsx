"use client";

import Link from "next/link";
import { useLocale, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Section } from "@/components/ui/page";
import { Loaded, LoadMore } from "@/components/ui/states";
import { Row, Table, Td, Th } from "@/components/ui/table";
import { withParams } from "@/lib/client/api";
import { useFormat } from "@/lib/client/format";
import { useLiveList } from "@/lib/client/live";
import { taskMoved } from "@/lib/client/resources";
import type { ListedFiring } from "@/lib/domain/wire/schedule";
import type { Task } from "@/lib/domain/wire/task";
import { translated } from "@/lib/i18n/translated";
import { fateOf, Outcome } from "../outcomes";

const PAGE = 12;

function FiringRow({ firing }: { firing: ListedFiring }): ReactNode {
  const t = useTranslations("schedules");
  const locale = useLocale();
  const format = useFormat();
  const { scheduled_for: from, until, task_id, cause } = firing;
  const href = task_id && firing.task_status ? `/tasks/${task_id}` : undefined;
  const said = translated(firing, "summary", locale);
  const why = said ?? t(`fate.${fateOf(firing)}.why`);
  const end = format.date(until) === format.date(from) ? format.timeToSecond(until) : format.stamp(until);
  const time = (
    <time dateTime={from} title={format.exact(from)}>
      {format.stamp(from)}
    </time>
  );
  const detail = (
    <div className="flex items-baseline gap-1.5 text-muted">
      {firing.late && <Badge tone="warn">{t("history.late")}</Badge>}
      {cause !== "clock" && <Badge>{t(`history.${cause}`)}</Badge>}
      <span className={said && !firing.warning ? "truncate" : "whitespace-normal"}>{why}</span>
    </div>
  );
  return (
    <Row href={href} className="*:py-2 *:align-top *:first:pl-3.5! last:*:border-b-0">
      <Td>
        <div className="flex flex-wrap items-start justify-between gap-x-3">
          <span>
            {href ? (
              <Link href={href} prefetch={false}>
                {time}
              </Link>
            ) : (
              time
            )}
            {firing.count > 1 && <span className="block text-xs text-faint">{t("history.until", { end })}</span>}
          </span>
          <span className="@xl:hidden">
            <Outcome firing={firing} />
          </span>
        </div>
        <div className="mt-0.5 text-xs @xl:hidden">{detail}</div>
      </Td>
      <Td className="@max-xl:hidden">
        <Outcome firing={firing} />
      </Td>
      <Td className="pr-3.5! @max-xl:hidden">{detail}</Td>
    </Row>
  );
}

/** Every due time and what became of it, with the reason when it didn't run. */
export function History({ id }: { id: string }): ReactNode {
  const t = useTranslations("schedules.history");
  const on = {
    schedule: (schedule: { id: string }) => schedule.id === id,
    task: (task: Task, previous: Task | undefined) => task.schedule_id === id && taskMoved(task, previous),
  };
  const firings = useLiveList<ListedFiring>(withParams(`/schedules/${id}/firings`, { limit: PAGE }), on);
  return (
    <Section title={t("title")}>
      <div className="panel @container overflow-hidden">
        <Loaded live={firings}>
          {(rows) =>
            rows.length === 0 ? (
              <p className="px-3.5 py-6 text-center text-muted">{t("empty")}</p>
            ) : (
              <Table label={t("title")}>
                <thead className="@max-xl:hidden">
                  <tr>
                    <Th className="w-50 pl-3.5!">{t("due")}</Th>
                    <Th className="w-42">{t("outcome")}</Th>
                    <Th>{t("detail")}</Th>
                  </tr>
                </thead>
                <tbody>
                  {rows.map((row) => (
                    <FiringRow key={row.id} firing={row} />
                  ))}
                </tbody>
              </Table>
            )
          }
        </Loaded>
      </div>
      <LoadMore list={firings} />
      <p className="mt-2 text-xs text-faint">{t("footnote")}</p>
    </Section>
  );
}
