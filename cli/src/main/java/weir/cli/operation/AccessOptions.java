package weir.cli.operation;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import weir.cli.output.Terminal;
import weir.cli.settings.Secret;
import weir.monitor.StartupException;
import weir.monitor.WebProxy;
import weir.server.access.AccessSettings;
import weir.server.access.OidcSettings;
import weir.server.access.TlsFiles;
import weir.store.AccessRole;

/** Where the page and the API listen, and how people log in. */
public final class AccessOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(
            names = "--listen",
            paramLabel = "ADDRESS",
            defaultValue = "127.0.0.1",
            description = "The address to listen on (default: 127.0.0.1). Any but loopback requires a login.")
    private String listen;

    @Option(
            names = "--public-url",
            paramLabel = "URL",
            description = "The address that browsers use, if a proxy is in front. It requires a login.")
    private @Nullable String publicUrl;

    @Option(names = "--tls-cert", paramLabel = "F", description = "Serve HTTPS with this PEM certificate and chain.")
    private @Nullable Path certificate;

    @Option(names = "--tls-key", paramLabel = "F", description = "The certificate's PEM key.")
    private @Nullable Path key;

    @Option(names = "--oidc-issuer", paramLabel = "URL", description = "Log in through this OpenID Connect provider.")
    private @Nullable String issuer;

    @Option(
            names = "--oidc-client-id",
            paramLabel = "ID",
            description = "Weir's client id there. Its secret comes from WEIR_OIDC_CLIENT_SECRET.")
    private @Nullable String clientId;

    @Option(
            names = "--oidc-audience",
            paramLabel = "NAME",
            description = "An audience to accept in bearer tokens, besides the client id.")
    private @Nullable String audience;

    @Option(
            names = "--oidc-scopes",
            paramLabel = "SCOPE",
            split = ",",
            defaultValue = "profile",
            description = "The scopes to ask for, besides openid (default: profile).")
    private List<String> scopes;

    @Option(
            names = "--oidc-roles-claim",
            paramLabel = "CLAIM",
            defaultValue = "groups",
            description = "The claim that gives roles, or a path such as realm_access/roles (default: groups).")
    private String rolesClaim;

    @Option(
            names = "--oidc-viewers",
            paramLabel = "VALUE",
            split = ",",
            defaultValue = "weir-viewer",
            description = "The claim's values that make a viewer (default: weir-viewer).")
    private List<String> viewers;

    @Option(
            names = "--oidc-operators",
            paramLabel = "VALUE",
            split = ",",
            defaultValue = "weir-operator",
            description = "Those that make an operator (default: weir-operator).")
    private List<String> operators;

    @Option(
            names = "--oidc-admins",
            paramLabel = "VALUE",
            split = ",",
            defaultValue = "weir-admin",
            description = "Those that make an admin (default: weir-admin).")
    private List<String> admins;

    /** Finds every mistake now, not after Kafka and the database have taken their seconds to start. */
    public AccessSettings settings(int port, Terminal terminal) {
        if (port < 1 || port > 65_535) {
            throw usage("--port must lie between 1 and 65535, not " + port);
        }
        AccessSettings settings = new AccessSettings(
                address(), port, publicUrl == null ? null : pageAddress(publicUrl), tls(terminal), oidc());
        if (settings.requiresLogin() && !settings.isEncrypted()) {
            terminal.note("warning: without TLS, tokens and sessions cross the network in the clear."
                    + " Set --tls-cert and --tls-key, or an https --public-url for a proxy that has TLS.");
        }
        return settings;
    }

    static void checkFree(AccessSettings settings) {
        try {
            new ServerSocket(settings.port(), 1, settings.address()).close();
        } catch (IOException e) {
            throw new StartupException(
                    "Cannot listen on port " + settings.port() + " of "
                            + settings.address().getHostAddress() + ": " + e.getMessage()
                            + ". Choose another with --port or --listen.",
                    e);
        }
    }

    @SuppressWarnings("AddressSelection") // A server binds one address.
    private InetAddress address() {
        try {
            return InetAddress.getByName(listen.strip());
        } catch (UnknownHostException e) {
            throw usage(
                    "--listen takes an address of this machine with no port, such as 0.0.0.0, not '" + listen + "'");
        }
    }

    private @Nullable TlsFiles tls(Terminal terminal) {
        if (certificate == null && key == null) {
            return null;
        }
        if (certificate == null || key == null) {
            throw usage("--tls-cert and --tls-key go together");
        }
        TlsFiles files = new TlsFiles(certificate.toAbsolutePath(), key.toAbsolutePath());
        Instant end = files.check().getNotAfter().toInstant();
        if (end.isBefore(Instant.now())) {
            terminal.note("warning: the TLS certificate " + certificate + " expired at " + end);
        }
        return files;
    }

    private @Nullable OidcSettings oidc() {
        if (issuer == null && clientId == null) {
            return null;
        }
        if (issuer == null || clientId == null) {
            throw usage("--oidc-issuer and --oidc-client-id go together");
        }
        URI url = url("--oidc-issuer", issuer.strip().replaceFirst("/\\.well-known/openid-configuration$", ""));
        if (!url.getScheme().equalsIgnoreCase("https") && !url.getHost().matches("localhost|127(\\.\\d+){3}|\\[::1]")) {
            throw usage("--oidc-issuer must use https, since Weir trusts the keys that it fetches from there");
        }
        return new OidcSettings(
                url,
                WebProxy.to(url, System.getenv()).orElse(null),
                clientId,
                Secret.OIDC_CLIENT_SECRET.read(command).orElse(null),
                audience,
                stripped(scopes),
                rolesClaim,
                Map.of(
                        AccessRole.VIEWER, stripped(viewers),
                        AccessRole.OPERATOR, stripped(operators),
                        AccessRole.ADMIN, stripped(admins)));
    }

    private static List<String> stripped(List<String> values) {
        return values.stream()
                .map(String::strip)
                .filter(value -> !value.isEmpty())
                .toList();
    }

    /** Spelt as a browser spells its origin. */
    private URI pageAddress(String text) {
        URI url = url("--public-url", text.strip());
        String origin = (url.getScheme() + "://" + url.getRawAuthority()).toLowerCase(Locale.ROOT);
        return URI.create(origin.replaceFirst(origin.startsWith("https") ? ":443$" : ":80$", "")
                + (url.getRawPath() + "/").replaceAll("/+", "/"));
    }

    /** The message does not repeat the text, which may hold a password. */
    private URI url(String option, String text) {
        String expected = option + " must look like https://host:port/path, with no user, query or fragment";
        try {
            URI url = new URI(text);
            if (url.getHost() == null
                    || !String.valueOf(url.getScheme()).matches("(?i)https?")
                    || url.getRawUserInfo() != null
                    || url.getRawQuery() != null
                    || url.getRawFragment() != null) {
                throw usage(expected);
            }
            return url;
        } catch (URISyntaxException e) {
            throw usage(expected);
        }
    }

    private ParameterException usage(String message) {
        return new ParameterException(command.commandLine(), message);
    }
}
