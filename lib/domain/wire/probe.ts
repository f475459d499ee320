/** The calls to a worker that wait on an outside server, and their addresses below /api/v1. */
export const PROBE_PATHS = {
  testModel: "/probes/model",
  listModels: "/probes/models",
  testChannel: "/probes/channel",
} as const;

export type Probe = keyof typeof PROBE_PATHS;
