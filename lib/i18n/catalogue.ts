import * as en from "./en";
import type { Locale } from "./locales";
import type { Translation } from "./translation";
import * as zh from "./zh";

// The catalogue comes in parts, so that each program bundles only the messages that it can show.

export const PAGES: Record<Locale, Translation<typeof en.pages>> = { en: en.pages, zh: zh.pages };

export const SERVER: Record<Locale, Translation<typeof en.server>> = { en: en.server, zh: zh.server };

export const PLAIN: Record<Locale, Translation<typeof en.plain>> = { en: en.plain, zh: zh.plain };

export const CLI: Record<Locale, Translation<typeof en.cli>> = { en: en.cli, zh: zh.cli };
