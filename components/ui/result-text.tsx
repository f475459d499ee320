import type { ReactNode } from "react";
import { cn } from "./cn";
import { Markdown } from "./markdown";

interface ResultTextProps {
  text: string;
  /** This much of it is a person's own words, which show as they were typed. The rest is Markdown. */
  plainChars: number;
  className?: string;
}

export function ResultText({ text, plainChars, className }: ResultTextProps): ReactNode {
  const rest = text.slice(plainChars);
  return (
    <>
      {plainChars > 0 && (
        <p className={cn("text-base wrap-anywhere whitespace-pre-wrap not-last:mb-2", className)}>
          {text.slice(0, plainChars)}
        </p>
      )}
      {rest && <Markdown text={rest} className={className} />}
    </>
  );
}
