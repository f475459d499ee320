"use client";

import { useTranslations } from "next-intl";
import { type FormEvent, type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Confirm, Dialog, DialogActions } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Textarea } from "@/components/ui/input";
import { useKeptForm } from "@/lib/client/form";
import { MASK } from "@/lib/domain/mcp-secrets";
import type { SettingsView } from "@/lib/domain/wire/settings";
import { useSave } from "./use-save";

const EXAMPLE = `{
  "mcpServers": {
    "memory": {
      "command": "npx",
      "args": ["-y", "@modelcontextprotocol/server-memory"]
    }
  }
}`;

interface McpDialogProps {
  /** Adding keeps the other servers; editing shows them all, and what is taken out is removed. */
  mode: "add" | "edit";
  servers: SettingsView["mcp_servers"];
  onClose(): void;
}

export function McpDialog({ mode, servers, onClose }: McpDialogProps): ReactNode {
  const t = useTranslations("settings");
  const save = useSave();
  const { edits, change, discard } = useKeptForm<{ text: string }>(`mcp:${mode}`, { secret: true });
  const { text = mode === "add" ? "" : JSON.stringify({ mcpServers: servers }, null, 2) } = edits;
  const [loss, setLoss] = useState<string | null>(null);

  function end(): void {
    discard();
    onClose();
  }

  async function submit(overwrite_mcp_servers: boolean): Promise<void> {
    const result = await save.run({
      [mode === "add" ? "add_mcp_servers" : "mcp_servers"]: text,
      overwrite_mcp_servers,
    });
    if (result.ok) end();
    else if (result.error.field === "overwrite_mcp_servers") setLoss(result.error.message);
  }

  function onSubmit(event: FormEvent): void {
    event.preventDefault();
    void submit(false);
  }

  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={t(`mcp.${mode}Title`)}
      description={t(`mcp.${mode}Hint`, { mask: MASK })}
      className="max-w-2xl"
    >
      <form onSubmit={onSubmit}>
        <Field label="JSON" hint={t("mcp.secretsHint")} error={save.error?.message}>
          <Textarea
            required={mode === "add"}
            spellCheck={false}
            autoCapitalize="none"
            className="max-h-[48dvh] min-h-48 font-mono text-xs leading-5"
            placeholder={EXAMPLE}
            value={text}
            onChange={(event) => change({ text: event.target.value })}
          />
        </Field>
        <DialogActions>
          <Button onClick={end}>{t("cancel")}</Button>
          <Button type="submit" variant="primary" pending={save.pending}>
            {t("save")}
          </Button>
        </DialogActions>
      </form>
      <Confirm
        open={loss !== null}
        onOpenChange={() => setLoss(null)}
        title={t(`mcp.${mode}LossTitle`)}
        description={loss}
        confirmLabel={t(`mcp.${mode}Loss`)}
        onConfirm={() => void submit(true)}
      />
    </Dialog>
  );
}
