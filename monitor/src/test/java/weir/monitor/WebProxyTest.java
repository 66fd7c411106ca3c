package weir.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WebProxyTest {
    private static final URI SECURE = URI.create("https://chat.invalid/hook");

    @Test
    void eachSchemeHasItsVariableAndLowerCaseWins() {
        Map<String, String> environment =
                Map.of("https_proxy", "gate:3128", "HTTPS_PROXY", "other:1", "HTTP_PROXY", "http://ann:p%40ss@plain/");
        assertThat(WebProxy.to(SECURE, environment)).contains(new WebProxy("gate", 3128, null));
        assertThat(WebProxy.to(URI.create("http://chat.invalid"), environment))
                .contains(new WebProxy("plain", 80, "ann:p@ss"));
        assertThat(WebProxy.to(SECURE, Map.of("http_proxy", "plain:8", "https_proxy", "")))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a.site.invalid      | site.invalid            | true
            A.Site.invalid      | x, .SITE.invalid        | true
            a.site.invalid      | *.site.invalid          | true
            site.invalid        | .site.invalid           | true
            offsite.invalid     | site.invalid,           | false
            site.invalid        | *                       | true
            site.invalid        | site.invalid:443        | true
            site.invalid:9093   | site.invalid:443        | false
            192.0.2.77          | 192.0.2.64/26           | true
            192.0.2.128         | 192.0.2.64/26           | false
            192.0.2.7           | 2001:db8::/32 192.0.2.7 | true
            [2001:db8::5]       | 2001:db8::/32           | true
            [2001:db8::5]:8443  | [2001:db8::5]:8443      | true
            site.invalid        | 0.0.0.0/0               | false
            localhost:8443      | x                       | true
            127.0.0.1           | x                       | true
            [::1]               | x                       | true
            """)
    void noProxyAndLoopbackGoDirect(String host, String noProxy, boolean direct) {
        assertThat(WebProxy.to(URI.create("https://" + host), Map.of("https_proxy", "gate:1", "NO_PROXY", noProxy))
                        .isEmpty())
                .isEqualTo(direct);
    }

    @ParameterizedTest
    @ValueSource(strings = {"socks5://ann:hush@gate:1080", "http://ann:hush word@gate", "ann:hush@gate:99999"})
    void anUnusableProxyIsRefusedWithoutItsPassword(String proxy) {
        assertThatThrownBy(() -> WebProxy.to(SECURE, Map.of("https_proxy", proxy)))
                .hasMessageContaining("https_proxy must look like")
                .hasMessageNotContaining("hush");
    }
}
