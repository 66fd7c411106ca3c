package weir.json.simulation;

import java.util.List;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.Provenance;
import weir.json.topology.EndJson;
import weir.simulator.flit.DeadlockException;
import weir.simulator.shapes.Cabled;
import weir.simulator.shapes.Shape;

/**
 * A simulated run that ended in a deadlock.
 *
 * @param deadlock always true
 * @param noticedAt the cycle of the simulation
 * @param cycle channels that each wait for the next, and the last for the first
 */
public record DeadlockJson(boolean deadlock, long noticedAt, List<DeadlockJson.WaitJson> cycle, Provenance provenance) {
    /** A virtual channel between two routers. On a real fabric, {@code guid} and {@code port} name its link. */
    public record WaitJson(
            String from,
            String to,
            int vc,
            @Nullable Guid guid,
            @Nullable Integer port) {
        static WaitJson of(DeadlockException.Wait wait, @Nullable Shape shape) {
            if (shape instanceof Cabled fabric) {
                EndJson end = EndJson.of(fabric.topology(), fabric.link(wait.channel()));
                return new WaitJson(
                        fabric.routerName(wait.fromRouter()),
                        fabric.routerName(wait.toRouter()),
                        wait.lane(),
                        end.guid(),
                        end.port());
            }
            return new WaitJson("router " + wait.fromRouter(), "router " + wait.toRouter(), wait.lane(), null, null);
        }
    }

    public static DeadlockJson of(DeadlockException deadlock, @Nullable Shape shape) {
        return new DeadlockJson(
                true,
                deadlock.noticedAt(),
                deadlock.cycle().stream().map(wait -> WaitJson.of(wait, shape)).toList(),
                Provenance.SIMULATED);
    }
}
