"use client";

import { ChevronDown, Search } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";
import { useFieldProps } from "./field";

// iOS zooms the page when a field under 16 px takes the focus.
const CONTROL =
  "block w-full min-w-0 rounded-md border border-line-strong bg-surface px-2.5 text-sm text-ink -outline-offset-1 placeholder:text-faint disabled:bg-sunken disabled:text-faint aria-invalid:border-danger pointer-coarse:text-[1rem]";

export function Input({ className, ...rest }: ComponentProps<"input">): ReactNode {
  return <input {...useFieldProps()} className={cn(CONTROL, "h-8", className)} {...rest} />;
}

/** Grows with its text. */
export function Textarea({ className, ...rest }: ComponentProps<"textarea">): ReactNode {
  const classes = cn(CONTROL, "field-sizing-content max-h-80 min-h-18 py-1.5", className);
  return <textarea {...useFieldProps()} className={classes} {...rest} />;
}

/** The browser's own, which phones and screen readers handle best. Its children are `option`s. */
export function Select({ className, ...rest }: ComponentProps<"select">): ReactNode {
  return (
    <div className={cn("relative min-w-0", className)}>
      <select {...useFieldProps()} className={cn(CONTROL, "h-8 appearance-none truncate pr-7")} {...rest} />
      <ChevronDown className="pointer-events-none absolute top-2.25 right-2 size-3.5 text-faint" />
    </div>
  );
}

export function SearchInput({ label, className, ...rest }: ComponentProps<"input"> & { label: string }): ReactNode {
  return (
    <div className={cn("relative min-w-0", className)}>
      <Search className="pointer-events-none absolute top-2.25 left-2.5 size-3.5 text-faint" />
      <Input type="search" aria-label={label} placeholder={label} className="pl-8" {...rest} />
    </div>
  );
}
