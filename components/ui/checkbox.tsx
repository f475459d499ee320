"use client";

import { Check, Minus } from "lucide-react";
import { Checkbox as Radix } from "radix-ui";
import type { ReactNode } from "react";
import { cn } from "./cn";
import { useFieldProps } from "./field";

export function Checkbox({ className, ...rest }: Radix.CheckboxProps): ReactNode {
  const Mark = rest.checked === "indeterminate" ? Minus : Check;
  return (
    <Radix.Root
      {...useFieldProps()}
      className={cn(
        "relative inline-grid size-4 shrink-0 place-items-center rounded-sm border border-brass bg-brass align-middle text-on-fill after:absolute after:-inset-1.5 disabled:opacity-45 aria-[checked=false]:border-control aria-[checked=false]:bg-surface",
        className,
      )}
      {...rest}
    >
      <Radix.Indicator>
        <Mark className="size-3" strokeWidth={3} />
      </Radix.Indicator>
    </Radix.Root>
  );
}
