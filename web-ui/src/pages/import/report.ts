import type { Schema } from "../../api/types";

type Inspection = Pick<Schema<"InspectionJson">, "files" | "warnings">;

export interface FileReport {
  name: string;
  format: string | null;
  outcome: "unread" | "warned" | "read";
  warnings: Inspection["warnings"];
}

const WORST_FIRST = ["unread", "warned", "read"];

/** The server names an archive's member `archive!/member`. */
export const withoutParcel = (text: string, parcelName: string) => text.replaceAll(`${parcelName}!/`, "");

/** A row for each file, worst first. A warning about no one file, such as a damaged archive, gets a row of its own. */
export function fileReports({ files, warnings }: Inspection, parcelName: string): FileReport[] {
  const rows = new Map<string, FileReport>();
  const row = (file: string, format: string | null, outcome: FileReport["outcome"]) => {
    const report = { name: withoutParcel(file, parcelName), format, outcome, warnings: [] };
    rows.set(file, report);
    return report;
  };
  for (const { file, format } of files) row(file, format ?? null, format ? "read" : "unread");
  for (const warning of warnings) {
    const report: FileReport = rows.get(warning.file) ?? row(warning.file, null, "warned");
    report.warnings.push({ ...warning, message: withoutParcel(warning.message, parcelName) });
    if (report.outcome === "read") report.outcome = "warned";
  }
  return [...rows.values()].sort((a, b) => WORST_FIRST.indexOf(a.outcome) - WORST_FIRST.indexOf(b.outcome));
}

/** Parts the cause from the long list of known kinds that ends the warning about each unknown file. */
export function causeAndKinds(message: string): [cause: string, kinds?: string] {
  const [, cause, kinds] = /^(.*) \(known kinds: (.*)\)$/s.exec(message) ?? [];
  return cause ? [cause, kinds] : [message];
}
