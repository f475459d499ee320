import type { TestProject } from "vitest/node";
import { bundleWorker } from "./bundle";
import { startCluster } from "./cluster";

declare module "vitest" {
  interface ProvidedContext {
    clusterUrl: string;
    bundle: string;
  }
}

export default async function setUp(project: TestProject): Promise<() => Promise<void>> {
  const rebuild = async (): Promise<void> => project.provide("bundle", await bundleWorker());
  await rebuild();
  project.onTestsRerun(rebuild);
  const cluster = await startCluster();
  project.provide("clusterUrl", cluster.url);
  return cluster.stop;
}
