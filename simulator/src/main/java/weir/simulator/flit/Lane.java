package weir.simulator.flit;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One virtual channel: its buffer at the receiving router, and what the sender knows of that buffer. */
final class Lane {
    final int index;
    final Channel channel;

    // At the sender.

    int credits;

    /** The input lane whose packet holds this one. */
    @Nullable
    Lane owner;

    /** The owner waits for a credit, and is on no router's list until one comes. */
    boolean ownerStarved;

    @Nullable
    Lane bidder;

    int bidderTurn;

    // At the receiver.

    int count;

    /** On a router's list, or parked until a lane or a credit comes. */
    boolean engaged;

    /** The lane that the packet at the front holds. */
    @Nullable
    Lane onward;

    /** The next in the list of heads that wait for a lane of the same channel. */
    @Nullable
    Lane nextWaiting;

    int onwardTurn;
    boolean saidStop;

    /** Set by every flit that enters or leaves, and cleared by each look for a deadlock. */
    boolean moved;

    private @Nullable Flit front;
    private @Nullable Flit back;

    Lane(int index, Channel channel, int credits) {
        this.index = index;
        this.channel = channel;
        this.credits = credits;
    }

    Flit front() {
        return Objects.requireNonNull(front);
    }

    Lane onward() {
        return Objects.requireNonNull(onward);
    }

    void push(Flit flit) {
        if (back == null) {
            front = flit;
        } else {
            back.next = flit;
        }
        back = flit;
        count++;
        moved = true;
    }

    Flit pop() {
        Flit flit = front();
        front = flit.next;
        flit.next = null;
        if (--count == 0) {
            back = null;
        }
        moved = true;
        return flit;
    }

    /** Whether a round-robin arbiter whose turn stands at that index reaches this lane before the other. */
    boolean precedes(@Nullable Lane other, int turn) {
        return other == null || Integer.compareUnsigned(index - turn, other.index - turn) < 0;
    }
}
