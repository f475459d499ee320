import type { ReactNode } from "react";
import { Shell } from "@/components/shell/shell";

/** The cookie alone opens these pages, and other servers on the host get it. So they render no data: they fetch it. */
export default function AppLayout({ children }: { children: ReactNode }): ReactNode {
  return <Shell>{children}</Shell>;
}
