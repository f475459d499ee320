"use client";

import {
  Bot,
  CalendarClock,
  ChevronRight,
  CircleAlert,
  FilePen,
  FileText,
  FolderSearch,
  Globe,
  ListChecks,
  LoaderCircle,
  type LucideIcon,
  Search,
  SquareTerminal,
  Wrench,
} from "lucide-react";
import { useMessages, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { headline } from "@/lib/domain/text";
import type { Call } from "@/lib/domain/wire/thread";
import { cn } from "./cn";
import { CodeBlock } from "./code-block";
import { Duration } from "./time";

const ICONS: Record<string, LucideIcon> = {
  read: FileText,
  write: FilePen,
  edit: FilePen,
  glob: FolderSearch,
  grep: Search,
  bash: SquareTerminal,
  webfetch: Globe,
  websearch: Globe,
  todowrite: ListChecks,
  cron: CalendarClock,
  task: Bot,
};

const FITS_A_LINE = 30;

/** Most telling first. */
const MAIN_ARGUMENTS = [
  "command",
  "filePath",
  "pattern",
  "url",
  "query",
  "name",
  "label",
  "description",
  "task_description",
  "prompt",
];

export function ToolIcon({ tool }: { tool: string }): ReactNode {
  const name = Object.hasOwn(ICONS, tool) ? tool : /cron|task/.exec(tool)?.[0];
  const Icon = ICONS[name ?? ""] ?? Wrench;
  return <Icon className="text-faint" />;
}

export function mainArgument(input: unknown): string {
  if (typeof input !== "object" || input === null) return "";
  const given = input as Record<string, unknown>;
  const candidates = [...MAIN_ARGUMENTS.map((name) => given[name]), ...Object.values(given)];
  return headline(candidates.find((value): value is string => typeof value === "string" && value !== "") ?? "", 200);
}

/** A built-in tool's verb in the user's language; any other tool goes by its name. */
export function useToolVerb(): (tool: string) => string {
  const verbs: Record<string, string> = useMessages().ui.tool;
  return (tool) => (Object.hasOwn(verbs, tool) ? (verbs[tool] ?? tool) : tool);
}

/** An argument of several lines, such as a script or a file, is unreadable as a JSON string and gets its own block. */
function Arguments({ input }: { input: unknown }): ReactNode {
  const t = useTranslations("ui.call");
  if (typeof input !== "object" || input === null) return <CodeBlock wrap title={t("input")} code={String(input)} />;
  const long = Object.entries(input).filter(([, value]) => typeof value === "string" && value.includes("\n"));
  const short = Object.entries(input).filter(([name]) => !long.some(([other]) => other === name));
  const json = JSON.stringify(Object.fromEntries(short), null, 2);
  return (
    <>
      {short.length > 0 && <CodeBlock wrap title={t("input")} language="json" code={json} />}
      {long.map(([name, text]) => (
        <CodeBlock key={name} wrap title={name} code={text} />
      ))}
    </>
  );
}

export function CallDetails({ call, outputOnly }: { call: Call; outputOnly?: boolean }): ReactNode {
  const t = useTranslations("ui.call");
  return (
    <div className="grid gap-1.5">
      {!outputOnly && <Arguments input={call.input} />}
      {call.output !== null && (
        <CodeBlock
          wrap
          title={t(call.is_error ? "failed" : "output")}
          code={call.output || t("noOutput")}
          className={cn(call.is_error && "border-danger/30 bg-danger-soft")}
        />
      )}
    </div>
  );
}

/** One line (verb, main argument, duration) that opens to the input and output. An error starts open. */
export function ToolCall({ call }: { call: Call }): ReactNode {
  const t = useTranslations("ui.call");
  const verb = useToolVerb();
  const [chosen, setChosen] = useState<boolean | null>(null);
  const open = chosen ?? call.is_error;
  const argument = mainArgument(call.input);
  const values = Object.values(call.input ?? {});
  const saysAll = values.length === 1 && values[0] === argument && argument.length <= FITS_A_LINE;
  return (
    <div className="min-w-0 text-sm">
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setChosen(!open)}
        className="group/call flex h-7 w-full items-center gap-2 rounded-md text-left text-muted hover:text-ink [&_svg]:size-3.5 [&_svg]:shrink-0"
      >
        {call.output === null && <LoaderCircle aria-label={t("running")} className="animate-spin text-info" />}
        {call.is_error && <CircleAlert aria-label={t("failed")} className="text-danger" />}
        {call.output !== null && !call.is_error && <ToolIcon tool={call.tool} />}
        <span className="max-w-1/2 shrink-0 truncate font-medium">{verb(call.tool)}</span>
        {argument && <span className="truncate font-mono text-xs text-faint">{argument}</span>}
        <ChevronRight className={cn("text-faint transition-transform", open && "rotate-90")} />
        {(call.output === null || call.finished_at) && (
          <Duration from={call.started_at} to={call.finished_at} className="ml-auto text-xs text-faint" />
        )}
      </button>
      {open && (
        <div className="mt-0.5 mb-2 pl-5.5">
          <CallDetails call={call} outputOnly={saysAll && call.output !== null} />
        </div>
      )}
    </div>
  );
}
