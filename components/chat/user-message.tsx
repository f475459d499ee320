import { Clock, FileText } from "lucide-react";
import { useTranslations } from "next-intl";
import { memo, type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Clamp } from "@/components/ui/clamp";
import { cn } from "@/components/ui/cn";
import { CodeBlock } from "@/components/ui/code-block";
import { type Attachment, splitAttachments } from "@/lib/client/attachments";
import { useFormat } from "@/lib/client/format";

function AttachedFile({ file }: { file: Attachment }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button size="sm" aria-expanded={open} onClick={() => setOpen(!open)} className="max-w-full">
        <FileText className="text-faint" />
        <span className="truncate">{file.name}</span>
      </Button>
      {open && (
        <CodeBlock wrap code={file.text} language={file.name.split(".").at(-1)} title={file.name} className="w-full" />
      )}
    </>
  );
}

interface UserMessageProps {
  text: string;
  at?: string;
  queued?: boolean;
}

/** Shown as typed, not as Markdown. */
export const UserMessage = memo(function UserMessage({ text, at, queued }: UserMessageProps): ReactNode {
  const t = useTranslations("chat");
  const format = useFormat();
  const { typed, files } = splitAttachments(text);
  return (
    <div className="mt-5 mb-4 flex flex-col items-end gap-1.5 pl-8 sm:pl-20">
      <h2 className="sr-only">{t("you")}</h2>
      {typed && (
        <div
          title={at && format.exact(at)}
          className={cn(
            "max-w-full rounded-2xl rounded-br-md border px-3.5 py-1.5 text-base",
            queued ? "border-dashed border-line-strong text-muted" : "border-transparent bg-hover",
          )}
        >
          <Clamp height={240}>
            <p className="wrap-anywhere whitespace-pre-wrap">{typed}</p>
          </Clamp>
        </div>
      )}
      {files.map((file, index) => (
        <AttachedFile key={index} file={file} />
      ))}
      {queued && (
        <p className="flex items-center gap-1.5 text-xs text-faint">
          <Clock className="size-3" />
          {t("queued")}
        </p>
      )}
    </div>
  );
});
