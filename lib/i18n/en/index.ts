export { pages } from "./pages";
export { server } from "./server";
