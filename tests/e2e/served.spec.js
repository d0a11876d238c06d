import { startServer } from "../command/command.js";
import { test as base, expect, linkOf, ROOT, thresholdField, type, value } from "./site.js";

const test = base.extend({
  served: async ({ page }, use) => {
    const server = await startServer([`${ROOT}/www/samples/twenty.csv`]);
    try {
      await page.goto(server.url);
      await expect(value(page, "auc")).toHaveText(["0.828"]);
      await type(thresholdField(page), "0.42");
      await expect(page).toHaveURL(/state=/);
      await use(new URL(server.url));
    } finally {
      server.stop();
    }
  },
});

test("the served file stays open through a reload, a link and Back", async ({ page, served }) => {
  await page.reload();
  await expect(value(page, "auc")).toHaveText(["0.828"]);
  await expect(thresholdField(page)).toHaveValue("0.42");
  await page.getByRole("link", { name: "Learn" }).click();
  await expect(page.locator(".lesson-list").first()).toBeVisible();
  await page.reload();
  await page.goBack();
  await expect(value(page, "auc")).toHaveText(["0.828"]);
  expect(new URL(page.url()).pathname).toBe(served.pathname);
  expect(await page.context().cookies()).toEqual([]);
});

test("a shared link has no token, and asks for the file", async ({ page, served }) => {
  const link = await linkOf(page);
  expect(link.split("#")[0]).toBe(`${served.origin}/`);
  await page.goto(link);
  await expect(page.getByText("This link holds the settings for")).toContainText("twenty.csv");
});
