"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Disclosure } from "@/components/ui/disclosure";
import { Row, Table, Td, Th } from "@/components/ui/table";
import { useFormat } from "@/lib/client/format";
import type { Insights } from "@/lib/domain/wire/insights";
import { type Measure, useSpendText } from "./measure";

/** The chart's figures, for those who would rather read them. */
export function DayTable({ days, measure }: { days: Insights["days"]; measure: Measure }): ReactNode {
  const t = useTranslations("insights");
  const format = useFormat();
  const text = useSpendText();
  return (
    <details className="border-t">
      <Disclosure className="w-full rounded-b-lg px-4 py-2 text-xs -outline-offset-2">{t("asTable")}</Disclosure>
      <Table label={t("byDay")} className="[&_tbody_tr:last-child>*]:border-b-0 [&_tr>*+*]:text-right">
        <thead>
          <tr>
            <Th className="w-32">{t("day")}</Th>
            <Th>{t("tasks")}</Th>
            <Th>{t("chat")}</Th>
            <Th className="max-sm:hidden">{t("completed")}</Th>
            <Th>{t("failed")}</Th>
          </tr>
        </thead>
        <tbody>
          {days.toReversed().map(({ day, tasks, chat }) => (
            <Row key={day}>
              <Td>{format.date(`${day}T12:00Z`, "UTC")}</Td>
              <Td>{text(measure, tasks)}</Td>
              <Td>{text(measure, chat)}</Td>
              <Td className="max-sm:hidden">{format.number(tasks.completed)}</Td>
              <Td>{format.number(tasks.failed)}</Td>
            </Row>
          ))}
        </tbody>
      </Table>
    </details>
  );
}
