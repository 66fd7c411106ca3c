package weir.monitor.serve;

import java.util.List;
import java.util.function.Consumer;
import weir.fabric.FabricId;
import weir.monitor.RefusedException;
import weir.monitor.advice.Advisories;
import weir.monitor.live.LiveFabrics;
import weir.monitor.replay.Replays;
import weir.store.Store;
import weir.store.StoredReplay;

/** Removes a fabric from the store, and from every part that holds some of it in memory. */
public final class FabricDeletion {
    private final Store store;
    private final LiveFabrics live;
    private final Replays replays;
    private final Advisories advisories;
    private final List<Consumer<FabricId>> others;

    /** @param others each forgets a fabric */
    FabricDeletion(
            Store store, LiveFabrics live, Replays replays, Advisories advisories, List<Consumer<FabricId>> others) {
        this.store = store;
        this.live = live;
        this.replays = replays;
        this.advisories = advisories;
        this.others = others;
    }

    /** Stops its replay, if it has one. A collector that goes on brings it back as a new fabric. */
    public void delete(FabricId fabric) throws InterruptedException {
        if (replays.find(fabric).isEmpty() && !store.fabrics().contains(fabric)) {
            live.require(fabric);
        }
        // Its guards would otherwise go on holding tables that nobody can take back, or drop them unasked.
        advisories.approved(fabric).ifPresent(number -> {
            throw RefusedException.conflict(
                    "Advice " + number + " of fabric " + fabric + " is approved. Take it back first.");
        });
        replays.forget(fabric, () -> {
            advisories.forget(fabric);
            others.forEach(part -> part.accept(fabric));
            live.forget(fabric, () -> store.delete(fabric));
        });
    }

    /** Removes a recording for the disk budget. Its entry stays, to say so. */
    public void evict(StoredReplay replay) {
        try {
            delete(replay.fabric());
            replays.noteRemoved(replay);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
