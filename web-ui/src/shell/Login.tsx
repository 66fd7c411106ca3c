import "./login.css";
import { LogOut } from "lucide-react";
import { useEffect, useState, type ReactNode } from "react";
import { baseUrl } from "../api/client";
import { useLogIn, useLogOut, useSession, useSessionWatch } from "../api/session";
import { Command } from "../design/Command";
import { Badge, Pending, Refusal } from "../design/parts";

/** Where the view is kept while the browser is at the identity provider. */
const RETURN_KEY = "weir.return";

const FAILURES = new Map([
  ["no-role", "The identity provider knows you, but gives you no role in Weir. Ask an admin for one."],
  ["rejected", "The login at the identity provider was cancelled, took too long, or was not accepted."],
  ["unavailable", "Weir cannot reach the identity provider, or its own database."],
]);

/** Shows the login in place of its children until there is one. The address stays, so a link leads where it should. */
export function RequireLogin({ children }: { children: ReactNode }) {
  const session = useSession();
  const loggedIn = session.data?.login != null;
  useSessionWatch();
  useEffect(() => {
    if (!loggedIn) return;
    if (location.search) history.replaceState(history.state, "", location.pathname + location.hash);
    const view = sessionStorage.getItem(RETURN_KEY);
    sessionStorage.removeItem(RETURN_KEY);
    if (view?.startsWith("#")) location.replace(view);
  }, [loggedIn]);
  if (loggedIn) return children;
  return (
    <main className="login">
      {session.data ? <LoginForm oidc={session.data.oidc} /> : <Pending what="Weir" query={session} />}
    </main>
  );
}

function LoginForm({ oidc }: { oidc: boolean }) {
  const logIn = useLogIn();
  const [token, setToken] = useState("");
  const failure = FAILURES.get(new URLSearchParams(location.search).get("login") ?? "");
  return (
    <form
      className="panel form"
      onSubmit={(event) => {
        event.preventDefault();
        logIn.mutate(token.trim());
      }}
    >
      <h1>
        <img src="weir.svg" alt="" width={28} height={28} />
        Log in to Weir
      </h1>
      {oidc && (
        <a
          className="button primary"
          href={`${baseUrl}/api/v1/session/oidc`}
          onClick={() => location.hash && sessionStorage.setItem(RETURN_KEY, location.hash)}
        >
          Use single sign-on
        </a>
      )}
      <label>
        {oidc ? "Or a token" : "Token"}
        <input
          type="password"
          required
          autoComplete="current-password"
          placeholder="weir_…"
          value={token}
          onChange={({ target }) => setToken(target.value)}
        />
      </label>
      <Refusal of={failure && logIn.isIdle ? { error: new Error(failure) } : logIn} />
      <button className={oidc ? undefined : "primary"} disabled={logIn.isPending}>
        Log in
      </button>
      <p className="muted">An admin can give you a token. To make the first, run this as Weir's account:</p>
      <Command text="weir token create NAME --role admin" />
    </form>
  );
}

/** Who is logged in, and the way out. Nothing for an account that needs no login. */
export function Account() {
  const session = useSession().data;
  const logOut = useLogOut();
  if (!session?.loginRequired || !session.login) return null;
  const { name, role } = session.login;
  return (
    <div className="account" data-testid="account">
      <span className="clipped">{name}</span>
      <Badge>{role === "viewer" ? "viewer, read only" : role}</Badge>
      <button className="icon" aria-label="Log out" title="Log out" onClick={() => logOut.mutate()}>
        <LogOut />
      </button>
      <Refusal of={logOut} />
    </div>
  );
}
