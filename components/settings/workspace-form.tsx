"use client";

import { useTranslations } from "next-intl";
import { type FormEvent, type ReactNode } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { keep, useKept } from "@/lib/client/kept";
import type { SettingsView } from "@/lib/domain/wire/settings";
import { FixedBy } from "./setting-row";
import { useSave } from "./use-save";

export function WorkspaceForm({ settings }: { settings: SettingsView }): ReactNode {
  const t = useTranslations("settings");
  const save = useSave();
  const draft = useKept<string>("workspace") ?? null;
  const setDraft = (typed: string | null): void => keep("workspace", typed ?? undefined);
  const fixedBy = settings.fixed.workspace;

  async function submit(event: FormEvent): Promise<void> {
    event.preventDefault();
    if (draft === null || !(await save.run({ workspace: draft.trim() || null })).ok) return;
    setDraft(null);
    toast.success(t("saved"));
  }

  return (
    <form className="panel px-4 py-3" onSubmit={(event) => void submit(event)}>
      <Field
        label={t("workspace.label")}
        hint={fixedBy ? <FixedBy variable={fixedBy} /> : t("workspace.hint")}
        error={save.error?.message}
      >
        <div className="flex gap-1.5">
          <Input
            className="font-mono text-xs"
            autoCapitalize="none"
            spellCheck={false}
            disabled={fixedBy !== undefined}
            value={draft ?? settings.workspace}
            onChange={(event) => setDraft(event.target.value)}
          />
          {!fixedBy && (
            <Button type="submit" disabled={draft === null} pending={save.pending}>
              {t("save")}
            </Button>
          )}
        </div>
      </Field>
    </form>
  );
}
