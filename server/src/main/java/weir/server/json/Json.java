package weir.server.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.EnumNamingStrategies;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import java.io.IOException;
import java.time.Instant;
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
        @Override
        public void serialize(double[] values, JsonGenerator out, SerializerProvider provider) throws IOException {
            out.writeStartArray();
            for (double value : values) {
                if (Double.isFinite(value)) {
                    out.writeNumber(rounded(value));
                } else {
                    out.writeNull();
                }
            }
            out.writeEndArray();
        }
    }
}
