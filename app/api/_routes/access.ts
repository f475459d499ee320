import { z } from "zod";
import { commandRoute, route } from "@/app/_http/route";
import { endAllSessions, endSession } from "@/lib/commands/access/sessions";
import { createToken, revokeToken } from "@/lib/commands/access/tokens";
import { NewToken, Session, Token } from "@/lib/domain/wire/access";
import { pageSchema } from "@/lib/domain/wire/page";
import { listSessions, listTokens } from "@/lib/queries/access";
import { ShortPaging, sliceOf } from "@/lib/queries/paging";

export const ACCESS_ROUTES = [
  commandRoute("POST /v1/tokens", createToken, {
    scope: "admin",
    summary: "Create a token, which only this answer shows",
    output: NewToken,
    status: 201,
  }),
  route("GET /v1/tokens", {
    scope: "admin",
    summary: "List the named tokens",
    input: ShortPaging,
    output: pageSchema(Token),
    run: async (tx, paging) => sliceOf(await listTokens(tx), paging),
  }),
  commandRoute("DELETE /v1/tokens/{id}", revokeToken, {
    scope: "admin",
    summary: "Revoke a token, closing its sockets and the sessions that it opened",
    output: z.object({ id: z.string() }),
  }),
  route("GET /v1/sessions", {
    scope: "admin",
    summary: "List the browsers that are signed in",
    input: ShortPaging,
    output: pageSchema(Session),
    run: async (tx, paging, { caller }) => sliceOf(await listSessions(tx, caller.id), paging),
  }),
  commandRoute("DELETE /v1/sessions/{id}", endSession, {
    scope: "admin",
    summary: "Sign a browser out",
    output: z.object({ id: z.string() }),
  }),
  commandRoute("POST /v1/sessions/end", endAllSessions, {
    scope: "admin",
    summary: "Sign every browser out",
    output: z.object({ ended: z.number() }),
  }),
];
