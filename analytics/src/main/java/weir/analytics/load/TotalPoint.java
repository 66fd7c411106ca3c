package weir.analytics.load;

/**
 * The {@link FrameTotal}s of one interval. Unknown figures are NaN.
 *
 * @param seconds how much of the interval its frames cover: 0 in a gap
 * @param trafficGbps the mean
 * @param lostGbps the mean
 * @param peakTrafficGbps of any one frame
 * @param peakLostGbps of any one frame
 * @param lostAtAdapters false if any frame had only its worst link to go by
 * @param portsRead the fewest of any frame
 */
public record TotalPoint(
        long startNanos,
        long endNanos,
        double seconds,
        double trafficGbps,
        double peakTrafficGbps,
        double lostGbps,
        double peakLostGbps,
        boolean lostAtAdapters,
        int portsRead,
        int ports) {
    public static TotalPoint gap(long startNanos, long endNanos, int ports) {
        return new TotalPoint(startNanos, endNanos, 0, Double.NaN, Double.NaN, Double.NaN, Double.NaN, false, 0, ports);
    }
}
