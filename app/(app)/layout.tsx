import type { ReactNode } from "react";
import { requireOwner } from "@/app/_http/require-owner";
import { Shell } from "@/components/shell/shell";

export default async function AppLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  await requireOwner();
  return <Shell>{children}</Shell>;
}
