"use server";

import { act, type InputOf, type ResultOf } from "@/app/_http/act";
import { markRead, snoozeCard } from "@/lib/commands/cards";

export async function markReadAction(input: InputOf<typeof markRead>): Promise<ResultOf<typeof markRead>> {
  return act("run", markRead, input);
}

export async function snoozeCardAction(input: InputOf<typeof snoozeCard>): Promise<ResultOf<typeof snoozeCard>> {
  return act("run", snoozeCard, input);
}
