"use server";

import { act, authorized, type InputOf, type ResultOf } from "@/app/_http/act";
import { db } from "@/app/_http/db";
import { askWorker } from "@/lib/commands/ask-worker";
import { createChannel, deleteChannel, retryDelivery, updateChannel } from "@/lib/commands/channels";
import type { ChannelDraft } from "@/lib/domain/channel/config";
import type { ActionResult } from "@/lib/domain/wire/action";
import type { WorkerAnswers } from "@/lib/domain/worker-calls";

export async function createChannelAction(
  input: InputOf<typeof createChannel>,
): Promise<ResultOf<typeof createChannel>> {
  return act("admin", createChannel, input);
}

export async function updateChannelAction(
  input: InputOf<typeof updateChannel>,
): Promise<ResultOf<typeof updateChannel>> {
  return act("admin", updateChannel, input);
}

export async function deleteChannelAction(
  input: InputOf<typeof deleteChannel>,
): Promise<ResultOf<typeof deleteChannel>> {
  return act("admin", deleteChannel, input);
}

export async function retryDeliveryAction(
  input: InputOf<typeof retryDelivery>,
): Promise<ResultOf<typeof retryDelivery>> {
  return act("admin", retryDelivery, input);
}

export async function testChannelAction(draft: ChannelDraft): Promise<ActionResult<WorkerAnswers["testChannel"]>> {
  return authorized("admin", () => askWorker(db(), "testChannel", draft));
}
