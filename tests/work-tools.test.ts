import { resolve } from "node:path";
import { decideApproval } from "@/lib/commands/approvals";
import { updateSettings } from "@/lib/commands/settings";
import { call, expect, steps, processTest, together } from "./support/fixtures";
import { serve } from "./support/work-bench";

// Bundling changes how threads and lazily loaded libraries are found, which no unit test can see.
processTest("the bundled worker searches, fetches and loads skills", async ({ app, model }) => {
  const site = await serve((_request, response) =>
    response.writeHead(200, { "content-type": "text/html" }).end("<h1>Up</h1>"),
  );
  app.setEnv({ BELFRY_FETCH_ALLOW: site.host });
  app.write("AGENTS.md", "Be brief.");
  app.write(".claude/skills/ship/SKILL.md", "---\ndescription: Cuts a release\n---\nTag it.");
  model.script(
    steps(
      together(
        call("grep", { pattern: "brief" }),
        call("webfetch", { url: site.url }),
        call("skill", { name: "ship" }),
      ),
      "Done.",
    ),
  );
  await app.ended(await app.task("Look around"));

  const { system, lastResults } = await model.arrived(2);
  expect(system).toMatch(/Be brief\..*ship: Cuts a release/s);
  expect(lastResults).toEqual(["AGENTS.md:1: Be brief.", "# Up", expect.stringMatching(/^Tag it\./)]);
});

processTest(
  "an MCP call waits for approval, and runs on a worker that has only just started",
  async ({ app, model }) => {
    const entry = resolve("node_modules/@modelcontextprotocol/server-everything/dist/index.js");
    await app.run(updateSettings, { mcp_servers: { all: { command: process.execPath, args: [entry] } } });
    model.script(steps(call("mcp__all__get-sum", { a: 2, b: 0 }), "Done."));
    const task = await app.task("Add");
    const approval = await app.until(() => app.db.approval.findFirst());
    await (await app.worker()).terminate();
    await app.run(decideApproval, { id: approval.id, decision: "once" });
    await app.startWorker();
    await app.ended(task);

    expect((await model.arrived(2)).lastResults).toEqual(["The sum of 2 and 0 is 2."]);
  },
);
