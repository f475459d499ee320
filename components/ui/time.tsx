"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useClock } from "@/lib/client/clock";
import { useFormat } from "@/lib/client/format";
import { cn } from "./cn";

const MINUTE = 60_000;
const WEEK = 7 * 86_400_000;

interface TimeProps {
  at: string;
  className?: string;
}

function Stamp({ at, className, text }: TimeProps & { text: string | null }): ReactNode {
  const format = useFormat();
  return (
    <time dateTime={at} title={text ? format.exact(at) : undefined} className={cn("whitespace-nowrap", className)}>
      {text}
    </time>
  );
}

/** "5 min ago", and the date once that is over a week. */
export function RelativeTime(props: TimeProps): ReactNode {
  const t = useTranslations("ui.time");
  const format = useFormat();
  const text = useClock((now) => {
    const distance = Math.abs(Date.parse(props.at) - now);
    if (distance < MINUTE) return t("now");
    return distance < WEEK ? format.relative(props.at, now) : format.date(props.at);
  });
  return <Stamp {...props} text={text} />;
}

/** "in 3 min 5 s", then "due now". */
export function Countdown(props: TimeProps): ReactNode {
  const t = useTranslations("ui.time");
  const format = useFormat();
  const text = useClock((now) => {
    const left = Date.parse(props.at) - now;
    return left < 1000 ? t("due") : t("in", { span: format.span(left) });
  });
  return <Stamp {...props} text={text} />;
}

/** Ticks while `to` is null, and shows nothing while `from` is. */
export function Duration(props: { from: string | null; to: string | null; className?: string }): ReactNode {
  const { from, to, className } = props;
  const format = useFormat();
  const text = useClock((now) => {
    if (!from) return null;
    return to ? format.duration(Date.parse(to) - Date.parse(from)) : format.span(now - Date.parse(from));
  });
  return <span className={cn("whitespace-nowrap tabular-nums", className)}>{text}</span>;
}
