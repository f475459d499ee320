import { Folder } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { updateSettingsAction } from "@/app/actions/settings";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Popover } from "@/components/ui/popover";
import { useAction } from "@/lib/client/action";
import type { Status } from "@/lib/domain/wire/overview";

/** Which folder the agent works in, and the way to choose another. */
export function WorkspacePicker({ status }: { status: Status }): ReactNode {
  const t = useTranslations("chat.workspace");
  const [open, setOpen] = useState(false);
  const save = useAction(updateSettingsAction, { inline: true, onSuccess: () => setOpen(false) });
  return (
    <div className="flex min-w-0 items-center gap-1.5 text-xs text-muted">
      <Folder className="size-3.5 shrink-0 text-faint" />
      <span className="shrink-0">{t("label")}</span>
      {/* Right to left, so that a long path loses its start rather than the folder's name. */}
      <code
        dir="rtl"
        title={status.workspace_fixed ? t("fixed") : status.workspace}
        className="truncate font-mono text-ink"
      >
        <bdi>{status.workspace}</bdi>
      </code>
      {!status.workspace_fixed && (
        <Popover
          open={open}
          onOpenChange={setOpen}
          align="end"
          label={t("choose")}
          className="w-104"
          trigger={
            <Button size="sm" variant="ghost" className="text-brass">
              {t("change")}
            </Button>
          }
        >
          <form
            className="grid gap-3"
            onSubmit={(event) => {
              event.preventDefault();
              void save.run({ workspace: String(new FormData(event.currentTarget).get("folder")).trim() || null });
            }}
          >
            <Field label={t("folder")} hint={t("hint")} error={save.error?.message}>
              <Input
                name="folder"
                defaultValue={status.workspace}
                placeholder="~/code/project"
                spellCheck={false}
                autoComplete="off"
                className="font-mono"
              />
            </Field>
            <Button type="submit" variant="primary" pending={save.pending} className="justify-self-end">
              {t("use")}
            </Button>
          </form>
        </Popover>
      )}
    </div>
  );
}
