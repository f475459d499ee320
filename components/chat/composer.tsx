import { FileText, Paperclip, Square, X } from "lucide-react";
import dynamic from "next/dynamic";
import Link from "next/link";
import { useTranslations } from "next-intl";
import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { toast } from "sonner";
import { Button, IconButton } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { SendButton } from "@/components/ui/send-button";
import { readAttachment, withAttachments } from "@/lib/client/attachments";
import { isComposing } from "@/lib/client/keys";
import { useStatus } from "@/lib/client/resources";
import {
  COMPOSER_ID,
  focusComposer,
  readAttached,
  useAttached,
  useUnsent,
  writeAttached,
  writeUnsent,
} from "@/lib/client/unsent";
import { LIMITS } from "@/lib/domain/limits";
import { REMIND } from "@/lib/domain/remind-command";
import { useDroppedFiles } from "./dropped-files";

const RemindHint = dynamic(() => import("./remind-hint"), { ssr: false });

const COMMAND = "/remind ";

interface ComposerProps {
  chat: string;
  onSend(text: string): void;
  /** Given while a turn is live. */
  onStop: (() => void) | undefined;
}

function hasKeyboard(): boolean {
  return !matchMedia("(pointer: coarse)").matches;
}

function ModelLink(): ReactNode {
  const t = useTranslations("chat.model");
  const status = useStatus().data;
  if (!status) return null;
  return (
    <Button size="sm" variant="ghost" className="min-w-0 shrink font-normal text-faint" asChild>
      <Link href="/settings#model" prefetch={false}>
        <span className="truncate">{status.model?.replace(/^[^/]+\//, "") ?? t("none")}</span>
      </Link>
    </Button>
  );
}

/** Never locks: what is sent during a reply is queued. */
export function Composer({ chat, onSend, onStop }: ComposerProps): ReactNode {
  const t = useTranslations("chat.composer");
  const text = useUnsent(chat);
  const files = useAttached(chat);
  const picker = useRef<HTMLInputElement>(null);
  const field = useRef<HTMLTextAreaElement>(null);
  const dropping = useDroppedFiles(attach);
  const empty = text.trim() === "" && files.length === 0;
  const reminding = REMIND.test(text);
  const completable = text !== "" && COMMAND.startsWith(text) && !reminding;

  // Whatever was typed before the page came alive is in the field but not yet in the store.
  const adoptTyped = useEffectEvent(() => field.current?.value && writeUnsent(chat, field.current.value));
  useEffect(() => void adoptTyped(), []);
  useEffect(() => {
    if (hasKeyboard()) requestAnimationFrame(focusComposer);
  }, [chat]);

  async function attach(chosen: File[]): Promise<void> {
    for (const file of chosen) {
      const read = await readAttachment(file);
      if (typeof read === "string") toast.error(t(`file.${read}`, { name: file.name, limit: LIMITS.messageChars }));
      else writeAttached(chat, [...readAttached(chat), read]);
    }
    focusComposer();
  }

  function submit(): void {
    if (empty) return;
    const message = withAttachments(text, files);
    if (message.length > LIMITS.messageChars) {
      toast.error(t("tooLong", { length: message.length, limit: LIMITS.messageChars }));
      return;
    }
    writeUnsent(chat, "");
    writeAttached(chat, []);
    onSend(message);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event.nativeEvent)) return;
    const enter = event.key === "Enter" && !event.shiftKey;
    if (completable && (enter || (event.key === "Tab" && !event.shiftKey))) writeUnsent(chat, COMMAND);
    // A phone's keyboard has no Shift+Enter, so there Enter makes a new line.
    else if (enter && (hasKeyboard() || event.ctrlKey || event.metaKey)) submit();
    else if (event.key === "Escape" && onStop) onStop();
    else return;
    event.preventDefault();
  }

  return (
    <div className="mx-auto w-full max-w-3xl shrink-0 px-3 pb-3 md:px-5 md:pb-4">
      <div
        className={cn(
          "rounded-2xl border border-line-strong bg-surface shadow-raised transition-shadow has-[textarea:focus]:border-brass/70 has-[textarea:focus]:ring-3 has-[textarea:focus]:ring-brass/10",
          dropping && "border-dashed border-brass bg-brass-soft",
        )}
      >
        {(reminding || completable) && <RemindHint rest={text.slice(0, 2000).replace(REMIND, "")} />}
        {files.length > 0 && (
          <ul aria-label={t("files")} className="flex flex-wrap gap-1.5 px-3 pt-3">
            {files.map((file, at) => (
              <li key={at} className="flex max-w-full items-center gap-1.5 rounded-md border bg-sunken pl-2 text-xs">
                <FileText className="size-3.5 shrink-0 text-faint" />
                <span className="truncate font-medium">{file.name}</span>
                <IconButton
                  size="sm"
                  label={t("remove", { name: file.name })}
                  onClick={() => writeAttached(chat, files.toSpliced(at, 1))}
                >
                  <X />
                </IconButton>
              </li>
            ))}
          </ul>
        )}
        <textarea
          id={COMPOSER_ID}
          ref={field}
          aria-label={t("label")}
          placeholder={t(dropping ? "drop" : "placeholder")}
          value={text}
          rows={2}
          onChange={(event) => writeUnsent(chat, event.target.value.slice(0, LIMITS.messageChars * 5))}
          onKeyDown={onKeyDown}
          className="block field-sizing-content max-h-[35dvh] min-h-11 w-full resize-none px-4 pt-3 pb-1 text-base outline-none placeholder:text-faint pointer-coarse:text-[1rem]"
        />
        <div className="flex items-center gap-0.5 px-2 pb-2">
          <IconButton label={t("attach")} onClick={() => picker.current?.click()}>
            <Paperclip />
          </IconButton>
          <input
            ref={picker}
            type="file"
            multiple
            hidden
            onChange={({ target }) => {
              void attach([...(target.files ?? [])]);
              target.value = "";
            }}
          />
          <ModelLink />
          <span className="flex-1" />
          {onStop && (
            <Button className="mr-1 rounded-full" onClick={onStop}>
              <Square className="size-3! fill-current" />
              {t("stop")}
            </Button>
          )}
          <SendButton label={t("send")} disabled={empty} onClick={submit} />
        </div>
      </div>
    </div>
  );
}
