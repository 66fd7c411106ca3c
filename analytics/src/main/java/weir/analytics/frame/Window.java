package weir.analytics.frame;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import weir.fabric.topology.Topology;

/**
 * Consecutive frames as one time series for each link, on the last frame's topology. Where a link has no figure in a
 * frame, its mean over the others stands in, so that series can be compared; a link with no figure at all reads 0.
 */
public final class Window {
    private final List<Frame> frames;
    private final Frame mean;
    private final double[] weights;
    private final float[] utilization;
    private final float[] stall;
    /** Empty where no link has the figure. */
    private final float[] marked;

    private final float[] notified;
    private final float[] arrivedMarked;
    private final double[][] ratesGbps;

    /** @param frames at least one, oldest first */
    public Window(List<Frame> frames) {
        this.frames = List.copyOf(frames);
        mean = Period.meanOf(frames).orElseThrow();
        double seconds = frames.stream().mapToDouble(Frame::seconds).sum();
        weights =
                frames.stream().mapToDouble(frame -> frame.seconds() / seconds).toArray();
        utilization = series(Frame::utilization);
        stall = series(Frame::stall);
        marked = series(Frame::marked);
        notified = series(Frame::notified);
        arrivedMarked = series(Frame::arrivedMarked);
        IdentityHashMap<Topology, double[]> rates = new IdentityHashMap<>();
        ratesGbps = frames.stream()
                .map(frame -> rates.computeIfAbsent(frame.topology(), this::ratesOn))
                .toArray(double[][]::new);
    }

    /** A link may have run at another rate then, and its shares of that time are shares of that rate. */
    private double[] ratesOn(Topology then) {
        Topology now = topology();
        boolean same = then.equals(now);
        double[] rates = new double[now.linkCount()];
        for (int link = 0; link < rates.length; link++) {
            int was = same ? link : then.link(now.portId(link));
            double gbps = was == Topology.ABSENT ? now.gbps(link) : then.gbps(was);
            rates[link] = Double.isNaN(gbps) ? 0 : gbps;
        }
        return rates;
    }

    private float[] series(Function<Frame, Shares> figure) {
        int links = topology().linkCount();
        Shares means = figure.apply(mean);
        if (means.isNone()) {
            return new float[0];
        }
        Shares[] shares = frames.stream()
                .map(frame -> figure.apply(frame).on(frame.topology(), topology()))
                .toArray(Shares[]::new);
        float[] series = new float[links * shares.length];
        for (int link = 0, at = 0; link < links; link++) {
            for (Shares frame : shares) {
                series[at++] = (float) (frame.isKnown(link) ? frame.get(link) : means.orZero(link));
            }
        }
        return series;
    }

    public List<Frame> frames() {
        return frames;
    }

    /** The whole window as one frame, which tells what is unknown. */
    public Frame mean() {
        return mean;
    }

    public Topology topology() {
        return mean.topology();
    }

    public int size() {
        return weights.length;
    }

    /** The frame's part of the window's time. */
    public double weight(int frame) {
        return weights[frame];
    }

    public double utilization(int link, int frame) {
        return utilization[link * weights.length + frame];
    }

    public double stall(int link, int frame) {
        return stall[link * weights.length + frame];
    }

    /** See {@link Marks#marked}. */
    public double marked(int link, int frame) {
        return orZero(marked, link, frame);
    }

    /** See {@link Marks#notified}. */
    public double notified(int link, int frame) {
        return orZero(notified, link, frame);
    }

    /** See {@link Marks#arrivedMarked}. */
    public double arrivedMarked(int link, int frame) {
        return orZero(arrivedMarked, link, frame);
    }

    private double orZero(float[] series, int link, int frame) {
        return series.length == 0 ? 0 : series[link * weights.length + frame];
    }

    /** The share of the time in which the link had data, whether or not it could send. */
    public double busy(int link, int frame) {
        return Math.min(1, utilization(link, frame) + stall(link, frame));
    }

    /** The link's data rate in that frame, or 0 if it was unknown. */
    public double rateGbps(int link, int frame) {
        return ratesGbps[frame][link];
    }

    public double gbps(int link, int frame) {
        return utilization(link, frame) * rateGbps(link, frame);
    }

    /** The mean over time of a figure of each frame. */
    public double average(IntToDoubleFunction ofFrame) {
        double sum = 0;
        for (int frame = 0; frame < weights.length; frame++) {
            sum += weights[frame] * ofFrame.applyAsDouble(frame);
        }
        return sum;
    }
}
