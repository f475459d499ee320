import { useLocale } from "next-intl";
import { Fragment, type ReactNode } from "react";
import { revealed } from "@/lib/domain/approval/describe";
import type { Fact } from "@/lib/domain/wire/approval";

/** What a call is given, as labelled text. */
export function ArgumentList({ facts }: { facts: Fact[] }): ReactNode {
  const locale = useLocale();
  if (facts.length === 0) return null;
  return (
    <dl className="grid grid-cols-[fit-content(40%)_minmax(0,1fr)] gap-x-4 gap-y-1 rounded-lg border bg-sunken px-3 py-2 wrap-anywhere">
      {facts.map(({ label, value }, at) => (
        <Fragment key={at}>
          <dt className="text-faint">{revealed(label[locale])}</dt>
          <dd className="whitespace-pre-wrap">{revealed(value[locale])}</dd>
        </Fragment>
      ))}
    </dl>
  );
}
