import { ArrowDown, Inbox } from "lucide-react";
import { useTranslations } from "next-intl";
import { type MouseEvent, type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import { useStickToBottom } from "use-stick-to-bottom";
import { Button, IconButton } from "@/components/ui/button";
import { Empty, Failed, Loading } from "@/components/ui/states";
import { keptPlace, useKeptPlace } from "@/lib/client/kept-place";
import type { Outgoing } from "@/lib/client/outgoing";
import { setParams } from "@/lib/client/set-params";
import { useDraft } from "@/lib/client/stream";
import type { LiveTimeline } from "@/lib/client/timeline";
import { Entries } from "./entries";

function Earlier({ older }: Pick<LiveTimeline, "older">): ReactNode {
  const t = useTranslations();
  const element = useRef<HTMLDivElement>(null);
  const load = useEffectEvent(older.load);
  useEffect(() => {
    const target = element.current;
    if (!target) return;
    const options = { root: target.closest("section"), rootMargin: "600px" };
    const observer = new IntersectionObserver((seen) => seen.at(-1)?.isIntersecting && load(), options);
    // Not before the reader scrolls up: the view is at the top for an instant when it opens.
    const timer = setTimeout(() => observer.observe(target), 300);
    return () => {
      clearTimeout(timer);
      observer.disconnect();
    };
  }, []);
  return (
    <div ref={element} className="flex justify-center">
      <Button size="sm" variant="ghost" pending={older.loading} onClick={older.load}>
        {older.failed ? t("chat.earlierFailed") : t("chat.earlier")}
      </Button>
    </div>
  );
}

interface TranscriptProps {
  id: string | null;
  /** The entry to open at, in place of the end. */
  at: string | null;
  timeline: LiveTimeline;
  outgoing: Outgoing[];
  /** Told the reply so far, which Stop keeps. */
  onPartial(text: string): void;
}

export function Transcript({ id, at, timeline, outgoing, onPartial }: TranscriptProps): ReactNode {
  const t = useTranslations("chat");
  const { data, error, older } = timeline;
  const draft = useDraft(id, timeline.snapshot);
  const [returned] = useState(() => keptPlace() !== undefined);
  const stick = useStickToBottom({ initial: at || returned ? false : "instant", resize: "instant" });
  const { scrollRef, contentRef, scrollToBottom, stopScroll, isAtBottom, state } = stick;

  useEffect(() => void onPartial(draft?.text ?? ""), [draft, onPartial]);

  const lastSent = outgoing.at(-1)?.id;
  useEffect(() => {
    if (lastSent) void scrollToBottom("instant");
  }, [lastSent, scrollToBottom]);

  // A growing composer or a phone's keyboard takes room from below, and mustn't cover the last lines.
  useEffect(() => {
    const observer = new ResizeObserver(() => state.isAtBottom && scrollToBottom("instant"));
    if (scrollRef.current) observer.observe(scrollRef.current);
    return () => observer.disconnect();
  }, [scrollRef, scrollToBottom, state]);

  // Earlier messages arrive above what is being read, which must stay where it is.
  const fromEnd = useRef(0);
  const firstId = data?.entries[0]?.id;
  useLayoutEffect(() => {
    const scroller = scrollRef.current;
    if (scroller && firstId) scroller.scrollTop = scroller.scrollHeight - fromEnd.current;
  }, [firstId, scrollRef]);

  const loaded = data !== undefined;
  useLayoutEffect(() => {
    if (loaded && !returned) scrollRef.current?.querySelector("[data-target]")?.scrollIntoView();
  }, [loaded, returned, scrollRef]);
  useKeptPlace(scrollRef, "forget");

  function holdStill({ target }: MouseEvent): void {
    // What the reader unfolds opens downwards, instead of pushing itself up from under the pointer.
    if (target instanceof Element && target.closest("[aria-expanded=false]:not([aria-haspopup])")) stopScroll();
  }

  return (
    <div className="relative min-h-0 flex-1">
      <section
        ref={scrollRef}
        aria-label={t("messages")}
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard must be able to scroll it
        tabIndex={0}
        onScroll={({ currentTarget }) => (fromEnd.current = currentTarget.scrollHeight - currentTarget.scrollTop)}
        onClickCapture={holdStill}
        className="relative h-full overflow-y-auto -outline-offset-2 [scrollbar-gutter:stable_both-edges]"
      >
        <div ref={contentRef} className="mx-auto max-w-3xl px-4 pt-2 pb-6 md:px-6">
          {data?.next_cursor && <Earlier key={data.next_cursor} older={older} />}
          {!data && error && <Failed error={error} onRetry={timeline.reload} />}
          {!data && !error && outgoing.length === 0 && <Loading />}
          {data?.entries.length === 0 && outgoing.length === 0 && (
            <Empty icon={Inbox} title={t("inboxEmpty")} description={t("inboxHint")} />
          )}
          <Entries timeline={data} draft={draft} outgoing={outgoing} at={at} />
          {data?.later_id && (
            <div className="flex justify-center pb-8">
              <Button size="sm" variant="ghost" onClick={() => setParams({ at: data.later_id ?? "" })}>
                {t("later")}
              </Button>
            </div>
          )}
        </div>
      </section>
      {(!isAtBottom || data?.later_id) && (
        <IconButton
          variant="secondary"
          label={t("latest")}
          onClick={() => (data?.later_id ? setParams({ at: "" }) : scrollToBottom("instant"))}
          className="absolute inset-x-0 bottom-3 mx-auto animate-[appear_120ms_200ms_both] rounded-full shadow-floating"
        >
          <ArrowDown />
        </IconButton>
      )}
    </div>
  );
}
