import Link from "next/link";
import type { ReactNode } from "react";
import { cn } from "./cn";

interface StatProps {
  label: ReactNode;
  /** Undefined while it loads. */
  value: ReactNode;
  hint?: ReactNode;
  icon?: ReactNode;
  href?: string;
  className?: string;
}

export function Stat({ label, value, hint, icon, href, className }: StatProps): ReactNode {
  const classes = cn("panel block min-w-0 px-3.5 py-2.5", href && "hover:border-line-strong", className);
  const content = (
    <>
      <div className="flex items-center gap-1.5 text-xs text-muted [&_svg]:size-3.5">
        {icon}
        {label}
      </div>
      <div className="mt-1 flex flex-wrap items-baseline gap-x-2 tabular-nums">
        <span className="text-xl font-semibold tracking-tight">{value ?? "–"}</span>
        {hint && <span className="text-xs text-faint">{hint}</span>}
      </div>
    </>
  );
  if (!href) return <div className={classes}>{content}</div>;
  return (
    <Link href={href} className={classes}>
      {content}
    </Link>
  );
}
