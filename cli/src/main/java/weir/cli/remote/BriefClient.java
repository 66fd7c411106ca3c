package weir.cli.remote;

import java.net.URI;
import java.net.http.HttpClient;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;

/** Java's HTTP client, without the two things that would double the time of a command that asks one question. */
public final class BriefClient {
    private BriefClient() {}

    /** The client would load every cipher and the trust store even for plain HTTP. It follows no redirect. */
    static HttpClient.Builder to(URI address) {
        HttpClient.Builder client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1);
        return "http".equalsIgnoreCase(address.getScheme())
                ? client.sslContext(new SSLContext(null, null, "none") {}).sslParameters(new SSLParameters())
                : client;
    }

    /** On its way out, the JVM waits 0.3 s for a client's idle thread. Before Java 21 only an interrupt ends that. */
    public static void stopAll() {
        Thread[] threads = new Thread[Thread.activeCount()];
        int count = Thread.enumerate(threads);
        for (int i = 0; i < count; i++) {
            if (threads[i].getName().matches("HttpClient-\\d+-SelectorManager")) {
                threads[i].interrupt();
            }
        }
    }
}
