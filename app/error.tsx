"use client";

import type { ReactNode } from "react";
import { Crashed } from "@/components/shell/crashed";

export default function ShellError({ error }: { error: Error }): ReactNode {
  return (
    <main className="grid min-h-dvh place-items-center">
      <Crashed error={error} />
    </main>
  );
}
