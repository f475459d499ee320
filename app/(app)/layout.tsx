import type { ReactNode } from "react";

export default function AppLayout({ children }: { children: ReactNode }): ReactNode {
  return <main className="flex h-dvh flex-col">{children}</main>;
}
