package weir.advisor.remedies;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import weir.analytics.cables.CableRecord;
import weir.analytics.health.Fault;
import weir.analytics.hosts.Departures;
import weir.analytics.hosts.DrainList;
import weir.analytics.report.Diagnosis;
import weir.fabric.jobs.HostRule;
import weir.fabric.jobs.Hosts;
import weir.fabric.routing.Forwarding;
import weir.fabric.routing.RoutingMode;
import weir.fabric.topology.Topology;

/**
 * What can be done about a diagnosis without loading tables. The number of forecasts is capped, so the time is bounded
 * however much is wrong.
 *
 * @param remedies links to take out, hosts to drain, then jobs to move
 * @param repairs the dead and slow cables, the most rewarding first
 * @param notes what was considered and not advised, and what to mind
 */
public record Remedies(List<Remedy> remedies, List<CableRepair> repairs, List<String> notes) {
    public static Remedies of(Diagnosis diagnosis, List<Fault> faults, RoutingMode mode, HostRule hostRule) {
        return of(diagnosis, faults, List.of(), mode, hostRule);
    }

    /** @param records of the cables, which only a running Weir has */
    public static Remedies of(
            Diagnosis diagnosis, List<Fault> faults, List<CableRecord> records, RoutingMode mode, HostRule hostRule) {
        Topology topology = diagnosis.topology();
        List<String> notes = new ArrayList<>();
        Forwarding inForce = Forwarding.of(topology, diagnosis.mean().state().tables(), mode);
        Optional<Forecast> forecast = Forecast.of(diagnosis, mode);
        List<BadCable> cables = BadCable.in(diagnosis, faults);

        List<Remedy> remedies = new ArrayList<>(new LinkRemedies(diagnosis, forecast, notes).find(cables));
        if (!remedies.isEmpty() && !inForce.isMultipath()) {
            notes.add(
                    "If OpenSM runs its file engine, routes stay on a disabled link. Change the engine or the tables first.");
        }

        Hosts hosts = new Hosts(topology, hostRule);
        HostPool pool = new HostPool(diagnosis.mean(), hosts);
        DrainList drains = new DrainList(diagnosis, faults, records, Departures.NONE, hosts, hostRule);
        remedies.addAll(
                HostsToDrain.remedies(drains, pool, diagnosis.mean().state().jobs(), notes));

        forecast.ifPresent(known -> remedies.addAll(new JobMoves(diagnosis, known, pool, drains, notes).find()));
        List<CableRepair> repairs = CableRepair.ranked(topology, faults, forecast, notes);
        notes.add(
                forecast.isPresent()
                        ? "Loads and stretches are estimates, and start from the stretch that each job has now."
                        : "No job's traffic is known well enough, so no stretch is predicted and no job is moved.");
        return new Remedies(List.copyOf(remedies), repairs, List.copyOf(notes));
    }
}
