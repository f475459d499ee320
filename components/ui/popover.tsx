"use client";

import { Popover as Radix } from "radix-ui";
import type { ReactElement, ReactNode } from "react";
import { cn } from "./cn";

interface PopoverProps extends Radix.PopoverProps {
  trigger: ReactElement;
  /** Its accessible name. */
  label: string;
  align?: "start" | "center" | "end";
  className?: string;
}

export function Popover({ trigger, label, align = "start", className, children, ...rest }: PopoverProps): ReactNode {
  return (
    <Radix.Root {...rest}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content
          aria-label={label}
          align={align}
          sideOffset={4}
          collisionPadding={8}
          className={cn("floating w-80 max-w-[calc(100vw-1rem)] p-3", className)}
        >
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
