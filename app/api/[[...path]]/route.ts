import { dispatch } from "@/app/_http/dispatch";
import { ROUTES } from "@/app/api/_routes";

async function handle(request: Request, { params }: { params: Promise<{ path?: string[] }> }): Promise<Response> {
  return dispatch(ROUTES, request, (await params).path ?? []);
}

export { handle as DELETE, handle as GET, handle as OPTIONS, handle as PATCH, handle as POST, handle as PUT };
