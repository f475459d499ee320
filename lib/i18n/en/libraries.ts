import { en } from "zod/locales";

export const libraries = { intl: "en-GB", zod: en().localeError };
