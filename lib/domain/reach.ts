/** What a run may touch. It is fixed when the run starts, and the run's subagents inherit it. */
export interface Reach {
  /** An absolute path. The run's file paths are relative to it. */
  folder: string;
}
