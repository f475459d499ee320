"use client";

import { useTranslations } from "next-intl";
import { type FormEvent, type ReactNode, useState } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Segmented } from "@/components/ui/segmented";
import { useKeptForm } from "@/lib/client/form";
import type { SearchChange } from "@/lib/domain/settings-change";
import type { SettingsView } from "@/lib/domain/wire/settings";
import { SecretInput } from "./secret-input";
import { useSave } from "./use-save";

type Kind = SearchChange["kind"] | "off";

export function SearchForm({ settings: { search } }: { settings: SettingsView }): ReactNode {
  const t = useTranslations("settings");
  const save = useSave();
  const { edits, change, discard } = useKeptForm<{ kind: Kind; url: string }>("search");
  // Not kept, so that it stays out of the browser's storage.
  const [apiKey, setApiKey] = useState("");
  const savedKind = search?.kind ?? "off";
  const kind = edits.kind ?? savedKind;
  const saved = kind === savedKind ? search : null;
  const url = edits.url ?? saved?.url ?? "";
  const changed = kind !== savedKind || (kind === "searxng" ? edits.url !== undefined : apiKey !== "");

  async function submit(event: FormEvent): Promise<void> {
    event.preventDefault();
    const next = kind === "off" ? null : { kind, ...(kind === "searxng" ? { url } : { api_key: apiKey }) };
    if (!(await save.run({ search: next })).ok) return;
    discard();
    setApiKey("");
    toast.success(t("saved"));
  }

  function choose(next: Kind): void {
    change({ kind: next });
    setApiKey("");
  }

  return (
    <form className="panel grid gap-3 px-4 py-3" onSubmit={(event) => void submit(event)}>
      <div className="flex flex-wrap items-center justify-between gap-2">
        <Segmented<Kind>
          label={t("search.service")}
          value={kind}
          onChange={choose}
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
            value={url}
            onChange={({ target }) => change({ url: target.value })}
          />
        </Field>
      )}
      {(kind === "brave" || kind === "tavily") && (
        <Field
          label={t("apiKey")}
          hint={t(saved?.key === "lost" ? "keyLost" : "keys.hint")}
          error={save.error?.message}
        >
          <SecretInput saved={saved?.key === "set"} value={apiKey} onChange={({ target }) => setApiKey(target.value)} />
        </Field>
      )}
    </form>
  );
}
