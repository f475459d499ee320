"use client";

import { useTranslations } from "next-intl";
import { lazy, memo, type ReactNode, Suspense } from "react";
import { cn } from "./cn";
import { CopyButton } from "./copy-button";

const Highlighted = lazy(() => import("./highlighted"));
const HIGHLIGHT_UP_TO = 20_000;

interface CodeBlockProps {
  code: string;
  language?: string;
  /** Shown in place of the language. */
  title?: string;
  /** Wraps long lines and limits the height, as suits a tool's input and output. */
  wrap?: boolean;
  className?: string;
}

export const CodeBlock = memo(function CodeBlock({
  code,
  language,
  title,
  wrap,
  className,
}: CodeBlockProps): ReactNode {
  const t = useTranslations("ui");
  return (
    <div className={cn("min-w-0 overflow-hidden rounded-lg border bg-sunken", className)}>
      <div className="flex h-8 items-center justify-between pr-0.5 pl-3 text-xs text-faint">
        <span className="truncate">{title ?? language ?? t("code")}</span>
        <CopyButton text={code} />
      </div>
      <pre
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard must be able to scroll it
        tabIndex={0}
        className={cn(
          "overflow-auto px-3 pb-2.5 font-mono text-[0.78rem] leading-5 text-ink -outline-offset-2",
          wrap && "max-h-72 wrap-anywhere whitespace-pre-wrap",
        )}
      >
        <code>
          {language && code.length <= HIGHLIGHT_UP_TO ? (
            <Suspense fallback={code}>
              <Highlighted code={code} language={language} />
            </Suspense>
          ) : (
            code
          )}
        </code>
      </pre>
    </div>
  );
});
