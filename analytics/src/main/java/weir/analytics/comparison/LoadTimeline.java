package weir.analytics.comparison;

import java.util.ArrayList;
import java.util.List;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Shares;

/** The mean load over a run's elapsed time. Whenever it has too many points, neighbours merge, so its size is bounded. */
public final class LoadTimeline {
    static final int MOST_POINTS = 512;

    /** A stretch of the run, by the time from the run's start to its end. What is unknown is NaN. */
    public record Point(long elapsedNanos, double utilization, double stall) {}

    private record Sum(double weighted, double seconds) {
        static Sum of(Shares shares, int links) {
            double weighted = 0;
            double seconds = 0;
            for (int link = 0; link < links; link++) {
                if (shares.isKnown(link)) {
                    weighted += shares.get(link) * shares.seconds(link);
                    seconds += shares.seconds(link);
                }
            }
            return new Sum(weighted, seconds);
        }

        Sum plus(Sum other) {
            return new Sum(weighted + other.weighted, seconds + other.seconds);
        }

        double mean() {
            return weighted / seconds;
        }
    }

    private record Stretch(long endNanos, Sum utilization, Sum stall) {
        Stretch then(Stretch next) {
            return new Stretch(next.endNanos, utilization.plus(next.utilization), stall.plus(next.stall));
        }
    }

    private List<Stretch> stretches = new ArrayList<>();
    private long framesPerPoint = 1;
    private long frames;

    void add(Frame frame) {
        int links = frame.topology().linkCount();
        Stretch next = new Stretch(frame.endNanos(), Sum.of(frame.utilization(), links), Sum.of(frame.stall(), links));
        if (frames++ % framesPerPoint != 0) {
            int last = stretches.size() - 1;
            stretches.set(last, stretches.get(last).then(next));
            return;
        }
        if (stretches.size() == MOST_POINTS) {
            List<Stretch> merged = new ArrayList<>();
            for (int i = 0; i < MOST_POINTS; i += 2) {
                merged.add(stretches.get(i).then(stretches.get(i + 1)));
            }
            stretches = merged;
            framesPerPoint *= 2;
        }
        stretches.add(next);
    }

    List<Point> since(long startNanos) {
        return stretches.stream()
                .map(each -> new Point(
                        each.endNanos() - startNanos,
                        each.utilization().mean(),
                        each.stall().mean()))
                .toList();
    }
}
