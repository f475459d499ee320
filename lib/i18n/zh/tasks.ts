import type { tasks as en } from "../en/tasks";
import type { Translation } from "../translation";

export const tasks: Translation<typeof en> = {};
