// The one upload of this page. It lives outside React, so that it and its report outlast a visit to another view.
import { useSyncExternalStore } from "react";
import { body, urlOf } from "../../api/client";
import type { Schema } from "../../api/types";
import { withoutParcel } from "./report";
import { merged, type Parcel } from "./selection";
import type { Member } from "./tar";

export type Inspection = Schema<"InspectionJson">;
export type Replay = Schema<"ReplayJson">;

export type Upload =
  | { step: "choosing"; members: Member[]; id?: string; fileTimes?: boolean; error?: Error }
  | { step: "sending"; parcel: Parcel; sentBytes: number; cancel: () => void }
  /** A trace has no inspection. */
  | { step: "read"; id: string; parcelName: string; inspection?: Inspection };

let upload: Upload = { step: "choosing", members: [] };
const listeners = new Set<() => void>();

export function setUpload(next: Upload) {
  upload = next;
  listeners.forEach((listener) => listener());
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export const useUpload = () => useSyncExternalStore(subscribe, () => upload);

export const startOver = () => setUpload({ step: "choosing", members: [] });

/** Forgets the report on a fabric that is gone. */
export function forget(id: string) {
  if (upload.step === "read" && upload.id === id) startOver();
}

export async function add(finding: Member[] | Promise<Member[]>) {
  let added: Member[] = [];
  let error: Error | undefined;
  try {
    added = await finding;
    if (merged([], added).length === 0) error = new Error("There are no files in that, apart from any hidden ones.");
  } catch (cause) {
    error = new Error(`The browser could not read the folder. ${(cause as Error).message}`);
  }
  if (upload.step === "sending") return;
  const earlier = upload.step === "choosing" ? upload : undefined;
  setUpload({ ...earlier, step: "choosing", members: merged(earlier?.members ?? [], added), error });
}

/** By XMLHttpRequest, since `fetch` does not tell how much has been sent. */
export async function send(members: Member[], parcel: Parcel, id: string, fileTimes: boolean) {
  const request = new XMLHttpRequest();
  const progress = (sentBytes: number) =>
    setUpload({ step: "sending", parcel, sentBytes, cancel: () => request.abort() });
  const outcome = await new Promise<"answered" | "cancelled" | "failed">((resolve) => {
    request.open("POST", urlOf("/api/v1/uploads", { query: { name: parcel.name, fabric: id, fileTimes } }));
    request.setRequestHeader("Content-Type", "application/octet-stream");
    request.responseType = "json";
    request.upload.onprogress = ({ loaded }) => progress(loaded);
    request.onload = () => resolve("answered");
    request.onabort = () => resolve("cancelled");
    request.onerror = () => resolve("failed");
    progress(0);
    request.send(parcel.body);
  });
  const back = (cause?: string) =>
    setUpload({ step: "choosing", members, id, fileTimes, error: cause ? new Error(cause) : undefined });
  if (outcome === "cancelled") return back();
  if (outcome === "failed")
    return back("The upload broke off. Weir did not answer, or a file has changed since you chose it.");
  try {
    const json: unknown = request.response;
    const response = new Response(null, { status: request.status });
    const answer = await body(Promise.resolve({ data: json as Inspection | Replay, error: json, response }));
    setUpload({ step: "read", id, parcelName: parcel.name, inspection: "counts" in answer ? answer : undefined });
  } catch (refusal) {
    back(withoutParcel((refusal as Error).message, parcel.name));
  }
}
