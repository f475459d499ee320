"use client";

import { Flag } from "lucide-react";
import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { Row, Table, Td, Th } from "@/components/ui/table";
import { useFormat } from "@/lib/client/format";
import type { Ledger } from "@/lib/domain/wire/insights";
import { amountOf, type Measure, useSpendText } from "./measure";

export interface LedgerRow extends Ledger {
  key: string;
  name: string;
  href: string | undefined;
  flagged?: boolean;
  /** The length of the list that `href` opens. */
  tasks?: ReactNode;
}

interface LedgerTableProps {
  label: string;
  /** The heading of the first column. */
  subject: string;
  rows: LedgerRow[];
  measure: Measure;
  /** Adds the count of tasks, and the columns that tell whether delegating paid off. */
  delegation?: boolean;
}

export function LedgerTable({ label, subject, rows, measure, delegation }: LedgerTableProps): ReactNode {
  const t = useTranslations("insights");
  const format = useFormat();
  const text = useSpendText();
  const sorted = rows.toSorted((a, b) => amountOf(b, measure) - amountOf(a, measure));
  const most = Math.max(...rows.map((row) => amountOf(row, measure))) || 1;
  const rate = (share: number | null): string => (share === null ? "—" : format.percent(share));
  const ended = (row: Ledger): number => row.completed + row.failed + row.cancelled;
  const runsHidden = delegation ? "max-xl:hidden" : "max-sm:hidden";
  const adoption = (row: LedgerRow): ReactNode => (
    <span className={cn(row.flagged && "font-medium text-warn")}>
      {row.flagged && <Flag role="img" aria-label={t("flagged")} className="inline size-3 align-[-1px]" />}{" "}
      {rate(row.adoption_rate)}
    </span>
  );
  return (
    <div className="panel overflow-hidden">
      <Table
        label={label}
        className="[&_tbody_tr:last-child>*]:border-b-0 [&_tr>*+*]:text-right [&_tr>:first-child]:pl-4 [&_tr>:last-child]:pr-4"
      >
        <thead>
          <tr>
            <Th>{subject}</Th>
            <Th className="w-24 max-sm:pr-4 lg:w-56">{t(`measure.${measure}`)}</Th>
            {delegation && <Th className="w-20 max-sm:hidden">{t("tasks")}</Th>}
            <Th className={cn("w-20", runsHidden)}>{t("runs")}</Th>
            <Th className="w-24 max-xl:hidden">{t("meanTime")}</Th>
            {delegation && <Th className="w-28 max-lg:hidden">{t("keptOutShort")}</Th>}
            <Th className={cn("max-sm:hidden", delegation ? "w-20" : "w-24")}>{t("successShort")}</Th>
            {delegation && <Th className="w-24 max-sm:hidden">{t("adoptionShort")}</Th>}
          </tr>
        </thead>
        <tbody>
          {sorted.map((row) => (
            <Row key={row.key} href={row.href}>
              <Td title={row.name} className="normal-nums max-sm:py-2 max-sm:wrap-anywhere max-sm:whitespace-normal">
                <span className={row.href ? "font-medium" : "text-muted"}>
                  {row.href ? <Link href={row.href}>{row.name}</Link> : row.name}
                </span>
                <div className="flex flex-wrap gap-x-3 text-xs text-muted sm:hidden">
                  <span>
                    {t("successShort")} {rate(row.success_rate)}
                  </span>
                  {delegation && (
                    <span>
                      {t("adoptionShort")} {adoption(row)}
                    </span>
                  )}
                </div>
              </Td>
              <Td className="max-sm:pr-4">
                <div className="flex items-center justify-end gap-3">
                  <div aria-hidden className="h-1.5 grow rounded-full bg-hover max-lg:hidden">
                    <div
                      className="h-full rounded-full bg-chart"
                      style={{ width: `${(amountOf(row, measure) / most) * 100}%` }}
                    />
                  </div>
                  <span className="lg:min-w-16">{text(measure, row)}</span>
                </div>
              </Td>
              {delegation && <Td className="max-sm:hidden">{row.tasks}</Td>}
              <Td className={cn("text-muted", runsHidden)}>{format.number(ended(row))}</Td>
              <Td className="text-muted max-xl:hidden">
                {row.seconds > 0 ? format.duration((row.seconds * 1000) / ended(row)) : "—"}
              </Td>
              {delegation && (
                <Td className="text-muted max-lg:hidden">
                  {row.adoption_rate === null ? "—" : format.compact(row.kept_out_tokens)}
                </Td>
              )}
              <Td className="max-sm:hidden">{rate(row.success_rate)}</Td>
              {delegation && <Td className="max-sm:hidden">{adoption(row)}</Td>}
            </Row>
          ))}
        </tbody>
      </Table>
    </div>
  );
}
