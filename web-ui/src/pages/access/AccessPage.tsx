import { useHasRole } from "../../api/session";
import { Notice, PageTitle } from "../../design/parts";
import { AuditLog } from "./AuditLog";
import { Tokens } from "./Tokens";

export function AccessPage() {
  if (!useHasRole("admin")) return <Notice title="Only an admin can see the tokens and the audit log" />;
  return (
    <>
      <PageTitle title="Access" />
      <Tokens />
      <AuditLog />
    </>
  );
}
