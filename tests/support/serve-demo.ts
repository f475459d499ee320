import { demoScript } from "./demo-model";
import { ScriptedModel } from "./scripted-model";

/** `npx tsx tests/support/serve-demo.ts [PORT]` prints the variables that connect Belfry to the demo model. */
const model = await ScriptedModel.start({ port: Number(process.argv[2] ?? 3999) });
model.script(demoScript);
for (const [name, value] of Object.entries(model.env)) console.log(`${name}=${value}`);
