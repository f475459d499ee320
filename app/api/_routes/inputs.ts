import { z } from "zod";
import { Paging } from "@/lib/queries/paging";

export const Nothing = z.object({});
export const ById = z.object({ id: z.string() });
export const PageById = ById.extend(Paging.shape);
