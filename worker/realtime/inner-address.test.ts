import { expect, test } from "vitest";
import { innerAddress } from "./inner-address";

test.each([
  "postgresql://belfry@127.0.0.1:5432/belfry",
  "postgresql://belfry@localhost/belfry",
  "postgresql://belfry@[::1]/belfry",
  "postgresql://belfry@/belfry?host=/var/run/postgresql",
])("a worker whose database is %s listens on loopback only", async (url) => {
  expect(await innerAddress(url)).toBe("127.0.0.1");
});
