// Runs before each unit test file. The files share a process, so that libraries load once; our own modules and
// whatever a test stubbed start afresh.
import { vi } from "vitest";
import { forgetSecrets } from "./env";

vi.resetModules();
vi.unstubAllEnvs();
vi.unstubAllGlobals();
vi.restoreAllMocks();
vi.useRealTimers();
forgetSecrets();
