package weir.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.databind.EnumNamingStrategies;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;

/** How Weir writes JSON: GUIDs and times as text, enums in camel case, and unknown figures as null. */
public final class Json {
    private Json() {}

    public static ObjectMapper configure(ObjectMapper mapper) {
        SimpleModule weir = new SimpleModule("weir")
                .addSerializer(Guid.class, ToStringSerializer.instance)
                .addSerializer(Instant.class, ToStringSerializer.instance)
                .addSerializer(double[].class, new FigureArray());
        return mapper.registerModule(weir).setEnumNamingStrategy(EnumNamingStrategies.LOWER_CAMEL_CASE);
    }

    /** A figure to four decimals, or null for NaN. */
    public static @Nullable Double figure(double value) {
        return Double.isFinite(value) ? rounded(value) : null;
    }

    public static double rounded(double value) {
        return Math.rint(value * 1e4) / 1e4;
    }

    private static final class FigureArray extends JsonSerializer<double[]> {
        /** The text of every share from 0 to 1. Printing doubles would be most of the work of serving a frame. */
        private static final List<SerializedString> SHARES = IntStream.rangeClosed(0, 10_000)
                .mapToObj(step -> new SerializedString(Double.toString(step / 1e4)))
                .toList();

        @Override
        public void serialize(double[] values, JsonGenerator out, SerializerProvider provider) throws IOException {
            out.writeStartArray();
            for (double value : values) {
                if (value >= 0 && value <= 1) {
                    out.writeRawValue(SHARES.get((int) Math.rint(value * 1e4)));
                } else if (Double.isFinite(value)) {
                    out.writeNumber(rounded(value));
                } else {
                    out.writeNull();
                }
            }
            out.writeEndArray();
        }
    }
}
