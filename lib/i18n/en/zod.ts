import { en } from "zod/locales";

export const zodErrors = en().localeError;
