"use server";

import { act, type InputOf, type ResultOf } from "@/app/_http/act";
import { answerQuestion } from "@/lib/commands/questions";

export async function answerQuestionAction(
  input: InputOf<typeof answerQuestion>,
): Promise<ResultOf<typeof answerQuestion>> {
  return act("run", answerQuestion, input);
}
