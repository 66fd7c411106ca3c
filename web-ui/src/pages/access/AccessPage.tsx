import { useHasRole, useSession } from "../../api/session";
import { Notice, PageTitle } from "../../design/parts";
import { AuditLog } from "./AuditLog";
import { Sessions } from "./Sessions";
import { Tokens } from "./Tokens";

export function AccessPage() {
  const singleSignOn = useSession().data?.oidc;
  if (!useHasRole("admin")) return <Notice title="Only an admin can see the tokens and the audit log" />;
  return (
    <>
      <PageTitle title="Access" />
      <Tokens />
      {singleSignOn && <Sessions />}
      <AuditLog />
    </>
  );
}
