package weir.monitor.settings;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;
import weir.analytics.health.FaultSpan;
import weir.analytics.report.FabricSettings;
import weir.fabric.Guid;
import weir.fabric.plan.CablingPlan;
import weir.formats.UnusableInputException;
import weir.formats.dump.Contents;
import weir.monitor.limits.HeapWatch;
import weir.store.StoredJson;

/**
 * What files say of their fabric. An export carries its fabric's settings and faults, since the sweeps of a period do
 * not show what was known before it.
 *
 * @param faults null unless they come from a server
 */
public record FileSettings(
        FabricSettings settings, @Nullable List<FaultSpan> faults) {
    public static final FileSettings NONE = new FileSettings(FabricSettings.NONE, null);

    private static final String IN_A_TRACE = "fabric";

    /** Room for the plan of 300,000 cables. */
    private static final int MAX_JSON_BYTES = 128 << 20;

    /** Of a plan or host map among the files, a trace's header, and the tables. */
    public static FileSettings of(Contents contents) {
        Map<Guid, String> hosts = contents.sheets().hostMap();
        CablingPlan plan = contents.plan();
        FabricSettings sheets = FabricSettings.NONE.withSheets(
                hosts.isEmpty() ? null : hosts, plan.cables().isEmpty() ? null : plan);
        FileSettings traced = of(contents.traceSettings());
        return traced.under(sheets).over(FabricSettings.toldBy(contents.routingMode(), contents.tables()));
    }

    /** @param header the settings of a trace's header */
    public static FileSettings of(Map<String, String> header) {
        String packed = header.get(IN_A_TRACE);
        if (packed == null) {
            return NONE;
        }
        try (InputStream in =
                new GZIPInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(packed)))) {
            int most = (int) Math.min(MAX_JSON_BYTES, HeapWatch.spareBytes() / 16);
            FileSettings read =
                    StoredJson.read(new String(in.readNBytes(most), StandardCharsets.UTF_8), FileSettings.class);
            return read.under(FabricSettings.NONE);
        } catch (IOException | RuntimeException e) {
            throw new UnusableInputException("The fabric's settings in the trace cannot be read: " + e.getMessage(), e);
        }
    }

    /** For a trace's header. */
    public Map<String, String> toHeader() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(StoredJson.write(this).getBytes(StandardCharsets.UTF_8));
        }
        return Map.of(IN_A_TRACE, Base64.getEncoder().encodeToString(packed.toByteArray()));
    }

    /** With settings that go first. Faults that were found by others no longer count. */
    public FileSettings under(FabricSettings first) {
        return with(first.orElse(settings));
    }

    public FileSettings over(FabricSettings last) {
        return with(settings.orElse(last));
    }

    private FileSettings with(FabricSettings other) {
        return new FileSettings(other, other.ofHealth().equals(settings.ofHealth()) ? faults : null);
    }
}
