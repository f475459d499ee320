import { estimateTokens } from "@/lib/domain/text";
import { expect, test } from "./support/fixtures";

const refusalOf = (work) =>
  work.then(
    () => null,
    ({ field, message }) => ({ field, message }),
  );

test("a task that could never succeed is refused, and the least budget named is below a real call", async ({
  app,
  model,
}) => {
  expect(await refusalOf(app.task("Count", { max_steps: 1 }))).toMatchObject({ field: "max_steps" });
  app.write(".claude/agents/bare.md", "---\ndescription: Bare\ntools: []\n---\nThink.");
  model.script(() => "Done.");
  for (const subagent_type of ["general", "bare"]) {
    const { field, message } = await refusalOf(app.task("Count", { subagent_type, token_budget: 100 }));
    expect(field).toBe("token_budget");
    await app.ended(await app.task("Count", { subagent_type }));
    const { system, body } = model.requests.at(-1);
    const least = Number(/[\d,]+/.exec(message)[0].replace(",", ""));
    expect(least).toBeLessThan(
      estimateTokens(system + JSON.stringify((body.tools ?? []).map((tool) => tool.function))) + 128,
    );
  }
});
