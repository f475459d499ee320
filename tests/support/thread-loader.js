// Tests run from source, and so do the threads that the code under test starts: those need TypeScript too.
import { isMainThread } from "node:worker_threads";

if (!isMainThread) (await import("tsx/esm/api")).register();
