import type { channels as en } from "../en/channels";
import type { Translation } from "../translation";

export const channels: Translation<typeof en> = {};
