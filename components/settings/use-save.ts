import { updateSettingsAction } from "@/app/actions/settings";
import { type Action, useAction } from "@/lib/client/action";
import { queryClient } from "@/lib/client/query-client";
import type { SettingsChange } from "@/lib/domain/settings-change";
import type { SettingsView } from "@/lib/domain/wire/settings";

/** The answer is shown at once, so that a field never falls back to its old value while the page reads again. */
export function useSave({ inline = true } = {}): Action<SettingsChange, SettingsView> {
  return useAction<SettingsChange, SettingsView>(updateSettingsAction, {
    inline,
    onSuccess: (view) => queryClient.setQueryData(["/settings"], view),
  });
}
