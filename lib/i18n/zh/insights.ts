import type { insights as en } from "../en/insights";
import type { Translation } from "../translation";

export const insights: Translation<typeof en> = {};
