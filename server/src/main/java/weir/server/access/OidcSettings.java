package weir.server.access;

import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.microprofile.jwt.JsonWebToken;
import org.jspecify.annotations.Nullable;
import weir.monitor.WebProxy;
import weir.store.AccessRole;

/**
 * An OpenID Connect provider, and how its claims become roles.
 *
 * @param clientSecret null for a public client
 * @param audience what bearer tokens may name as their audience, besides the client
 * @param rolesClaim a claim's name, or a path such as {@code realm_access/roles}
 * @param grants the values of that claim that give each role
 */
public record OidcSettings(
        URI issuer,
        @Nullable WebProxy proxy,
        String clientId,
        @Nullable String clientSecret,
        @Nullable String audience,
        List<String> scopes,
        String rolesClaim,
        Map<AccessRole, List<String>> grants) {
    /** The highest role that the claim's values give. */
    Optional<AccessRole> roleOf(Set<String> claimed) {
        return grants.entrySet().stream()
                .filter(grant -> grant.getValue().stream().anyMatch(claimed::contains))
                .map(Map.Entry::getKey)
                .max(AccessRole::compareTo);
    }

    /** Whether a token names Weir as its audience. */
    boolean isAddressee(JsonWebToken token) {
        Set<String> named = Objects.requireNonNullElse(token.getAudience(), Set.of());
        return Stream.concat(Stream.of(clientId), Stream.ofNullable(audience)).anyMatch(named::contains);
    }

    Map<String, String> quarkusProperties(boolean encrypted) {
        Map<String, String> oidc = new HashMap<>();
        oidc.put("tenant-enabled", "true");
        oidc.put("application-type", "hybrid");
        oidc.put("auth-server-url", AccessSettings.literal(issuer.toString()));
        oidc.put("client-id", AccessSettings.literal(clientId));
        if (clientSecret != null) {
            oidc.put("credentials.secret", AccessSettings.literal(clientSecret));
        }
        // A claim that is named by a URL is one name, and not a path.
        oidc.put(
                "roles.role-claim-path",
                AccessSettings.listItem(rolesClaim.matches("https?://.*") ? '"' + rolesClaim + '"' : rolesClaim));
        // Provider checks the audience, since the rule is not the same for all tokens.
        oidc.put("token.audience", "any");
        oidc.put("token.allow-jwt-introspection", "false");
        oidc.put("token.allow-opaque-token-introspection", "false");
        oidc.put("authentication.scopes", list(scopes.stream()));
        oidc.put("authentication.pkce-required", "true");
        oidc.put("authentication.nonce-required", "true");
        oidc.put("authentication.remove-redirect-parameters", "false");
        oidc.put("authentication.force-redirect-https-scheme", Boolean.toString(encrypted));
        oidc.put("authentication.cookie-force-secure", Boolean.toString(encrypted));
        // Quarkus's own session is dropped for Weir's, so nothing needs this key again.
        oidc.put("token-state-manager.encryption-secret", UUID.randomUUID().toString());
        Map<String, String> properties = new HashMap<>();
        oidc.forEach((name, value) -> properties.put("quarkus.oidc." + name, value));
        properties.put("quarkus.http.proxy.enable-forwarded-prefix", "true");
        if (proxy != null) {
            properties.putAll(through(proxy));
        }
        return properties;
    }

    private static Map<String, String> through(WebProxy proxy) {
        Map<String, String> properties = new HashMap<>();
        properties.put("quarkus.oidc.proxy.proxy-configuration-name", "issuer");
        properties.put("quarkus.proxy.issuer.host", AccessSettings.literal(proxy.host()));
        properties.put("quarkus.proxy.issuer.port", Integer.toString(proxy.port()));
        if (proxy.login() != null) {
            String[] login = AccessSettings.literal(proxy.login()).split(":", 2);
            properties.put("quarkus.proxy.issuer.username", login[0]);
            properties.put("quarkus.proxy.issuer.password", login.length > 1 ? login[1] : "");
        }
        return properties;
    }

    private static String list(Stream<String> items) {
        return items.map(AccessSettings::listItem).collect(Collectors.joining(","));
    }

    /** Shows no secret. */
    @Override
    public String toString() {
        return clientId + " at " + issuer;
    }
}
