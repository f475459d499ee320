import { ArrowUp } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { IconButton } from "./button";

export function SendButton(props: ComponentProps<typeof IconButton>): ReactNode {
  return (
    <IconButton
      variant="primary"
      className="rounded-full disabled:bg-hover disabled:text-faint disabled:opacity-100 disabled:shadow-none"
      {...props}
    >
      <ArrowUp />
    </IconButton>
  );
}
