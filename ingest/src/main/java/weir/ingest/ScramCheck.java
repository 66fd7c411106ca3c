package weir.ingest;

import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.Map;
import javax.security.auth.callback.Callback;
import javax.security.auth.login.AppConfigurationEntry;
import org.apache.kafka.common.security.auth.AuthenticateCallbackHandler;
import org.apache.kafka.common.security.scram.ScramCredential;
import org.apache.kafka.common.security.scram.ScramCredentialCallback;
import org.apache.kafka.common.security.scram.internals.ScramFormatter;
import org.apache.kafka.common.security.scram.internals.ScramMechanism;
import org.jspecify.annotations.Nullable;

/**
 * Has a listener demand its own password by SCRAM. Kafka would look in its metadata, which it needs a login to reach.
 * With PLAIN, a collector would hand the password to whoever takes the port while Weir is stopped.
 */
public final class ScramCheck implements AuthenticateCallbackHandler {
    private @Nullable ScramCredential credential;

    @Override
    public void configure(Map<String, ?> settings, String mechanism, List<AppConfigurationEntry> jaas) {
        ScramMechanism scram = ScramMechanism.forMechanismName(mechanism);
        String password = String.valueOf(jaas.get(0).getOptions().get("password"));
        try {
            credential = new ScramFormatter(scram).generateCredential(password, scram.minIterations());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void handle(Callback[] callbacks) {
        for (Callback callback : callbacks) {
            if (callback instanceof ScramCredentialCallback asked) {
                asked.scramCredential(credential);
            }
        }
    }

    @Override
    public void close() {}
}
