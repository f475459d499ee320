"use client";

import { type ComponentProps, createContext, type ReactNode, use, useId } from "react";
import { cn } from "./cn";

type ControlProps = Pick<ComponentProps<"input">, "id" | "aria-describedby" | "aria-invalid">;

const FieldContext = createContext<ControlProps>({});

/** What ties a control to the label, hint and error of the Field around it. */
export function useFieldProps(): ControlProps {
  return use(FieldContext);
}

interface FieldProps {
  label: ReactNode;
  hint?: ReactNode;
  error?: ReactNode;
  /** Puts the control beside its label, as suits a switch or a checkbox. */
  inline?: boolean;
  className?: string;
  children: ReactNode;
}

export function Field({ label, hint, error, inline, className, children }: FieldProps): ReactNode {
  const id = useId();
  const note = error || hint;
  const control = { id, "aria-describedby": note ? `${id}-note` : undefined, "aria-invalid": error ? true : undefined };
  return (
    <div className={cn("grid min-w-0 content-start", inline ? "grid-cols-[auto_1fr] gap-x-2.5" : "gap-1.5", className)}>
      <label htmlFor={id} className={cn("font-medium", inline && "col-start-2 row-start-1")}>
        {label}
      </label>
      <div className={cn("min-w-0", inline && "col-start-1 row-start-1 flex h-5 items-center")}>
        <FieldContext value={control}>{children}</FieldContext>
      </div>
      {note && (
        <p
          id={`${id}-note`}
          role={error ? "alert" : undefined}
          className={cn("text-xs wrap-anywhere", error ? "text-danger" : "text-faint", inline && "col-start-2")}
        >
          {note}
        </p>
      )}
    </div>
  );
}
