import { z } from "zod";
import { Notes } from "@/lib/commands/fields";
import { defineTool, requireAgent } from "@/lib/commands/tools/command-tool";
import { saveNotes } from "@/lib/engine/schedules/edit";

export const remember = defineTool({
  name: "remember",
  description: "Replace the notes that this schedule's next run gets (8 KB at most), such as what has been reported.",
  effects: ["report"],
  schema: z.object({ notes: Notes }),
  async handler(tx, { notes }, actor) {
    const { scheduleId } = requireAgent(actor).thread;
    if (!scheduleId) throw new Error("remember was offered outside a scheduled run");
    await saveNotes(tx, scheduleId, notes);
    return { text: "Saved for the next run." };
  },
});
