import type { ReactNode } from "react";

/** A bell in its arch. */
export function Logo({ className }: { className?: string }): ReactNode {
  return (
    <svg viewBox="4 3 24 25" aria-hidden className={className}>
      <path
        d="M7.5 27V13.5C7.5 9 11.5 6.2 16 4.2c4.5 2 8.5 4.8 8.5 9.3V27"
        className="fill-none stroke-ink"
        strokeWidth="1.8"
        strokeLinecap="round"
        strokeLinejoin="round"
      />
      <path
        d="M16 11.5c-2.4 0-3.7 1.9-3.7 4.2 0 2.6-.5 3.8-1.5 4.9-.4.5-.1 1.1.5 1.1h9.4c.6 0 .9-.6.5-1.1-1-1.1-1.5-2.3-1.5-4.9 0-2.3-1.3-4.2-3.7-4.2Zm-1.7 11.2a1.7 1.7 0 0 0 3.4 0Z"
        className="fill-[light-dark(#b98a26,#e0b455)]"
      />
    </svg>
  );
}
