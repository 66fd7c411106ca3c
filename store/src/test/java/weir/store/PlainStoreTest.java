package weir.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class PlainStoreTest extends StoreContract {
    @Override
    TestDatabase database() {
        return TestDatabase.PLAIN;
    }

    @Test
    void blocksGoToNativePartitions() {
        store.write(
                List.of(Samples.block(fabric, Samples.ORIGIN, 0, 1), Samples.block(fabric, Samples.ORIGIN, 3600, 1)));

        assertThat(store.usesTimescale()).isFalse();
        assertThat(TestDatabase.execute(
                        settings, "SELECT tableoid::regclass FROM weir.block WHERE fabric = '" + fabric + "'"))
                .containsExactlyInAnyOrder("block_30000000_30000005", "block_30000060_30000065");
    }

    @Test
    void connectionErrorsNameTheCauseAndNoSecret() {
        DatabaseSettings wrong = new DatabaseSettings(settings.jdbcUrl() + "?password=sesame", "weir", "sesame");

        assertThat(wrong.toString()).doesNotContain("sesame");
        assertThatThrownBy(() -> Store.open(wrong))
                .isInstanceOf(StoreException.class)
                .hasMessageContaining("password authentication failed")
                .hasMessageNotContaining("sesame");
        assertThatThrownBy(() -> Store.open(new DatabaseSettings("postgres://weir:sesame@127.0.0.1/x", "weir", "")))
                .hasMessageContaining("jdbc:postgresql://")
                .hasMessageNotContaining("sesame");
    }
}
