import { api, bodyOrNull } from "../../api/client";
import { useFabricQuery } from "../../api/fabricQuery";

export const useHostLists = () =>
  useFabricQuery({
    key: ["host-lists"],
    extent: "moment",
    ask: (fabric, period, signal) =>
      bodyOrNull(api.GET("/api/v1/hosts", { params: { query: { fabric, ...period } }, signal })),
  });

/** Null if the fabric has no such host. */
export const useHostCheck = (name: string) =>
  useFabricQuery({
    key: ["host-check", name],
    extent: "moment",
    ask: (fabric, period, signal) =>
      bodyOrNull(api.GET("/api/v1/hosts/{name}", { params: { path: { name }, query: { fabric, ...period } }, signal })),
  });
