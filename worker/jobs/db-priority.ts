import pLimit from "p-limit";

/** Tasks leave part of the pool free, so hundreds of them hold up neither a chat turn nor the heartbeat. */
const TASK_CONNECTIONS = 6;
/** Long enough to span the gaps between a chat step's queries, and the sending of its request. */
const THROTTLE_MS = 100;

const tasks = pLimit(TASK_CONNECTIONS);
const unthrottle = setTimeout(() => (tasks.concurrency = TASK_CONNECTIONS), THROTTLE_MS).unref();

export function forTask<T>(query: () => Promise<T>): Promise<T> {
  return tasks(query);
}

/** Each of a chat's round trips waits for a turn of the event loop, and fewer tasks at once make those turns short. */
function throttleTasks(): void {
  tasks.concurrency = 1;
  unthrottle.refresh();
}

export function forChat<T>(query: () => Promise<T>): Promise<T> {
  throttleTasks();
  return query().finally(throttleTasks);
}
