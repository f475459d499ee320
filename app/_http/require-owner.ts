import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { checkOwner } from "./session";

/** For a layout or page: proxy.ts has checked already, but a page shouldn't depend on its matcher. */
export async function requireOwner(): Promise<void> {
  if (checkOwner(await headers())) redirect("/sign-in");
}
