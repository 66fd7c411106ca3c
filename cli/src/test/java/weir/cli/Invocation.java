package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import java.util.stream.Stream;

/** A command run within the test's own process, which is quick and does for every command but {@code serve}. */
record Invocation(int status, String out, String err) {
    static Invocation of(Object... arguments) {
        return with(Map.of(), arguments);
    }

    static Invocation with(Map<String, String> environment, Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String[] words = Stream.of(arguments).map(String::valueOf).toArray(String[]::new);
        int status = Main.commandLine(environment, words)
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(words);
        return new Invocation(status, out.toString(), err.toString());
    }

    JsonNode json() throws IOException {
        assertThat(status).as(err).isZero();
        return WeirProcess.JSON.readTree(out);
    }
}
