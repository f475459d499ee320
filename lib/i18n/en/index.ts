export { cli } from "./cli";
export { pages } from "./pages";
export { plain } from "./plain";
export { server } from "./server";
