import { useQuery } from "@tanstack/react-query";
import { Download, FileText } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { CodeBlock } from "@/components/ui/code-block";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import { Markdown } from "@/components/ui/markdown";
import { Section } from "@/components/ui/page";
import { Loading } from "@/components/ui/states";
import { ApiError, withParams } from "@/lib/client/api";
import { decodeText } from "@/lib/domain/decode-text";
import type { Task } from "@/lib/domain/wire/task";

const PREVIEW_BYTES = 200_000;

function fileUrl(task: Task, path: string, download?: true): string {
  return withParams(`/api/v1/tasks/${task.id}/file`, { path, download });
}

async function readPreview(url: string): Promise<{ text: string; cut: boolean }> {
  const response = await fetch(url);
  if (!response.ok) {
    const { error } = (await response.json()) as { error: { message: string } };
    throw new ApiError(response.status, error.message);
  }
  const blob = await response.blob();
  const head = new Uint8Array(await blob.slice(0, PREVIEW_BYTES).arrayBuffer());
  return { text: decodeText(head), cut: blob.size > PREVIEW_BYTES };
}

export function Files({ task, paths }: { task: Task; paths: string[] }): ReactNode {
  const t = useTranslations("tasks.files");
  const [viewed, setViewed] = useState<string | null>(null);
  return (
    <Section title={t("title")}>
      <ul className="flex flex-wrap gap-2">
        {paths.map((path) => (
          <li key={path} className="panel flex max-w-full items-center">
            <button
              type="button"
              onClick={() => setViewed(path)}
              className="flex h-9 min-w-0 items-center gap-2 rounded-l-lg px-3 hover:bg-sunken"
            >
              <FileText className="size-4 shrink-0 text-faint" />
              <span className="truncate font-mono text-xs">{path}</span>
            </button>
            <a
              download
              href={fileUrl(task, path, true)}
              aria-label={t("downloadOne", { path })}
              className="grid size-9 shrink-0 place-items-center rounded-r-lg border-l text-muted hover:bg-sunken hover:text-ink"
            >
              <Download className="size-4" />
            </a>
          </li>
        ))}
      </ul>
      {viewed !== null && (
        <Dialog open onOpenChange={() => setViewed(null)} title={viewed} className="max-w-3xl wrap-anywhere">
          <Preview url={fileUrl(task, viewed)} path={viewed} />
          <DialogActions>
            <Button asChild>
              <a download href={fileUrl(task, viewed, true)}>
                <Download />
                {t("download")}
              </a>
            </Button>
          </DialogActions>
        </Dialog>
      )}
    </Section>
  );
}

function Preview({ url, path }: { url: string; path: string }): ReactNode {
  const t = useTranslations("tasks.files");
  // No event tells of a change on disk, so it is read afresh each time that it is opened.
  const { data, error } = useQuery({ queryKey: [url], queryFn: () => readPreview(url), gcTime: 0 });
  if (error) return <Callout tone="danger">{error.message}</Callout>;
  if (!data) return <Loading />;
  const extension = /\.(\w+)$/.exec(path)?.[1]?.toLowerCase();
  return (
    <div className="grid grid-cols-1 gap-3">
      {data.cut && <Callout>{t("cut")}</Callout>}
      {extension === "md" ? <Markdown text={data.text} /> : <CodeBlock code={data.text} language={extension} />}
    </div>
  );
}
