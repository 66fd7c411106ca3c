package weir.advisor.ugal;

import java.util.IntSummaryStatistics;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import weir.advisor.AdviceException;
import weir.simulator.experiment.Schedule;
import weir.simulator.flit.Network;

/**
 * Shares out an {@link SimulationBudget}. A small network gets runs that are long enough and leaves the rest unspent. A large one
 * gets fewer seeds and shorter runs, down to the time in which it forgets that it began empty.
 *
 * @param roomy whether the budget allows a finer ladder, more finalists and more seeds
 * @param tableRuns the most screening runs that the search for a table may take
 * @param farthestHops from the first terminal's router to any other
 */
record RunSchedule(Schedule screening, Schedule full, boolean roomy, int tableRuns, int farthestHops) {
    private static final int FULL_RUNS = 16;
    private static final int ROOMY_FULL_RUNS = 32;
    private static final double FULL_SHARE = 0.55;
    private static final int THRESHOLD_RUNS = 19;
    private static final int LEAST_TABLE_RUNS = 10;
    private static final int MOST_TABLE_RUNS = 60;
    private static final int WANTED_CYCLES = 3_000;
    private static final int MOST_CYCLES = 750_000;
    private static final int LEAST_PACKETS = 500;
    private static final int FILLING_CYCLES_PER_FLIT = 4;
    private static final int MOST_PATIENCE = 8;

    /** @throws AdviceException if there is too little traffic to measure, or too much to simulate */
    static RunSchedule of(UgalRequest request) {
        Network network = request.shape().network();
        SimulationBudget effort = request.effort();
        IntSummaryStatistics hops = hopsFromFirstTerminal(network);
        // In flits that cross three routers, which is what an effort counts. An idle router costs a little too.
        double cycleCost = request.flitsPerCycle() * (1 + hops.getAverage()) / 3 + network.routers() / 100.0;
        double settling = (double) Schedule.settling(network, request.model(), request.packetFlits());
        double draining = settling / 3;

        double enough = effort.runFlits * Math.sqrt(request.packetFlits()) / request.flitsPerCycle();
        double wanted = Math.min(MOST_CYCLES, Math.max(enough, Math.max(WANTED_CYCLES, 6 * settling)));
        double affordable = FULL_SHARE * effort.budgetFlits / cycleCost;
        boolean roomy = effort != SimulationBudget.QUICK && ROOMY_FULL_RUNS * (wanted + draining) <= affordable;
        int fullRuns = roomy ? ROOMY_FULL_RUNS : FULL_RUNS;
        double full = Math.max(3 * settling, Math.min(wanted, affordable / fullRuns - draining));
        double screening = Math.max(2 * settling, full / 4);

        if (screening / 2 * request.flitsPerCycle() / request.packetFlits() < LEAST_PACKETS) {
            throw new AdviceException("There is too little traffic to measure. At such a load no packet meets another,"
                    + " and every threshold from 0 up routes alike.");
        }
        double fullCost = fullRuns * (full + draining) * cycleCost;
        double screeningCost = (screening + draining) * cycleCost;
        double least = fullCost + (THRESHOLD_RUNS + LEAST_TABLE_RUNS) * screeningCost;
        if (least > effort.limitFlits || full > Schedule.MAX_CYCLES) {
            throw tooLong(request, least);
        }
        double spare = (effort.budgetFlits - fullCost) / screeningCost - THRESHOLD_RUNS;
        return new RunSchedule(
                new Schedule((int) (screening / 2), (int) (screening / 2)),
                new Schedule((int) (full / 3), (int) (2 * full / 3)),
                roomy,
                (int) Math.max(LEAST_TABLE_RUNS, Math.min(MOST_TABLE_RUNS, spare)),
                hops.getMax());
    }

    /**
     * UGAL detours only once queues reach back to the source, and until then it looks saturated. Deep buffers take
     * longer to fill than a full run warms up, so this schedule waits for them, and for the packets that queue in them.
     * Empty if a full run waits about as long.
     */
    Optional<Schedule> patient(int portFlits) {
        long warmUp = Math.min(
                Math.min((long) FILLING_CYCLES_PER_FLIT * portFlits, (long) MOST_PATIENCE * full.warmUp()),
                Schedule.MAX_CYCLES);
        return warmUp > 2L * full.warmUp()
                ? Optional.of(new Schedule((int) warmUp, (int) Math.max(full.measured(), warmUp / 2)))
                : Optional.empty();
    }

    int finalists() {
        return roomy ? 4 : 3;
    }

    int playoffSeeds() {
        return roomy ? 2 : 1;
    }

    int freshSeeds() {
        return roomy ? 5 : 3;
    }

    private static AdviceException tooLong(UgalRequest request, double flits) {
        boolean mayInsist =
                request.effort() != SimulationBudget.THOROUGH && flits <= SimulationBudget.THOROUGH.limitFlits;
        return new AdviceException(String.format(
                Locale.ROOT,
                "Advice for %s at this load would take too long: about %,.0f million simulated flits, and the limit is"
                        + " %,.0f million. %s",
                request.shape().name(),
                flits / 1e6,
                request.effort().limitFlits / 1e6,
                mayInsist
                        ? "The effort 'thorough' allows it."
                        : "Try a smaller network of the same kind, or shorter packets."));
    }

    /** To every terminal. */
    private static IntSummaryStatistics hopsFromFirstTerminal(Network network) {
        int[] hops = network.search(network.entry(0)).hops();
        return IntStream.range(0, network.terminals())
                .map(terminal -> hops[network.exit(terminal)])
                .summaryStatistics();
    }
}
