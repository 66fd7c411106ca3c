package weir.analytics.cables;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.analytics.cables.CableEvent.Step;
import weir.analytics.health.CableEnd;
import weir.analytics.health.CableMark;
import weir.analytics.health.Fault;
import weir.fabric.PortId;
import weir.fabric.topology.NodeKind;

/**
 * The life of the cable at one port, whichever cable that is by now. Immutable. It is stored as JSON, so the names of
 * its parts must stay.
 *
 * <p>For a host: it should take no job while one of its cables is {@link #outOfService} or {@code CHECK_FAILED}, and
 * may resume once that is {@code VERIFIED} or {@code BACK}. How bad a {@code SUSPECT} cable is, its faults tell.
 *
 * <p>For alerts: nothing here needs reading. Faults that work on a cable explains are already gone, or only INFO.
 *
 * @param end at a switch; of two switches, the lower. The record stays with it when a host's adapter is changed
 * @param history oldest first
 * @param check of the latest repair, while the state is {@code REPAIRED}
 */
public record CableRecord(
        CableEnd end,
        CableEnd peer,
        List<CableEvent> history,
        @Nullable RepairCheck check) {

    /** Past this many events the oldest go, and first those of faults that came and went by themselves. */
    static final int MAX_EVENTS = 200;

    /** A fault that is back sooner is still the same trouble. */
    private static final long RELAPSE_NANOS = Duration.ofHours(1).toNanos();

    public CableRecord {
        history = List.copyOf(history);
    }

    /** Of a cable to which nothing has happened yet. The ends may come in either order. */
    public static CableRecord blank(CableEnd a, CableEnd b) {
        boolean onSwitch = a.kind() == NodeKind.SWITCH;
        boolean inOrder = onSwitch == (b.kind() == NodeKind.SWITCH) ? a.port().compareTo(b.port()) < 0 : onSwitch;
        return new CableRecord(inOrder ? a : b, inOrder ? b : a, List.of(), null);
    }

    public CableState state() {
        return standing().state;
    }

    /** From when it is marked so until it is verified or back, and while a guard drains it. */
    public boolean outOfService() {
        Standing now = standing();
        return now.takenOut || now.drainedBy != null;
    }

    /** Of the present trouble, or else of the last. */
    public @Nullable String ticket() {
        return standing().ticket;
    }

    /** When it came into its state; none if nothing has happened to it. */
    public @Nullable Long sinceNanos() {
        return standing().sinceNanos;
    }

    /** How often it has gone bad: each separate trouble, and each repair that did not hold. */
    public int failures() {
        return standing().failures;
    }

    public boolean isRepeatOffender() {
        return failures() > 1;
    }

    /** Both included. The {@code REPAIRED} and {@code VERIFIED} ones tell what was repaired in a period. */
    public List<CableEvent> during(long fromNanos, long toNanos) {
        return history.stream()
                .filter(event -> event.nanos() >= fromNanos && event.nanos() <= toNanos)
                .toList();
    }

    /** Of the faults in its history, each as it was when it began or grew more severe. */
    public Optional<Fault> worstFault() {
        return history.stream().map(CableEvent::fault).filter(Objects::nonNull).max(Fault.BY_HARM);
    }

    /** As it stood at a time. How far a check had come by then is not kept. */
    public CableRecord asOf(long nanos) {
        RepairCheck known = check != null && check.lastNanos() <= nanos ? check : null;
        return new CableRecord(end, peer, during(Long.MIN_VALUE, nanos), known);
    }

    public boolean touches(PortId port) {
        return end.port().equals(port) || peer.port().equals(port);
    }

    public CableRecord with(CableEvent event) {
        List<CableEvent> events = new ArrayList<>(history);
        events.add(event);
        if (events.size() > MAX_EVENTS) {
            dropOldest(events);
        }
        boolean checking = new Standing(events).state == CableState.REPAIRED;
        RepairCheck next = event.step() == Step.REPAIRED ? RepairCheck.after(event.nanos()) : check;
        return new CableRecord(end, peer, events, checking ? next : null);
    }

    private static void dropOldest(List<CableEvent> events) {
        for (int first = 0; first < events.size() / 2; first++) {
            if (events.get(first).step() == Step.SUSPECT
                    && events.get(first + 1).step() == Step.CLEARED) {
                events.subList(first, first + 2).clear();
                return;
            }
        }
        events.remove(0);
    }

    CableRecord with(RepairCheck progress) {
        return new CableRecord(end, peer, history, progress);
    }

    CableRecord between(CableEnd near, CableEnd far) {
        return new CableRecord(near, far, history, check);
    }

    /** The guard that keeps routes off it. */
    @Nullable
    String drainedBy() {
        return standing().drainedBy;
    }

    Optional<Fault> lastFault() {
        return history.stream().map(CableEvent::fault).filter(Objects::nonNull).reduce((earlier, later) -> later);
    }

    /** What the health checks must know of its history. */
    List<CableMark> marks() {
        List<CableMark> marks = new ArrayList<>();
        Standing standing = new Standing(List.of());
        for (CableEvent event : history) {
            CableMark.Work before = standing.work();
            standing.follow(event);
            if (standing.work() != before || event.step() == Step.REPAIRED) {
                marks.add(new CableMark(end.port(), peer.port(), event.nanos(), standing.work()));
            }
        }
        return marks;
    }

    private Standing standing() {
        return new Standing(history);
    }

    /** What a history comes to. */
    private static final class Standing {
        private CableState state = CableState.IN_SERVICE;
        private @Nullable Long sinceNanos;
        private boolean takenOut;
        private @Nullable String drainedBy;
        private @Nullable String ticket;
        private int failures;

        /** A fault that begins from then on is a new trouble. */
        private long trustedFromNanos = Long.MIN_VALUE;

        Standing(List<CableEvent> events) {
            events.forEach(this::follow);
        }

        void follow(CableEvent event) {
            CableState next = after(event.step());
            if (event.ticket() != null || (next.isOpen() && !state.isOpen())) {
                ticket = event.ticket();
            }
            if (next != state || event.step() == Step.REPAIRED) {
                sinceNanos = event.nanos();
            }
            state = next;
            switch (event.step()) {
                case OUT_OF_SERVICE -> takenOut = true;
                case VERIFIED, BACK -> takenOut = false;
                case DRAINED -> drainedBy = event.by();
                case UNDRAINED -> drainedBy = null;
                default -> {}
            }
            if (event.step() == Step.BACK) {
                drainedBy = null;
            }
            count(event);
        }

        private CableState after(Step step) {
            boolean checking = state == CableState.REPAIRED;
            return switch (step) {
                case SUSPECT -> state.isOpen() ? state : CableState.SUSPECT;
                case CLEARED -> CableState.IN_SERVICE;
                case OUT_OF_SERVICE -> CableState.OUT_OF_SERVICE;
                case DRAINED -> checking ? state : CableState.OUT_OF_SERVICE;
                case UNDRAINED -> {
                    if (takenOut || state != CableState.OUT_OF_SERVICE) {
                        yield state;
                    }
                    yield ticket == null ? CableState.IN_SERVICE : CableState.TICKETED;
                }
                case TICKETED -> checking ? state : CableState.TICKETED;
                case REPAIRED -> CableState.REPAIRED;
                case CHECK_FAILED -> CableState.CHECK_FAILED;
                case VERIFIED -> CableState.VERIFIED;
                case BACK -> CableState.BACK;
                case REPLACED, COMMENT -> state;
            };
        }

        private void count(CableEvent event) {
            Fault fault = event.fault();
            if (event.step() == Step.CHECK_FAILED || fault != null) {
                failures += fault == null || event.step() == Step.CHECK_FAILED || fault.firstNanos() >= trustedFromNanos
                        ? 1
                        : 0;
                trustedFromNanos = Long.MAX_VALUE;
            } else if (!state.isOpen() && failures > 0 && trustedFromNanos == Long.MAX_VALUE) {
                trustedFromNanos = event.nanos() + (event.step() == Step.CLEARED ? RELAPSE_NANOS : 0);
            }
        }

        CableMark.Work work() {
            return switch (state) {
                case REPAIRED -> CableMark.Work.DONE;
                case OUT_OF_SERVICE, TICKETED ->
                    takenOut || drainedBy != null ? CableMark.Work.OUT_OF_SERVICE : CableMark.Work.EXPECTED;
                // It was put under load for its check, so its faults matter again.
                case CHECK_FAILED -> CableMark.Work.EXPECTED;
                case IN_SERVICE, SUSPECT, VERIFIED, BACK -> CableMark.Work.NONE;
            };
        }
    }
}
