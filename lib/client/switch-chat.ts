/** Within the chat only the address has to change, which takes no round trip. Says whether it could do that. */
export function switchChat(id: string): boolean {
  if (!/^\/(c\/|$)/.test(location.pathname)) return false;
  if (location.pathname + location.search !== `/c/${id}`) history.pushState(null, "", `/c/${id}`);
  return true;
}
