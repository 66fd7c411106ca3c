package weir.cli.settings;

import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;

/**
 * The settings that are no options, since every user of a host can read a process's arguments. A constant here is all
 * that a new one needs: {@code TOKEN} comes from {@code WEIR_TOKEN}, from the file that {@code WEIR_TOKEN_FILE} names,
 * or from {@code token} or {@code token-file} in the settings file.
 */
public enum Secret {
    DATABASE_PASSWORD,
    MANAGEMENT_KEY,
    OIDC_CLIENT_SECRET,
    TOKEN,
    UFM_TOKEN;

    public Optional<String> read(CommandSpec command) {
        return ConfiguredCommandLine.of(command).secret(this);
    }

    String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    String fileKey() {
        return key() + "-file";
    }

    static Stream<String> keys() {
        return Stream.of(values()).flatMap(secret -> Stream.of(secret.key(), secret.fileKey()));
    }
}
