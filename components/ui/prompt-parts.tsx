import { Ban, CircleCheck } from "lucide-react";
import { useTranslations } from "next-intl";
import type { FormEvent, KeyboardEvent, ReactNode } from "react";
import { isComposing } from "@/lib/client/keys";
import { useUnsent, writeUnsent } from "@/lib/client/unsent";
import { LIMITS } from "@/lib/domain/limits";
import { Button } from "./button";
import { Textarea } from "./input";
import { Countdown } from "./time";

// What the prompts of an approval and of a question share.

export function Expiry({ at }: { at: string }): ReactNode {
  const t = useTranslations("prompts");
  const when = (): ReactNode => <Countdown at={at} />;
  return <span className="text-xs text-faint">{t.rich("expires", { when })}</span>;
}

/** How it ended, with the user's own words if they gave any. */
export function Settled({ ok, text, quote }: { ok: boolean; text: string; quote: string | null }): ReactNode {
  return (
    <div className="grid gap-1">
      <p className="flex items-center gap-1.5 text-muted [&_svg]:size-3.5 [&_svg]:shrink-0">
        {ok ? <CircleCheck className="text-ok" /> : <Ban />}
        {text}
      </p>
      {quote && <blockquote className="ml-1.5 border-l-2 pl-3 wrap-anywhere whitespace-pre-wrap">{quote}</blockquote>}
    </div>
  );
}

interface ReplyFormProps {
  /** The typed text is kept under this id until it is sent, wherever the prompt is shown. */
  id: string;
  label: string;
  button: string;
  onSend(text: string): Promise<{ ok: boolean }>;
}

function sendOnEnter(event: KeyboardEvent<HTMLTextAreaElement>): void {
  // In an input method, Enter picks a word.
  if (event.key !== "Enter" || event.shiftKey || isComposing(event.nativeEvent)) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}

export function ReplyForm({ id, label, button, onSend }: ReplyFormProps): ReactNode {
  const text = useUnsent(id);
  async function send(event: FormEvent): Promise<void> {
    event.preventDefault();
    if (text.trim() && (await onSend(text.trim())).ok) writeUnsent(id, "");
  }
  return (
    <form onSubmit={send} className="flex items-end gap-1.5">
      <Textarea
        rows={1}
        aria-label={label}
        placeholder={label}
        maxLength={LIMITS.answerChars}
        value={text}
        onChange={(event) => writeUnsent(id, event.target.value)}
        onKeyDown={sendOnEnter}
        className="min-h-8 resize-none py-1.25 pointer-coarse:min-h-11 pointer-coarse:py-2.5"
      />
      <Button type="submit" disabled={!text.trim()}>
        {button}
      </Button>
    </form>
  );
}

/** For a button whose words may need several lines. */
export const WRAPPING = "h-auto min-h-7 max-w-full shrink py-1 text-left wrap-anywhere whitespace-normal";
