import { route } from "@/app/_http/route";
import { type Metric, readMetrics } from "@/lib/queries/metrics";
import { Nothing } from "./inputs";

function exposition({ name, type, help, values }: Metric): string {
  const samples = Object.entries(values).map(
    ([labels, value]) => `belfry_${name}${labels && `{${labels}}`} ${value}\n`,
  );
  return `# HELP belfry_${name} ${help}\n# TYPE belfry_${name} ${type}\n${samples.join("")}`;
}

export const METRICS_ROUTE = route("GET /metrics", {
  scope: "read",
  summary: "Get queue depth, lateness, outcomes and tokens, for Prometheus",
  input: Nothing,
  output: "text/plain",
  run: async (tx) =>
    new Response((await readMetrics(tx)).map(exposition).join(""), {
      headers: { "content-type": "text/plain; version=0.0.4; charset=utf-8" },
    }),
});
