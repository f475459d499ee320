import "@fontsource-variable/inter";
import "@fontsource-variable/jetbrains-mono";
import "./globals.css";
import type { Viewport } from "next";
import { NextIntlClientProvider } from "next-intl";
import { getLocale } from "next-intl/server";
import { cookies } from "next/headers";
import type { ReactNode } from "react";
import { Providers } from "@/components/shell/providers";
import { THEME_COOKIE, THEMES } from "@/lib/client/preferences";
import { LANGUAGE_TAGS } from "@/lib/i18n/locales";

export const viewport: Viewport = { interactiveWidget: "resizes-content" };

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const chosen = (await cookies()).get(THEME_COOKIE)?.value;
  const theme = THEMES.find((name) => name === chosen) ?? "system";
  return (
    <html lang={LANGUAGE_TAGS[await getLocale()]} data-theme={theme}>
      <body>
        <NextIntlClientProvider>
          <Providers theme={theme}>{children}</Providers>
        </NextIntlClientProvider>
      </body>
    </html>
  );
}
