"use client";

import { useTranslations } from "next-intl";
import type { ChangeEvent, ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { Field } from "@/components/ui/field";
import { Input, Select } from "@/components/ui/input";
import type { ChannelField, FieldPath } from "@/lib/domain/channel/kinds";
import { SecretInput } from "../secret-input";

function randomBytes(count: number): number[] {
  return [...crypto.getRandomValues(new Uint8Array(count))];
}

/** The secrets that the user invents instead of pasting. They are shown while typed, since the other end needs them too. */
const GENERATORS: Record<string, () => string> = {
  signingKey: () => `whsec_${btoa(String.fromCharCode(...randomBytes(24)))}`,
  topic: () => `belfry-${randomBytes(16).reduce((text, byte) => text + (byte % 32).toString(32), "")}`,
};

interface ConfigFieldProps {
  path: FieldPath;
  field: ChannelField;
  /** For a secret, undefined keeps the saved one and null removes it. */
  value: string | null | undefined;
  /** Whether the server holds a secret for it. */
  saved: boolean;
  error: string | undefined;
  className?: string;
  onChange(value: string | null | undefined): void;
}

export function ConfigField({ path, field, value, saved, error, className, onChange }: ConfigFieldProps): ReactNode {
  const t = useTranslations("channels");
  const keySaved = useTranslations("settings")("keySaved");
  const { format, secret, optional, fallback, example } = field;
  const label = t(`field.${path}`);
  const kept = saved && value !== null;
  const generate = typeof format === "string" ? GENERATORS[format] : undefined;
  const control = {
    value: value ?? "",
    required: !optional && !fallback && !kept,
    placeholder: kept ? keySaved : (fallback ?? example),
    spellCheck: false,
    autoCapitalize: "none",
    onChange: ({ target }: ChangeEvent<HTMLInputElement>) =>
      onChange(secret ? target.value || undefined : target.value),
  };
  return (
    <Field label={optional ? t("optional", { label }) : label} error={error} className={className}>
      <div className="flex items-center gap-1.5">
        {typeof format !== "string" ? (
          <Select className="grow" value={value ?? fallback} onChange={({ target }) => onChange(target.value)}>
            {format.map((option) => (
              <option key={option} value={option}>
                {t(`option.${option as "tls"}`)}
              </option>
            ))}
          </Select>
        ) : secret && !generate && format !== "url" ? (
          <SecretInput saved={kept} {...control} />
        ) : (
          <Input autoComplete="off" {...control} />
        )}
        {generate && value && <CopyButton text={value} />}
        {generate && <Button onClick={() => onChange(generate())}>{t("generate")}</Button>}
        {optional && kept && <Button onClick={() => onChange(null)}>{t("removeSecret")}</Button>}
      </div>
    </Field>
  );
}
