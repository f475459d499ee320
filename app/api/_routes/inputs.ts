import { z } from "zod";
import { ById } from "@/lib/commands/fields";
import { Paging } from "@/lib/queries/paging";

export const Nothing = z.object({});
export const PageById = ById.extend(Paging.shape);
