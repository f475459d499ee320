import type { ReactNode } from "react";

interface DetailLayoutProps {
  /** The side column, which goes under the main one where there is no room beside it. */
  aside: ReactNode;
  asideLabel: string;
  /** Under the main column, at the foot of the page. */
  footer?: ReactNode;
  children: ReactNode;
}

/** A task's or a schedule's page. It needs an `@container` around it. */
export function DetailLayout({ aside, asideLabel, footer, children }: DetailLayoutProps): ReactNode {
  return (
    <div className="grid min-h-full grid-cols-1 @4xl:grid-cols-[minmax(0,1fr)_19rem]">
      <div className="flex flex-col px-4 md:px-6">
        <div className="mx-auto grid w-full max-w-5xl grow grid-cols-1 content-start gap-6 pt-5 pb-2 last:pb-8">
          {children}
        </div>
        {footer}
      </div>
      <aside aria-label={asideLabel} className="border-t @4xl:border-t-0 @4xl:border-l">
        <div className="sticky top-0 grid grid-cols-1 gap-6 px-4 py-5 md:px-6 @4xl:px-5">{aside}</div>
      </aside>
    </div>
  );
}
