"use client";

import { Switch as Radix } from "radix-ui";
import type { ReactNode } from "react";
import { cn } from "./cn";
import { useFieldProps } from "./field";

export function Switch({ className, ...rest }: Radix.SwitchProps): ReactNode {
  return (
    <Radix.Root
      {...useFieldProps()}
      className={cn(
        "relative inline-flex h-4.5 w-8 shrink-0 items-center rounded-full bg-control align-middle transition-colors after:absolute after:-inset-1.5 disabled:opacity-45 aria-checked:bg-brass",
        className,
      )}
      {...rest}
    >
      <Radix.Thumb className="size-3.5 translate-x-0.5 rounded-full bg-surface transition-transform data-[state=checked]:translate-x-4" />
    </Radix.Root>
  );
}
