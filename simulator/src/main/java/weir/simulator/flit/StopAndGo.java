package weir.simulator.flit;

import java.util.function.Consumer;

/**
 * Slack flow control. A buffer says stop while it can still take what the sender will have sent by the time it hears,
 * and go while it still holds enough to bridge the same round trip. To the sender, a stop is a loss of all credits.
 */
final class StopAndGo {
    private final RouterModel model;
    private final Calendar<Lane> signals = new Calendar<>();

    StopAndGo(RouterModel model) {
        this.model = model;
    }

    /** The flits that can still arrive after a buffer has said stop. */
    static int slack(RouterModel model, int latency) {
        return 2 * (latency + 1) + model.routerDelay();
    }

    void filled(Lane lane, long now) {
        if (lane.count > model.bufferFlits()) {
            throw new IllegalStateException("a slack buffer overflowed");
        }
        if (!lane.saidStop && lane.count >= stopMark(lane)) {
            signal(lane, now);
        }
    }

    void drained(Lane lane, long now) {
        if (lane.saidStop && lane.count <= Math.min(slack(model, lane.channel.latency), stopMark(lane) - 1)) {
            signal(lane, now);
        }
    }

    /** Stop and go alternate and keep their order, so a signal need not say which it is. */
    void advance(long now, Consumer<Lane> onGo) {
        signals.drain(now, lane -> {
            lane.credits = model.bufferFlits() - lane.credits;
            if (lane.credits > 0) {
                onGo.accept(lane);
            }
        });
    }

    boolean isQuiet() {
        return signals.isEmpty();
    }

    private int stopMark(Lane lane) {
        return model.bufferFlits() - slack(model, lane.channel.latency);
    }

    private void signal(Lane lane, long now) {
        lane.saidStop = !lane.saidStop;
        signals.add(now + lane.channel.latency + 1, lane);
    }
}
