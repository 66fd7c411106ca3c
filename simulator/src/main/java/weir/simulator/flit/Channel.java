package weir.simulator.flit;

import org.jspecify.annotations.Nullable;

/**
 * One direction of a link, with the output queue before it. The queue is first in, first out and never blocks, so a
 * flit's departure is known as it joins, and the queue itself need not exist.
 */
final class Channel {
    /** Times on the wire have this many bits of fraction, for links that take more than a cycle over a flit. */
    private static final int FRACTION = 10;

    final int index;
    final @Nullable Router source;
    final @Nullable Router target;
    final int latency;

    /** Flits granted whose credits have not come back. */
    int queue;

    /** The heads that found every lane of their class owned. */
    @Nullable
    Lane firstWaiting;

    /** The arbiter among this channel's lanes, as an input of the target's switch. */
    @Nullable
    Lane inputBidder;

    int inputTurn;

    /** The arbiter among the source's inputs, for this channel as an output of its switch. */
    @Nullable
    Lane outputBidder;

    int outputTurn;
    long packets;

    private final int flitTime;
    private long wireFree;
    private long creditWireFree;
    private long flits;
    private int starved;
    private long starvedSince;
    private long stalled;

    Channel(int index, @Nullable Router source, @Nullable Router target, int latency, double rate) {
        this.index = index;
        this.source = source;
        this.target = target;
        this.latency = latency;
        flitTime = (int) Math.round((1 << FRACTION) / rate);
    }

    /** Whether a flit that joined the output queue now would have left by that cycle. */
    boolean isFreeBy(long cycle) {
        return wireFree >> FRACTION <= cycle;
    }

    /** Queues a flit that is ready in that cycle, and returns the cycle in which it is sent. */
    long send(long ready) {
        if (starved > 0) {
            settleStall(ready);
        }
        long start = Math.max(ready << FRACTION, wireFree);
        wireFree = start + flitTime;
        flits++;
        queue++;
        return start >> FRACTION;
    }

    /** Queues a credit, and returns the cycle in which it is sent. */
    long sendCredit(long now) {
        long cycle = Math.max(now, creditWireFree);
        creditWireFree = cycle + 1;
        return cycle;
    }

    /** A lane of this channel has data and no credit from now on. */
    void starve(long now) {
        if (starved++ == 0) {
            starvedSince = now;
        }
    }

    void relieve(long now) {
        settleStall(now);
        starved--;
    }

    long flitsSent(long now) {
        long queued = Math.max(0, wireFree - (now << FRACTION)) / flitTime;
        return flits - queued;
    }

    long stalledCycles(long now) {
        return stalled + (starved > 0 ? idleSinceStarved(now) : 0);
    }

    private void settleStall(long now) {
        stalled += idleSinceStarved(now);
        starvedSince = Math.max(starvedSince, now);
    }

    private long idleSinceStarved(long now) {
        return Math.max(0, now - Math.max(starvedSince, wireFree >> FRACTION));
    }
}
