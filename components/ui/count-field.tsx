"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { countOf } from "@/lib/client/count";
import { Field } from "./field";
import { Input } from "./input";

interface CountFieldProps {
  label: string;
  hint?: string;
  error: string | undefined;
  placeholder: string;
  value: string;
  onChange(event: { target: { value: string } }): void;
}

/** A count as people write it. Shorthand such as 20k is shown as it was read. */
export function CountField({ label, hint, error, ...input }: CountFieldProps): ReactNode {
  const t = useTranslations("forms");
  const count = countOf(input.value);
  const reading = count && /\p{L}/u.test(input.value) ? t("readAs", { count }) : undefined;
  return (
    <Field label={label} hint={reading ?? hint} error={error && Number.isNaN(count) ? t("notCount") : error}>
      <Input autoComplete="off" autoCapitalize="off" {...input} />
    </Field>
  );
}
