"use client";

import { Languages, Monitor, Moon, Sun } from "lucide-react";
import { useRouter } from "next/navigation";
import { useLocale, useTranslations } from "next-intl";
import { type ReactElement, type ReactNode, use } from "react";
import { Button } from "@/components/ui/button";
import { Menu, MenuChoices } from "@/components/ui/menu";
import { savePreference, type Theme, THEME_COOKIE, THEMES } from "@/lib/client/preferences";
import { reread } from "@/lib/client/query-client";
import { LOCALE_COOKIE } from "@/lib/domain/locale";
import { languageName, type Locale, LOCALES } from "@/lib/i18n/locales";
import { ThemeContext } from "./providers";

export const THEME_ICONS = { system: Monitor, light: Sun, dark: Moon };

export const LANGUAGES = LOCALES.map((value) => ({ value, label: languageName(value) }));

export function usePreferences(): { setTheme(theme: Theme): void; setLocale(locale: Locale): void } {
  const router = useRouter();
  return {
    setTheme(theme) {
      savePreference(THEME_COOKIE, theme);
      document.documentElement.dataset.theme = theme;
      router.refresh();
    },
    setLocale(locale) {
      savePreference(LOCALE_COOKIE, locale);
      router.refresh();
      void reread();
    },
  };
}

export function PreferenceMenus(): ReactNode {
  const t = useTranslations("shell");
  const locale = useLocale();
  const theme = use(ThemeContext);
  const { setTheme, setLocale } = usePreferences();
  const ThemeIcon = THEME_ICONS[theme];
  const trigger = (label: string, icon: ReactNode): ReactElement => (
    <Button variant="ghost" aria-label={label} title={label} className="w-8 px-0">
      {icon}
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger(t("language"), <Languages />)}>
        <MenuChoices value={locale} options={LANGUAGES} onChange={setLocale} />
      </Menu>
      <Menu trigger={trigger(t("theme"), <ThemeIcon />)}>
        <MenuChoices
          value={theme}
          options={THEMES.map((value) => ({ value, label: t(`themes.${value}`) }))}
          onChange={setTheme}
        />
      </Menu>
    </>
  );
}
