import type { schedules as en } from "../en/schedules";
import type { Translation } from "../translation";

export const schedules: Translation<typeof en> = {};
