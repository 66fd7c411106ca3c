package weir.server.access;

import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.HostAndPort;
import java.net.URI;
import java.util.regex.Pattern;

/** Keeps other sites' pages, open in an operator's browser, from using Weir or running anything in its page. */
final class BrowserGuard {
    private static final Pattern LOOPBACK = Pattern.compile("(?i)localhost|127(\\.\\d{1,3}){3}|\\[(:|(0:){6}0):1]");
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
            + "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

    private final AccessSettings settings;

    BrowserGuard(AccessSettings settings) {
        this.settings = settings;
    }

    void addHeaders(MultiMap headers) {
        headers.set("Content-Security-Policy", POLICY)
                .set("X-Content-Type-Options", "nosniff")
                .set("X-Frame-Options", "DENY")
                .set("Referrer-Policy", "same-origin")
                .set("Cross-Origin-Resource-Policy", "same-origin")
                .set("Cache-Control", "no-store");
        // It binds every port of a host, so it is sent only for a name that Weir was given.
        if (settings.publicUrl() != null && settings.isEncrypted()) {
            headers.set("Strict-Transport-Security", "max-age=31536000");
        }
    }

    /**
     * Without a login, a name that another site has pointed at 127.0.0.1 would let its page in. With one, any name will
     * do, as probes and scrapers need: a browser sends the session only to the name that set it.
     *
     * @throws Denial for a foreign Host or Origin
     */
    void check(HttpServerRequest request) {
        HostAndPort host = request.authority();
        if (host == null) {
            throw new Denial(400, "The request has no usable Host header.");
        }
        if (!settings.requiresLogin() && !LOOPBACK.matcher(host.host()).matches()) {
            throw Denial.forbidden("Without a login, Weir answers only to localhost and loopback addresses."
                    + " Behind a proxy, start it with --public-url.");
        }
        String origin = request.getHeader("Origin");
        URI publicUrl = settings.publicUrl();
        if (origin != null
                && !origin.equalsIgnoreCase(request.scheme() + "://" + authority(host))
                && (publicUrl == null || !origin.equals(publicUrl.getScheme() + "://" + publicUrl.getRawAuthority()))) {
            throw Denial.forbidden("Only Weir's own page may use Weir from a browser."
                    + " Behind a proxy, --public-url must be the address that the browser shows.");
        }
        // An image or a frame sends no Origin, and could still start a long query or an export. A link may lead here.
        String site = request.getHeader("Sec-Fetch-Site");
        if (("cross-site".equals(site) || "same-site".equals(site))
                && !"document".equals(request.getHeader("Sec-Fetch-Dest"))) {
            throw Denial.forbidden("Another site's page may link to Weir, but not load from it.");
        }
    }

    static String authority(HostAndPort host) {
        return host.port() < 0 ? host.host() : host.host() + ":" + host.port();
    }
}
