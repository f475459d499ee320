import type { ReactNode } from "react";
import { useFormat } from "@/lib/client/format";
import { CopyButton } from "./copy-button";

/** The names and values in the side column of a detail page. */
export function FactList({ children }: { children: ReactNode }): ReactNode {
  return <dl className="grid grid-cols-[6.25rem_minmax(0,1fr)] items-baseline gap-2">{children}</dl>;
}

/** Left out when it has no value. */
export function Fact({ name, children }: { name: string; children: ReactNode }): ReactNode {
  if (!children) return null;
  return (
    <>
      <dt className="text-faint">{name}</dt>
      <dd className="wrap-anywhere">{children}</dd>
    </>
  );
}

export function IdFact({ id }: { id: string }): ReactNode {
  return (
    <Fact name="ID">
      <span className="flex items-center gap-1 font-mono text-xs">
        {id}
        <CopyButton text={id} className="-my-1.5" />
      </span>
    </Fact>
  );
}

export function TimeFact({ name, at }: { name: string; at: string | null }): ReactNode {
  const format = useFormat();
  return (
    <Fact name={name}>
      {at && (
        <time dateTime={at} title={format.exact(at)} className="normal-nums">
          {format.stamp(at)}
        </time>
      )}
    </Fact>
  );
}
