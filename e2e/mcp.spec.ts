import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { Schedule } from "@/lib/domain/wire/schedule";
import type { Task } from "@/lib/domain/wire/task";
import { expect, test } from "./fixtures";

async function connect(origin: string, token: string) {
  const client = new Client({ name: "test", version: "1" });
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL("/api/mcp", origin), { requestInit }));
  return client;
}

test("the official client hands Belfry a task and a schedule", async ({ api, app, model, web }) => {
  await expect(connect(web.url, "stale")).rejects.toMatchObject({ code: 401 });
  const client = await connect(web.url, app.token);
  const use = async (name: string, input: Record<string, unknown> = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    return { text: (content as [{ text: string }])[0].text, isError };
  };

  expect((await client.listTools()).tools.map((tool) => tool.name).sort()).toEqual([
    "cancel_task",
    "check_task_status",
    "create_cron",
    "delete_cron",
    "get_cron_status",
    "get_task_result",
    "list_background_tasks",
    "list_crons",
    "run_cron_now",
    "start_background_task",
    "toggle_cron",
    "update_cron",
  ]);

  model.script("Forty-two files.");
  const started = await use("start_background_task", { task_description: "Count the files" });
  const [task] = (await api.all<Task>("/tasks")) as [Task];
  expect(started.text).toContain(task.id);
  expect(await app.ended(task)).toMatchObject({ status: "completed", conversation_id: "inbox000" });
  expect((await use("get_task_result", { job_id: task.id })).text).toContain("Forty-two files.");

  // Filler and a number sent as a string, as models write them.
  await use("create_cron", { name: "Hourly", message: "Check", every_seconds: "3600", cron_expr: "", at: null });
  const [schedule] = (await api.all<Schedule>("/schedules")) as [Schedule];
  expect(schedule).toMatchObject({ name: "Hourly", every_seconds: 3600, enabled: true });
  await use("toggle_cron", { cron_id: schedule.id, enabled: false });
  expect(await api.get(`/schedules/${schedule.id}`)).toMatchObject({ enabled: false });

  const refused = await use("create_cron", { name: "Bad", message: "Check", cron_expr: "61 * * * *" });
  expect(refused).toEqual({ isError: true, text: expect.stringContaining("61") });
  expect(await api.all("/schedules")).toHaveLength(1);
  await expect(use("bash", { command: "true" })).rejects.toThrow('No tool is named "bash"');
  await client.close();
});
