import { z } from "zod";
import { defineTool, requireAgent } from "@/lib/commands/tools/command-tool";
import { LIMITS } from "@/lib/domain/limits";
import { Todo } from "@/lib/domain/wire/thread";
import { saveTodos } from "@/lib/engine/runs/tool-calls";

export const todowrite = defineTool({
  name: "todowrite",
  description:
    "Show the user a checklist for work of several steps. Send the whole list each time. It sets no reminder.",
  effects: ["plan"],
  schema: z.object({
    todos: z.array(Todo.extend({ content: z.string().min(1).max(LIMITS.todoChars) })).max(LIMITS.todos),
  }),
  async handler(tx, { todos }, actor) {
    await saveTodos(tx, requireAgent(actor).thread.id, todos);
    return { text: `${todos.filter((todo) => todo.status === "completed").length} of ${todos.length} done.` };
  },
});
