"use client";

import { LoaderCircle } from "lucide-react";
import { Slot } from "radix-ui";
import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";
import { Tooltip } from "./tooltip";

const VARIANTS = {
  primary: "bg-brass text-on-fill shadow-raised hover:bg-brass-strong",
  secondary: "border border-line-strong bg-surface shadow-raised hover:bg-hover",
  ghost: "text-muted hover:bg-hover hover:text-ink aria-expanded:bg-hover",
  danger: "bg-danger text-on-fill shadow-raised hover:bg-danger/90",
};

const SIZES = { sm: "h-7 px-2 text-xs [&_svg]:size-3.5", md: "h-8 px-3 text-sm [&_svg]:size-4" };

interface ButtonProps extends ComponentProps<"button"> {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
  /** Gives the look to the child, such as a Link. */
  asChild?: boolean;
  /** Shows a spinner and ignores clicks, keeping its width and the focus. */
  pending?: boolean;
}

export function Button(props: ButtonProps): ReactNode {
  const { variant = "secondary", size = "md", asChild, pending, className, children, onClick, ...rest } = props;
  const Element = asChild ? Slot.Root : "button";
  return (
    <Element
      type={asChild ? undefined : "button"}
      aria-busy={pending || undefined}
      onClick={pending ? (event) => event.preventDefault() : onClick}
      className={cn(
        "relative inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md font-medium whitespace-nowrap transition-colors select-none disabled:pointer-events-none disabled:opacity-45 [&_svg]:shrink-0",
        VARIANTS[variant],
        SIZES[size],
        className,
      )}
      {...rest}
    >
      {pending && !asChild ? (
        <>
          <span className="inline-flex items-center gap-1.5 opacity-0">{children}</span>
          <LoaderCircle className="absolute animate-spin" />
        </>
      ) : (
        children
      )}
    </Element>
  );
}

/** A button whose child is an icon; the label is its tooltip and its accessible name. */
export function IconButton({ label, size = "md", className, ...rest }: ButtonProps & { label: string }): ReactNode {
  return (
    <Tooltip content={label}>
      <Button
        variant="ghost"
        size={size}
        aria-label={label}
        className={cn("px-0", size === "sm" ? "w-7" : "w-8", className)}
        {...rest}
      />
    </Tooltip>
  );
}
