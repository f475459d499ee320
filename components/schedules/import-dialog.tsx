"use client";

import { CircleMinus, FileUp } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useRef, useState } from "react";
import { toast } from "sonner";
import { importSchedulesAction } from "@/app/actions/import";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import { Loading } from "@/components/ui/states";
import { useAction } from "@/lib/client/action";
import { LIMITS } from "@/lib/domain/limits";
import type { ImportResult, ImportSource } from "@/lib/domain/wire/import";
import { isWatch, KindIcon, RuleWords } from "./rule-words";

const TOOLS: Record<ImportSource, string> = {
  finchbot: "FinchBot",
  nanobot: "nanobot",
  openclaw: "OpenClaw",
  belfry: "Belfry",
};

const PLACES = [
  [TOOLS.finchbot, "~/.finchbot/workspace/data/cron/jobs.json"],
  [TOOLS.nanobot, "~/.nanobot/workspace/cron/jobs.json"],
  [TOOLS.openclaw, "openclaw cron list --all --json > jobs.json"],
];

function Group({ title, children }: { title: string; children: ReactNode[] }): ReactNode {
  if (children.length === 0) return null;
  return (
    <section aria-label={title}>
      <h3 className="mb-1.5 font-medium">{title}</h3>
      <ul className="divide-y rounded-lg border *:flex *:gap-2.5 *:px-3 *:py-2 [&_svg]:mt-0.5">{children}</ul>
    </section>
  );
}

function Preview({ result: { source, imported, skipped } }: { result: ImportResult }): ReactNode {
  const t = useTranslations("schedules.import");
  return (
    <>
      {imported.length === 0 && <Callout>{t("nothing")}</Callout>}
      <Group title={t("willImport", { count: imported.length, tool: TOOLS[source] })}>
        {imported.map((schedule) => (
          <li key={schedule.id}>
            <KindIcon action={schedule.action} watch={isWatch(schedule)} />
            <div className="min-w-0 grow">
              <p className="flex flex-wrap justify-between gap-x-4 text-muted">
                <span className="truncate font-medium text-ink">{schedule.name}</span>
                <RuleWords schedule={schedule} />
              </p>
              <p className="truncate text-faint">{schedule.message}</p>
            </div>
          </li>
        ))}
      </Group>
      <Group title={t("skipped", { count: skipped.length })}>
        {skipped.map(({ name, why }, at) => (
          <li key={at}>
            <CircleMinus className="size-4 shrink-0 text-faint" />
            <div className="min-w-0 wrap-anywhere">
              <p className="font-medium text-muted">{name}</p>
              <p className="text-faint">{why}</p>
            </div>
          </li>
        ))}
      </Group>
    </>
  );
}

export function ImportDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useTranslations("schedules.import");
  const ui = useTranslations("ui");
  const [name, setName] = useState<string>();
  const [problem, setProblem] = useState<string>();
  // The bytes as previewed: the file on disk may change before the click.
  const [preview, setPreview] = useState<{ bytes: ArrayBuffer; result: ImportResult }>();
  const chosen = useRef<File>(null);
  const send = useAction(importSchedulesAction, { inline: true });

  async function choose(file: File): Promise<void> {
    chosen.current = file;
    setName(file.name);
    setPreview(undefined);
    setProblem(undefined);
    if (file.size > LIMITS.requestBytes) return setProblem(t("tooLarge", { size: LIMITS.requestBytes / 1e6 }));
    const bytes = await file.arrayBuffer().catch(() => setProblem(t("unreadable")));
    const answer = bytes && (await send.run({ bytes, dry_run: true }));
    if (!bytes || !answer || chosen.current !== file) return;
    if (answer.ok) setPreview({ bytes, result: answer.data });
    else setProblem(answer.error.message);
  }

  async function confirm(bytes: ArrayBuffer): Promise<void> {
    const answer = await send.run({ bytes, dry_run: false });
    if (!answer.ok) return setProblem(answer.error.message);
    toast.success(t("done", { count: answer.data.imported.length }));
    onClose();
  }

  const count = preview?.result.imported.length ?? 0;
  return (
    <Dialog open onOpenChange={onClose} title={t("title")} description={t("description")} className="max-w-xl">
      <div className="grid grid-cols-1 gap-4">
        <div className="relative flex items-center justify-center gap-2 rounded-lg border border-dashed border-control px-4 py-6 outline-brass hover:bg-sunken has-focus-visible:outline-2">
          <FileUp className="size-4 shrink-0 text-brass" />
          <span className="truncate font-medium">{name ?? t("choose")}</span>
          <input
            type="file"
            aria-label={t("choose")}
            className="absolute inset-0 w-full cursor-pointer opacity-0"
            onChange={({ target }) => {
              if (target.files?.[0]) void choose(target.files[0]);
              // So that the same file, once mended, can be chosen again.
              target.value = "";
            }}
          />
        </div>
        {problem && (
          <div role="alert">
            <Callout tone="danger">{problem}</Callout>
          </div>
        )}
        {preview && <Preview result={preview.result} />}
        {!preview && send.pending && <Loading rows={3} />}
        {!preview && !send.pending && (
          <dl className="grid grid-cols-[auto_1fr] items-baseline gap-x-4 gap-y-1.5 text-muted">
            {PLACES.map(([tool, place]) => (
              <div key={tool} className="contents">
                <dt>{tool}</dt>
                <dd className="font-mono text-xs wrap-anywhere">{place}</dd>
              </div>
            ))}
          </dl>
        )}
      </div>
      <DialogActions>
        <Button onClick={onClose}>{ui("cancel")}</Button>
        <Button
          variant="primary"
          disabled={count === 0}
          pending={count > 0 && send.pending}
          onClick={() => preview && confirm(preview.bytes)}
        >
          {t("confirm", { count })}
        </Button>
      </DialogActions>
    </Dialog>
  );
}
