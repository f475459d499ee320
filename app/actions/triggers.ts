"use server";

import { act, type InputOf, type ResultOf } from "@/app/_http/act";
import { removeTrigger, setTrigger } from "@/lib/commands/triggers";

export async function setTriggerAction(input: InputOf<typeof setTrigger>): Promise<ResultOf<typeof setTrigger>> {
  return act("admin", setTrigger, input);
}

export async function removeTriggerAction(
  input: InputOf<typeof removeTrigger>,
): Promise<ResultOf<typeof removeTrigger>> {
  return act("admin", removeTrigger, input);
}
