"use client";

import { Lock } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ComponentProps, ReactNode } from "react";
import { cn } from "@/components/ui/cn";

/** A card whose children are rows. */
export function Rows({ className, ...rest }: ComponentProps<"div">): ReactNode {
  return <div className={cn("panel divide-y", className)} {...rest} />;
}

interface SettingRowProps {
  label: ReactNode;
  hint?: ReactNode;
  /** Ties the label to its control. */
  htmlFor?: string;
  /** Goes under the row, across its whole width. */
  below?: ReactNode;
  children?: ReactNode;
}

/** Words on the left and a control on the right, which drops under them where there is no room. */
export function SettingRow({ label, hint, htmlFor, below, children }: SettingRowProps): ReactNode {
  const Label = htmlFor ? "label" : "div";
  return (
    <div className="grid gap-2.5 px-4 py-3">
      <div className="flex min-w-0 flex-wrap items-center justify-between gap-x-6 gap-y-2">
        <div className="min-w-0 grow basis-52">
          <Label htmlFor={htmlFor} className="flex flex-wrap items-center gap-x-2 font-medium wrap-anywhere">
            {label}
          </Label>
          {hint && (
            <div id={htmlFor && `${htmlFor}-hint`} className="mt-0.5 text-xs wrap-anywhere text-faint">
              {hint}
            </div>
          )}
        </div>
        {children && <div className="flex max-w-full items-center gap-1.5">{children}</div>}
      </div>
      {below}
    </div>
  );
}

export function EmptyRow({ children }: { children: ReactNode }): ReactNode {
  return <p className="px-4 py-3 text-faint">{children}</p>;
}

export function FixedBy({ variable }: { variable: string }): ReactNode {
  const t = useTranslations("settings");
  return (
    <span className="inline-flex items-center gap-1">
      <Lock className="size-3 shrink-0" />
      <span>{t.rich("fixedBy", { variable, code: (text) => <code>{text}</code> })}</span>
    </span>
  );
}
