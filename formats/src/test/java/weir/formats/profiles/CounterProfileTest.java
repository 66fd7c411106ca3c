package weir.formats.profiles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import weir.fabric.counters.Counter;
import weir.fabric.counters.Register;

/** What holds for every profile. A new constant of {@link CounterProfile} is tested without being listed. */
class CounterProfileTest {
    private static final Map<String, String> SNMP =
            Map.of("XMIT_DATA", "ifOutOctets", "dataBytes", "1", "wraps", "true");

    static List<CounterProfile> all() throws IllegalAccessException {
        List<CounterProfile> all = new ArrayList<>(List.of(CounterProfile.UFM.withDataBytes(1)));
        for (var field : CounterProfile.class.getFields()) {
            all.add((CounterProfile) field.get(null));
        }
        return all;
    }

    @ParameterizedTest
    @MethodSource("all")
    void namesWhatADiagnosisNeedsAndFindsEachOfItsNames(CounterProfile profile) {
        assertThat(profile.names().values())
                .extracting(CounterProfile.Meaning::counter)
                .contains(Counter.XMIT_DATA, Counter.XMIT_WAIT, Counter.SYMBOL_ERRORS, Counter.LINK_DOWNED);
        profile.names()
                .forEach((name, meaning) -> assertThat(profile.find(name)).contains(meaning));
        assertThat(profile.find("")).isEmpty();
        assertThat(profile.find("PortXmitDataRate")).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("all")
    void aValueFitsItsRegisterAndAStuckOneStaysStuck(CounterProfile profile) {
        Random random = new Random(1);
        for (Counter counter : Counter.values()) {
            for (int bits = 1; bits <= Long.SIZE; bits++) {
                long value = random.nextLong() >>> (Long.SIZE - bits);
                Register register = profile.register(counter, false, value);
                assertThat(register.counter()).isEqualTo(counter);
                assertThat(register.holds(value)).isTrue();
                assertThat(Long.compareUnsigned(profile.stored(register, value), value))
                        .isNotPositive();
                assertThat(profile.register(counter, true, value)).isSameAs(counter.extended());
            }
            long highest = counter.basic().highest();
            Register stuck = profile.register(counter, false, highest);
            assertThat(stuck.isStuck(profile.stored(stuck, highest))).isTrue();
        }
    }

    @Test
    void aCounterThatWrapsIsNeverStuckAndBytesBecomeWords() {
        CounterProfile profile = of(SNMP);
        long highest = Counter.XMIT_DATA.basic().highest();
        Register register = profile.register(Counter.XMIT_DATA, false, highest);
        assertThat(register.isStuck(highest)).isFalse();
        assertThat(profile.stored(register, 400)).isEqualTo(100);
    }

    @Test
    void spellingsAndWidthsFollowTheProfile() {
        assertThat(CounterProfile.UFM.find("Infiniband_PortXmitWait_Extended"))
                .contains(new CounterProfile.Meaning(Counter.XMIT_WAIT, true));
        assertThat(CounterProfile.IBDIAGNET.find("port_xmit_wait"))
                .contains(new CounterProfile.Meaning(Counter.XMIT_WAIT, false));
        assertThat(CounterProfile.UFM.counter("PortXmitTimeCong")).contains(Counter.XMIT_TIME_CONGESTED);
        assertThat(CounterProfile.IBDIAGNET.counter("port_pkt_rcv_fecn")).contains(Counter.RCV_FECN);
        assertThat(CounterProfile.INFINIBAND_DIAGS.find("port_xmit_wait")).isEmpty();
        assertThatThrownBy(() -> of(Map.of("XMIT_DATA", "octets", "RCV_DATA", "octets")))
                .hasMessageContaining("octets names both");
    }

    private static CounterProfile of(Map<String, String> facts) {
        Properties properties = new Properties();
        properties.putAll(facts);
        return new CounterProfile(properties);
    }
}
