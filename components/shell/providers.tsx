"use client";

import { QueryClientProvider } from "@tanstack/react-query";
import { Tooltip } from "radix-ui";
import { createContext, type ReactNode } from "react";
import type { Theme } from "@/lib/client/preferences";
import { queryClient } from "@/lib/client/query-client";

export const ThemeContext = createContext<Theme>("system");

export function Providers({ theme, children }: { theme: Theme; children: ReactNode }): ReactNode {
  return (
    <QueryClientProvider client={queryClient}>
      <ThemeContext value={theme}>
        <Tooltip.Provider delayDuration={400}>{children}</Tooltip.Provider>
      </ThemeContext>
    </QueryClientProvider>
  );
}
