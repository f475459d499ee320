export { SCHEDULE_TOOLS } from "./tools/schedule-tools";
export { TASK_TOOLS } from "./tools/task-tools";
