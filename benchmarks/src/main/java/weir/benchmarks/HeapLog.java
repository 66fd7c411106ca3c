package weir.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a JVM's {@code -Xlog:gc} says of its heap so far, in MiB. */
record HeapLog(double peak, double peakAfterCollection, double allocated) {
    private static final Pattern COLLECTION = Pattern.compile("(\\d+)M->(\\d+)M\\(");

    static HeapLog read(Path file) throws IOException {
        double peak = 0;
        double peakAfter = 0;
        double allocated = 0;
        double after = 0;
        Matcher collection = COLLECTION.matcher(Files.readString(file));
        while (collection.find()) {
            double before = Double.parseDouble(collection.group(1));
            allocated += before - after;
            after = Double.parseDouble(collection.group(2));
            peak = Math.max(peak, before);
            peakAfter = Math.max(peakAfter, after);
        }
        return new HeapLog(peak, peakAfter, allocated);
    }
}
