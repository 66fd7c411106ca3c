package weir.simulator.study;

/** The study's eight traffic patterns: uniform, the shift, and their mixes by terminal (NLC) and by router (RLC). */
public enum Mix {
    UNIFORM("uniform", 100),
    SHIFT("shift", 0),
    NLC_50("nlc:50,50", 50),
    NLC_80("nlc:80,20", 80),
    NLC_20("nlc:20,80", 20),
    RLC_50("rlc:50,50", 50),
    RLC_80("rlc:80,20", 80),
    RLC_20("rlc:20,80", 20);

    private final String word;
    private final int uniformPercent;

    Mix(String word, int uniformPercent) {
        this.word = word;
        this.uniformPercent = uniformPercent;
    }

    /** As it is written after {@code --traffic}. */
    public String word() {
        return word;
    }

    double uniformShare() {
        return uniformPercent / 100.0;
    }
}
