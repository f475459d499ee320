import { z } from "zod";
import { commandRoute, route } from "@/app/_http/route";
import { ById, Id } from "@/lib/commands/fields";
import { receiveTrigger } from "@/lib/commands/receive-trigger";
import { removeTrigger, setTrigger } from "@/lib/commands/triggers";
import { LIMITS } from "@/lib/domain/limits";
import { Trigger, TriggerAnswer } from "@/lib/domain/wire/trigger";
import { getTrigger } from "@/lib/queries/triggers";

export const TRIGGER_ROUTES = [
  route("GET /v1/schedules/{id}/trigger", {
    scope: "admin",
    summary: "Get a schedule's secret address",
    input: ById,
    output: Trigger,
    run: (tx, { id }) => getTrigger(tx, id),
  }),
  commandRoute("POST /v1/schedules/{id}/trigger", setTrigger, {
    scope: "admin",
    summary: "Give a schedule a secret address, replace it, or set GitHub's secret",
    output: Trigger,
  }),
  commandRoute("DELETE /v1/schedules/{id}/trigger", removeTrigger, {
    scope: "admin",
    summary: "Remove a schedule's secret address",
    output: Trigger,
  }),
  route("POST /hooks/{key}", {
    scope: "public",
    summary: "Fire a schedule, with the body as its event",
    input: z.object({ key: Id }),
    output: TriggerAnswer,
    rawBody: { mediaType: "*/*", maxBytes: LIMITS.triggerBytes },
    run: (tx, { key }, { request, body }) => receiveTrigger(tx, key, request.headers, body),
  }),
];
