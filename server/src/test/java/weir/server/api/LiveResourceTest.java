package weir.server.api;

import static org.assertj.core.api.Assertions.assertThat;

import io.smallrye.mutiny.helpers.test.AssertSubscriber;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import weir.server.api.LiveResource.NoticeJson;

class LiveResourceTest {
    private final List<Consumer<NoticeJson>> subscribers = new ArrayList<>();

    @Test
    void aClientThatDoesNotReadIsOwedOnlyTheLatestNoticeOfEachFabric() {
        AssertSubscriber<NoticeJson> stalled = subscribe(0);
        AssertSubscriber<NoticeJson> reading = subscribe(Long.MAX_VALUE);

        publish(notice("quiet", 0));
        IntStream.rangeClosed(1, 10_000).forEach(second -> publish(notice("busy", second)));

        assertThat(reading.getItems()).hasSize(10_001);
        stalled.request(Long.MAX_VALUE);
        assertThat(stalled.getItems()).containsExactly(notice("quiet", 0), notice("busy", 10_000));

        stalled.cancel();
        assertThat(subscribers).hasSize(1);
    }

    private AssertSubscriber<NoticeJson> subscribe(long demand) {
        return LiveResource.latestOfEachFabric(subscriber -> {
                    subscribers.add(subscriber);
                    return () -> subscribers.remove(subscriber);
                })
                .subscribe()
                .withSubscriber(AssertSubscriber.create(demand));
    }

    private void publish(NoticeJson notice) {
        subscribers.forEach(subscriber -> subscriber.accept(notice));
    }

    private static NoticeJson notice(String fabric, int second) {
        return new NoticeJson(fabric, Instant.ofEpochSecond(second));
    }
}
