package weir.monitor.advice;

import java.util.Map;
import weir.analytics.Wording;
import weir.fabric.FabricId;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.sweep.TableLoader;
import weir.monitor.FabricStatus;
import weir.monitor.RefusedException;
import weir.monitor.advice.Advice.State;

/**
 * Plays the operator on fabrics whose source can load tables. Nothing here marks advice as applied: as on hardware,
 * that follows when a sweep finds the tables in the switches.
 */
public final class Rehearsals {
    private final Advisories advisories;
    private final Map<FabricId, TableLoader> loaders;

    public Rehearsals(Advisories advisories, Map<FabricId, TableLoader> loaders) {
        this.advisories = advisories;
        this.loaders = Map.copyOf(loaders);
    }

    public boolean isPossible(FabricId fabric) {
        return loaders.containsKey(fabric);
    }

    /** Loads the advised tables, if the fabric is still the one for which the change was checked. */
    public void apply(FabricStatus status, long number) {
        TableLoader loader = loader(status.id());
        Advisories.requireStatic(status);
        Proposal proposal = advisories.proposal(status.id(), number);
        Standing standing = advisories.require(status.id(), number);
        State state = standing.advice().state();
        if (state == State.APPLIED) {
            throw RefusedException.conflict("Advice " + number + " is already in force.");
        }
        if (!state.hasTables()) {
            throw RefusedException.conflict("Advice " + number + " is to change nothing.");
        }
        if (standing.staleReason() != null) {
            throw RefusedException.conflict(standing.staleReason() + " Ask again.");
        }
        if (!proposal.previous().equals(status.state().tables())) {
            throw RefusedException.conflict(
                    "Advice " + number + " was checked from other tables than those now in force. Ask again.");
        }
        load(loader, proposal.advice().tables());
    }

    /** Loads the tables that were in force when the advice was asked for. */
    public void takeBack(FabricId fabric, long number) {
        TableLoader loader = loader(fabric);
        if (advisories.require(fabric, number).advice().state() != State.APPLIED) {
            throw RefusedException.conflict("Advice " + number + " is not in force, so there is nothing to take back.");
        }
        load(loader, advisories.proposal(fabric, number).previous());
    }

    private TableLoader loader(FabricId fabric) {
        TableLoader loader = loaders.get(fabric);
        if (loader == null) {
            throw RefusedException.conflict("Weir only reads fabric " + fabric
                    + ": it changes none but one that it is simulating. Download the tables and follow their steps.");
        }
        return loader;
    }

    private static void load(TableLoader loader, ForwardingTables tables) {
        try {
            loader.load(tables);
        } catch (IllegalArgumentException e) {
            throw RefusedException.conflict(Wording.sentence("The fabric refused the tables: " + e.getMessage()));
        }
    }
}
