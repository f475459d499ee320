import type { ReactNode } from "react";
import { Chat } from "@/components/chat/chat";

/** The chat is a layout, so that it keeps its focus and its stream when a first message turns `/` into `/c/{id}`. */
export default function ChatLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <>
      <Chat />
      {children}
    </>
  );
}
