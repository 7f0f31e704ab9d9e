import { expect, test } from "vitest";
import { WorkForecast } from "./work-forecast.ts";

test("a size is expected to give the mean work of similar sizes, or else of the next lower ones", () => {
  const forecast = new WorkForecast();
  forecast.learn(4, 100);
  forecast.learn(7, 300);
  forecast.learn(1000, Infinity);
  expect([2, 5, 100].map((size) => forecast.at(size))).toEqual([0, 200, 200]);
  expect(forecast.at(2000)).toBeGreaterThan(1e9);
  expect(forecast.at(2000)).toBeLessThan(Infinity);
});
