package weir.formats.draft;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import weir.fabric.management.Management;
import weir.fabric.management.SubnetManager;

/** The subnet managers that files tell of. Two masters in two listings are a failover, so the later listing stands. */
public final class ManagersDraft {
    /** No subnet has nearly so many. */
    private static final int MOST = 256;

    private final List<SubnetManager> listed = new ArrayList<>();
    private Management known = Management.UNKNOWN;

    /** Takes what a tool said of all managers at one time. */
    public void replace(Management listing) {
        known = listing.or(known);
    }

    /** Takes one manager's own answer. */
    public void add(SubnetManager answer) {
        List<SubnetManager> managers = new ArrayList<>(known.managers());
        managers.removeIf(other -> Objects.equals(other.portGuid(), answer.portGuid())
                || (other.role() == SubnetManager.Role.MASTER && answer.role() == SubnetManager.Role.MASTER));
        add(managers, answer);
        known = Management.of(
                managers,
                known.complete() && managers.size() >= known.managers().size());
    }

    /** Takes the next manager of a listing of all. */
    public void list(SubnetManager manager) {
        add(listed, manager);
    }

    /** Ends that listing, and gives it. An empty one may as well have failed, and says nothing. */
    public Management endListing() {
        Management listing = Management.of(listed, !listed.isEmpty());
        listed.clear();
        replace(listing);
        return listing;
    }

    public Management build() {
        return known;
    }

    private static void add(List<SubnetManager> managers, SubnetManager one) {
        if (managers.size() >= MOST) {
            throw new IllegalArgumentException("more than " + MOST + " subnet managers are not read");
        }
        managers.add(one);
    }
}
