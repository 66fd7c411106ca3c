package weir.simulator.routing;

import weir.simulator.shapes.Dragonfly;

/** Local, global, local: the lower class before the global link, and the upper class on it and after it. */
record DragonflyWays(Dragonfly shape) implements MinimalPaths {
    @Override
    public int next(int router, int target, int variant) {
        return shape.towards(router, target);
    }

    @Override
    public int classes() {
        return 2;
    }

    @Override
    public int mark(int trunk, int target, int previousMark) {
        return previousMark == 2 || shape.isGlobal(trunk) ? 2 : 1;
    }

    /** Traffic within a group stays in it. */
    @Override
    public int narrowDetour(int drawn, int source, int target) {
        int group = shape.group(source);
        return group == shape.group(target) ? group * shape.groupRouters() + drawn % shape.groupRouters() : drawn;
    }

    @Override
    public boolean mayRevise(int trunk, int target) {
        return !shape.isGlobal(trunk);
    }

    @Override
    public boolean fixesTerminalLanes() {
        return true;
    }
}
