package weir.advisor.ugal;

/** How much is simulated. It is counted in flits and not in seconds, so that a seed gives one result on any machine. */
public enum SimulationBudget {
    QUICK(10e6, 60e3, 150e6),
    NORMAL(25e6, 250e3, 150e6),
    THOROUGH(150e6, 1.5e6, 1.2e9);

    /** What all runs together should stay within. */
    final double budgetFlits;

    /** What is enough for one long run. */
    final double runFlits;

    /** If even the shortest runs that mean anything come to more, the request is refused. */
    final double limitFlits;

    SimulationBudget(double budgetFlits, double runFlits, double limitFlits) {
        this.budgetFlits = budgetFlits;
        this.runFlits = runFlits;
        this.limitFlits = limitFlits;
    }
}
