"use server";

import { act, type InputOf, type ResultOf } from "@/app/_http/act";
import {
  backgroundTask,
  cancelTask,
  cancelTasks,
  continueTask,
  createTask,
  messageTask,
  setAdoption,
} from "@/lib/commands/tasks";

export async function createTaskAction(input: InputOf<typeof createTask>): Promise<ResultOf<typeof createTask>> {
  return act("run", createTask, input);
}

export async function cancelTaskAction(input: InputOf<typeof cancelTask>): Promise<ResultOf<typeof cancelTask>> {
  return act("run", cancelTask, input);
}

export async function cancelTasksAction(input: InputOf<typeof cancelTasks>): Promise<ResultOf<typeof cancelTasks>> {
  return act("run", cancelTasks, input);
}

export async function messageTaskAction(input: InputOf<typeof messageTask>): Promise<ResultOf<typeof messageTask>> {
  return act("run", messageTask, input);
}

export async function continueTaskAction(input: InputOf<typeof continueTask>): Promise<ResultOf<typeof continueTask>> {
  return act("run", continueTask, input);
}

export async function backgroundTaskAction(
  input: InputOf<typeof backgroundTask>,
): Promise<ResultOf<typeof backgroundTask>> {
  return act("run", backgroundTask, input);
}

export async function setAdoptionAction(input: InputOf<typeof setAdoption>): Promise<ResultOf<typeof setAdoption>> {
  return act("run", setAdoption, input);
}
