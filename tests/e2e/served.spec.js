import { startServer } from "../command/command.js";
import { expect, ROOT, test, value } from "./site.js";

test("the command serves the page with the named file open", async ({ page }) => {
  const server = await startServer([`${ROOT}/www/samples/twenty.csv`]);
  try {
    await page.goto(server.url);
    await expect(value(page, "auc")).toHaveText(["0.828"]);
  } finally {
    server.stop();
  }
});
