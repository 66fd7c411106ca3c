package weir.server.access;

import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import weir.store.AccessRole;

/** Which role a request needs. A path that is not named here needs a viewer to read it, and an operator otherwise. */
final class Rules {
    static final String SESSION = "/api/v1/session";
    static final String OIDC_LOGIN = SESSION + "/oidc";

    private static final Set<String> READING = Set.of("GET", "HEAD");
    private static final Pattern FILES =
            Pattern.compile("/(index\\.html|weir\\.svg|licenses\\.md|assets/\\w[\\w.-]*)?");
    private static final Pattern HEALTH = Pattern.compile("/q/health(/(live|ready|started))?/?");
    private static final Pattern ADMINISTRATION = Pattern.compile("/api/v1/(tokens|sessions|audit).*", Pattern.DOTALL);
    private static final Pattern FABRIC = Pattern.compile("/api/v1/fabrics/[^/]+/?");
    private static final Pattern SIMULATING = Pattern.compile("/api/v1/simulations/[^/]+/trace/?");
    private static final Pattern PREVIEW = Pattern.compile("/api/v1/fabrics/[^/]+/roles/preview");
    private static final Pattern GUARD = Pattern.compile("/api/v1/fabrics/[^/]+/guards/[^/]+");

    private Rules() {}

    /**
     * @param path normalised, as the router matches it
     * @return empty for what is open to all
     */
    static Optional<AccessRole> neededFor(String method, String path, AccessSettings settings) {
        if (ADMINISTRATION.matcher(path).matches()
                || (method.equals("DELETE") && FABRIC.matcher(path).matches())) {
            return Optional.of(AccessRole.ADMIN);
        }
        if (acts(method, path)) {
            return Optional.of(path.equals(SESSION) ? AccessRole.VIEWER : AccessRole.OPERATOR);
        }
        boolean open = FILES.matcher(path).matches()
                || HEALTH.matcher(path).matches()
                || (path.equals("/metrics") && !settings.requiresLogin())
                || path.equals(SESSION)
                || path.equals(OIDC_LOGIN);
        return open ? Optional.empty() : Optional.of(AccessRole.VIEWER);
    }

    /** The page asks for a preview as one types, and that stores nothing. A guard reports every 2 s. */
    static boolean isAudited(String method, String path) {
        return acts(method, path)
                && !PREVIEW.matcher(path).matches()
                && !GUARD.matcher(path).matches();
    }

    /** A simulation's trace is made by running it again. */
    private static boolean acts(String method, String path) {
        return !READING.contains(method) || SIMULATING.matcher(path).matches();
    }
}
