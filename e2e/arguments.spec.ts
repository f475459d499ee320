import type { Schedule } from "@/lib/domain/wire/schedule";
import { expect, test } from "./fixtures";

test("REST refuses what it doesn't know, and takes back what it returned", async ({ api, app }) => {
  const refusal = async (path: string, body?: object) => {
    const response = await api.fetch(`/api/v1${path}`, body && { method: "POST", body: JSON.stringify(body) });
    return { status: response.status, ...(await response.json()).error };
  };
  expect(await refusal("/tasks", { task_description: "Go", workspace: "/" })).toMatchObject({
    status: 400,
    field: "workspace",
  });
  expect((await refusal("/tasks?staus=failed")).message).toContain('"staus" (nearest: status)');
  expect(await refusal("/tasks?status=failed&status=running")).toMatchObject({ status: 400, field: "status" });
  expect((await api.fetch("/api/health?probe=1")).status).not.toBe(400);

  const read = await api.post<Schedule>("/schedules", { name: "Job", message: "Do it", every_seconds: 3600 });
  expect(await refusal(`/schedules/${read.id}/run`, { max_steps: 5 })).toMatchObject({
    status: 400,
    field: "max_steps",
  });
  expect(await api.patch(`/schedules/${read.id}`, { ...read, name: "Renamed" })).toMatchObject({
    name: "Renamed",
    next_run_at: read.next_run_at,
  });
  expect((await api.post<Schedule>("/schedules", read)).id).not.toBe(read.id);
  expect(await api.post("/schedules/preview", read)).toMatchObject({ description: read.description });

  const task = await app.ended(await app.task("Go"));
  await app.ended(await api.post<{ id: string }>("/tasks", { ...task, task_description: "Again" }));
  const settings = await api.get<object>("/settings");
  expect(await api.patch("/settings", settings)).toEqual(settings);
});
