import { expect, test } from "vitest";
import { commandOf, DEFAULTS, readSettings, requestOf, withSettings } from "./settings";

test("settings survive the address, an emptied default too", () => {
  const settings = { ...DEFAULTS, cycles: "", traffic: "nlc:80,20" };
  const search = withSettings(new URLSearchParams("run=1"), settings);
  expect([...search.keys()]).toEqual(["run", "traffic", "cycles"]);
  expect(readSettings(search)).toEqual(settings);
});

test("a fabric's own traffic is neither named nor scaled", () => {
  const settings = { ...DEFAULTS, fabric: "east", traffic: " " };
  expect(requestOf("ugal", settings)).toEqual({ fabric: "east", effort: "quick" });
  expect(commandOf("ugal", settings)).toBeUndefined();
});

test("the command has the options' names, and keeps typed text from the shell", () => {
  const settings = { ...DEFAULTS, traffic: "it's $(x)", threshold: "-4", switching: "storeAndForward", cycles: "" };
  expect(commandOf("curves", settings)).toBe(
    "weir simulate --network flatfly:4x4,4 --routing min,valiant,ugal-l --traffic 'it'\\''s $(x)' --threshold=-4" +
      " --switching store-and-forward --warm-up 500 --load sweep",
  );
});
