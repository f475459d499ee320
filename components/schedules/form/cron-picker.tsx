"use client";

import { useLocale, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Field } from "@/components/ui/field";
import { Input, Select } from "@/components/ui/input";
import type { DraftProps } from "./draft";
import { type Picked, readPicked, REPEATS, toCron, USUAL } from "./picked";

const pad = (value: number): string => String(value).padStart(2, "0");

function Weekdays({ days, onChange }: { days: number[]; onChange(days: number[]): void }): ReactNode {
  const t = useTranslations("schedules.form");
  const names = new Intl.DateTimeFormat(useLocale(), { weekday: "short", timeZone: "UTC" });
  return (
    <div role="group" aria-label={t("days")} className="col-span-full flex gap-1">
      {[1, 2, 3, 4, 5, 6, 0].map((day) => {
        const on = days.includes(day);
        const toggled = on ? days.filter((other) => other !== day) : [...days, day];
        return (
          <button
            key={day}
            type="button"
            aria-pressed={on}
            onClick={() => toggled.length > 0 && onChange(toggled)}
            className="h-8 flex-1 rounded-md border border-line-strong text-xs font-medium text-muted hover:bg-hover aria-pressed:border-brass aria-pressed:bg-brass-soft aria-pressed:text-brass"
          >
            {/* 1 January 2023 was a Sunday. */}
            {names.format(Date.UTC(2023, 0, 1 + day))}
          </button>
        );
      })}
    </div>
  );
}

function TimeOfDay({ picked, pick }: { picked: Picked; pick(changes: Partial<Picked>): void }): ReactNode {
  const t = useTranslations("schedules.form");
  // A half-erased time reads as "", and must not snap back under the user's fingers.
  const [erased, setErased] = useState(false);
  if (picked.repeat === "hourly") {
    return (
      <Field label={t("minute")}>
        <Select value={picked.minute} onChange={({ target }) => pick({ minute: Number(target.value) })}>
          {Array.from({ length: 60 }, (_, minute) => (
            <option key={minute} value={minute}>{`:${pad(minute)}`}</option>
          ))}
        </Select>
      </Field>
    );
  }
  return (
    <Field label={t("time")}>
      <Input
        type="time"
        value={erased ? "" : `${pad(picked.hour)}:${pad(picked.minute)}`}
        onBlur={() => setErased(false)}
        onChange={({ target: { value } }) => {
          setErased(value === "");
          if (value) pick({ hour: Number(value.slice(0, 2)), minute: Number(value.slice(3, 5)) });
        }}
      />
    </Field>
  );
}

/** Choices for people who don't know cron and the expression for those who do; each follows the other. */
export function CronPicker({ draft, change, errors }: DraftProps): ReactNode {
  const t = useTranslations("schedules.form");
  const picked = readPicked(draft.cron);
  const pick = (changes: Partial<Picked>): void => change({ cron: toCron({ ...(picked ?? USUAL), ...changes }) });
  return (
    <div className="grid grid-cols-2 gap-3 sm:grid-cols-[1fr_7.5rem_1.25fr]">
      <Field label={t("repeat")}>
        <Select
          value={picked?.repeat ?? "custom"}
          onChange={({ target }) => pick({ repeat: target.value as Picked["repeat"] })}
        >
          {REPEATS.map((repeat) => (
            <option key={repeat} value={repeat}>
              {t(`repeats.${repeat}`)}
            </option>
          ))}
          {!picked && <option value="custom">{t("repeats.custom")}</option>}
        </Select>
      </Field>
      {picked ? (
        <TimeOfDay picked={picked} pick={pick} />
      ) : (
        <Field label={t("time")}>
          <Input disabled value="—" />
        </Field>
      )}
      <Field label={t("cron")} hint={t("cronHint")} className="max-sm:order-last max-sm:col-span-full">
        <Input
          className="font-mono"
          spellCheck={false}
          autoCapitalize="off"
          aria-invalid={Boolean(errors.cron_expr)}
          value={draft.cron}
          onChange={({ target }) => change({ cron: target.value })}
        />
      </Field>
      {picked?.repeat === "weekly" && <Weekdays days={picked.days} onChange={(days) => pick({ days })} />}
      {picked?.repeat === "monthly" && (
        <Field label={t("date")} hint={Number(picked.date) > 28 && t("dateHint")} className="col-span-full">
          <Select className="w-40" value={picked.date} onChange={({ target }) => pick({ date: target.value })}>
            {Array.from({ length: 31 }, (_, at) => (
              <option key={at}>{at + 1}</option>
            ))}
            <option value="L">{t("lastDay")}</option>
          </Select>
        </Field>
      )}
    </div>
  );
}
