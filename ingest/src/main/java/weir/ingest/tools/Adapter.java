package weir.ingest.tools;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import weir.fabric.PortId;

/** The local adapter through which a source and its tools reach the fabric. */
public final class Adapter {
    private static final Pattern NAME = Pattern.compile("(\\w[\\w.:-]*)?");

    private final String name;
    private final int port;

    /**
     * @param name such as {@code mlx5_0}, or empty for any
     * @param port 0 for any
     */
    public Adapter(String name, int port) {
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException("'" + name + "' is not an adapter's name, such as mlx5_0");
        }
        if (port < 0 || port > PortId.MAX_PORT) {
            throw new IllegalArgumentException("the adapter's port " + port + " is outside 0 to " + PortId.MAX_PORT);
        }
        this.name = name;
        this.port = port;
    }

    public String name() {
        return name;
    }

    public int port() {
        return port;
    }

    /** The sentence for a program or library that cannot open it, with the remedy. */
    public String cannotOpen(String who) {
        return who + " cannot open " + (name.isEmpty() ? "an InfiniBand adapter" : "the adapter " + name)
                + (port > 0 ? " at port " + port : "")
                + ". Check that ibstat shows an active InfiniBand port, that the module ib_umad is loaded, and that"
                + " this user may read and write /dev/infiniband/umad*.";
    }

    /** The options that point a tool of infiniband-diags at it. */
    List<String> options(Tool tool) {
        List<String> options = new ArrayList<>();
        if (!name.isEmpty()) {
            options.addAll(List.of("-C", name));
        }
        if (port > 0) {
            options.addAll(List.of("-P", Integer.toString(port)));
        }
        return options;
    }
}
