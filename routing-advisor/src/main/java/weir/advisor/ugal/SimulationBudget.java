package weir.advisor.ugal;

/** How much is simulated. It is counted in flits and not in seconds, so that a seed gives one result on any machine. */
public enum SimulationBudget {
    QUICK(10e6, 60e3, 150e6),
    NORMAL(25e6, 250e3, 150e6),
    THOROUGH(150e6, 1.5e6, 1.2e9);

    private final double budgetFlits;
    private final double runFlits;
    private final double limitFlits;

    SimulationBudget(double budgetFlits, double runFlits, double limitFlits) {
        this.budgetFlits = budgetFlits;
        this.runFlits = runFlits;
        this.limitFlits = limitFlits;
    }

    /** What all runs together should stay within. */
    double budgetFlits() {
        return budgetFlits;
    }

    /** What is enough for one long run. */
    double runFlits() {
        return runFlits;
    }

    /** If even the shortest runs that mean anything come to more, the request is refused. */
    double limitFlits() {
        return limitFlits;
    }
}
