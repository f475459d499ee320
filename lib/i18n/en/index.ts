export { cli } from "./cli";
export { pages } from "./pages";
export { server } from "./server";
