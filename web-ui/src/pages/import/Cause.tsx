import { causeAndKinds } from "./report";

/** Why something was not read, with the server's list of known kinds folded away. */
export function Cause({ message }: { message: string }) {
  const [cause, kinds] = causeAndKinds(message);
  return (
    <>
      {cause}
      {kinds && (
        <details>
          <summary>The kinds that it reads</summary>
          {kinds}
        </details>
      )}
    </>
  );
}
