package weir.server.access;

import io.vertx.core.Future;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.net.SocketAddress;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import weir.ingest.host.LocalHost;
import weir.ingest.host.TcpSockets;
import weir.store.AccessRole;
import weir.store.Login;

/** Logs in the trusted accounts of this host, by asking the kernel whose a connection's other end is. */
final class LoopbackAccounts {
    /** A proxy's socket is its own account's, whoever it speaks for. */
    private static final List<String> PROXY_HEADERS =
            List.of("Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-IP");

    private final Map<HttpConnection, Optional<Login>> known = Collections.synchronizedMap(new WeakHashMap<>());

    Future<Optional<Login>> identify(RoutingContext context) {
        if (PROXY_HEADERS.stream().anyMatch(context.request().headers()::contains)) {
            return Future.succeededFuture(Optional.empty());
        }
        HttpConnection connection = context.request().connection();
        Optional<Login> login = known.get(connection);
        return login != null
                ? Future.succeededFuture(login)
                : context.vertx().executeBlocking(() -> lookUp(connection), false);
    }

    private Optional<Login> lookUp(HttpConnection connection) throws IOException {
        Optional<Integer> uid =
                TcpSockets.OF_THIS_HOST.owner(end(connection.remoteAddress()), end(connection.localAddress()));
        if (uid.isEmpty()) {
            return Optional.empty();
        }
        Optional<Login> login = LocalHost.trustedAccount(uid.get())
                .map(name -> new Login(name, AccessRole.ADMIN, Login.Via.LOOPBACK, null));
        known.put(connection, login);
        return login;
    }

    @SuppressWarnings("AddressSelection") // It is no name.
    private static InetSocketAddress end(SocketAddress address) {
        return new InetSocketAddress(address.hostAddress(), address.port());
    }
}
