import { zhCN } from "zod/locales";

export const zodErrors = zhCN().localeError;
