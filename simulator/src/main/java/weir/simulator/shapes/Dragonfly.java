package weir.simulator.shapes;

import weir.simulator.flit.Network;

/**
 * The largest dragonfly of its routers (Kim, Dally, Scott and Abts, 2008): a·h + 1 fully linked groups of a routers,
 * each with p terminals and h global links. A group lists the others in rising order, and entry j leaves router j / h.
 */
public final class Dragonfly extends Shape {
    private static final int LOCAL_LATENCY = 10;
    private static final int GLOBAL_LATENCY = 100;

    private final int groupRouters;
    private final int globalLinks;
    private final Network network;

    Dragonfly(String name, int terminalsEach, int groupRouters, int globalLinks) {
        super(name);
        double routers = ((double) groupRouters * globalLinks + 1) * groupRouters;
        Network.checkSize(routers * terminalsEach, routers * (groupRouters - 1.0 + globalLinks));
        this.groupRouters = groupRouters;
        this.globalLinks = globalLinks;
        Network.Builder builder = new Network.Builder((int) routers);
        for (int router = 0; router < (int) routers; router++) {
            int group = group(router);
            for (int terminal = 0; terminal < terminalsEach; terminal++) {
                builder.attach(router);
            }
            for (int peer = group * groupRouters; peer < (group + 1) * groupRouters; peer++) {
                if (peer != router) {
                    builder.connect(router, peer, LOCAL_LATENCY);
                }
            }
            for (int link = 0; link < globalLinks; link++) {
                int entry = router % groupRouters * globalLinks + link;
                builder.connect(router, gateway(entry < group ? entry : entry + 1, group), GLOBAL_LATENCY);
            }
        }
        network = builder.build();
    }

    @Override
    public Network network() {
        return network;
    }

    @Override
    public int group(int router) {
        return router / groupRouters;
    }

    public int groupRouters() {
        return groupRouters;
    }

    public boolean isGlobal(int trunk) {
        return trunk - network.trunk(network.source(trunk), 0) >= groupRouters - 1;
    }

    /** The next trunk of the path that is local, global, local. */
    public int towards(int router, int target) {
        int group = group(router);
        int targetGroup = group(target);
        int next = group == targetGroup ? target : gateway(group, targetGroup);
        if (next == router) {
            return network.trunk(router, groupRouters - 1 + entry(group, targetGroup) % globalLinks);
        }
        return network.trunk(router, next - group * groupRouters - (next > router ? 1 : 0));
    }

    private int gateway(int group, int otherGroup) {
        return group * groupRouters + entry(group, otherGroup) / globalLinks;
    }

    private static int entry(int group, int otherGroup) {
        return otherGroup < group ? otherGroup : otherGroup - 1;
    }
}
