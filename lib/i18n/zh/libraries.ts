import { zhCN } from "zod/locales";

export const libraries = { intl: "zh-CN", zod: zhCN().localeError };
