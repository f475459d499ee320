import { commandRoute, route } from "@/app/_http/route";
import { askWorker } from "@/lib/commands/ask-worker";
import { resetDamagedSetting } from "@/lib/commands/reset-setting";
import { updateSettings } from "@/lib/commands/settings";
import { pageSchema } from "@/lib/domain/wire/page";
import { Grant, McpStatus, SettingsView } from "@/lib/domain/wire/settings";
import { listGrants } from "@/lib/queries/grants";
import { ShortPaging, sliceOf } from "@/lib/queries/paging";
import { getSettingsView } from "@/lib/queries/settings-view";
import { Nothing } from "./inputs";

export const SETTINGS_ROUTES = [
  route("GET /v1/settings", {
    scope: "admin",
    summary: "Get the settings in force, without their secrets",
    input: Nothing,
    output: SettingsView,
    run: getSettingsView,
  }),
  commandRoute("PATCH /v1/settings", updateSettings, {
    scope: "admin",
    summary: "Change settings: what is left out stays, and null clears",
    output: SettingsView,
  }),
  commandRoute("DELETE /v1/settings/damaged/{name}", resetDamagedSetting, {
    scope: "admin",
    summary: "Delete a damaged setting, so that its default applies",
    output: SettingsView,
  }),
  route("GET /v1/settings/mcp", {
    scope: "admin",
    summary: "List the MCP servers as the oldest worker sees them",
    input: ShortPaging,
    output: pageSchema(McpStatus),
    run: async (tx, paging) => sliceOf(await askWorker(tx, "mcpStatus", {}), paging),
  }),
  route("GET /v1/grants", {
    scope: "admin",
    summary: 'List the standing "always" approvals',
    input: ShortPaging,
    output: pageSchema(Grant),
    run: async (tx, paging) => sliceOf(await listGrants(tx), paging),
  }),
];
