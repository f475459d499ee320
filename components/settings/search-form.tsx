"use client";

import { useTranslations } from "next-intl";
import { type FormEvent, type ReactNode, useState } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Segmented } from "@/components/ui/segmented";
import type { SearchChange } from "@/lib/domain/settings-change";
import type { SettingsView } from "@/lib/domain/wire/settings";
import { SecretInput } from "./secret-input";
import { useSave } from "./use-save";

type Kind = SearchChange["kind"] | "off";

export function SearchForm({ settings: { search } }: { settings: SettingsView }): ReactNode {
  const t = useTranslations("settings");
  const save = useSave();
  const [draft, setDraft] = useState<{ kind: Kind; text?: string } | null>(null);
  const savedKind = search?.kind ?? "off";
  const kind = draft?.kind ?? savedKind;
  const saved = kind === savedKind ? search : null;
  const text = draft?.text ?? saved?.url ?? "";
  const changed = kind !== savedKind || draft?.text !== undefined;

  async function submit(event: FormEvent): Promise<void> {
    event.preventDefault();
    const next = kind === "off" ? null : { kind, ...(kind === "searxng" ? { url: text } : { api_key: text }) };
    if (!(await save.run({ search: next })).ok) return;
    setDraft(null);
    toast.success(t("saved"));
  }

  const control = {
    value: text,
    onChange: ({ target }: { target: HTMLInputElement }) => setDraft({ kind, text: target.value }),
  };
  return (
    <form className="panel grid gap-3 px-4 py-3" onSubmit={(event) => void submit(event)}>
      <div className="flex flex-wrap items-center justify-between gap-2">
        <Segmented<Kind>
          label={t("search.service")}
          value={kind}
          onChange={(next) => setDraft({ kind: next })}
          options={[
            { value: "off", label: t("search.off") },
            { value: "searxng", label: "SearXNG" },
            { value: "brave", label: "Brave" },
            { value: "tavily", label: "Tavily" },
          ]}
        />
        {changed && (
          <Button type="submit" variant="primary" pending={save.pending}>
            {t("save")}
          </Button>
        )}
      </div>
      {kind === "searxng" && (
        <Field label={t("search.url")} hint={t("search.urlHint")} error={save.error?.message}>
          <Input
            inputMode="url"
            autoCapitalize="none"
            spellCheck={false}
            placeholder="http://localhost:8888"
            {...control}
          />
        </Field>
      )}
      {(kind === "brave" || kind === "tavily") && (
        <Field
          label={t("apiKey")}
          hint={t(saved?.key === "lost" ? "keyLost" : "keys.hint")}
          error={save.error?.message}
        >
          <SecretInput saved={saved?.key === "set"} {...control} />
        </Field>
      )}
    </form>
  );
}
