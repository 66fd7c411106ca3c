package weir.monitor.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import weir.monitor.RefusedException;
import weir.monitor.simulation.Task.TaskState;
import weir.simulator.SimulationException;

class TasksTest {
    private static final TaskBody ENDLESS = progress -> new CountDownLatch(1).await();
    private static final TaskBody QUICK = progress -> {};

    private static Tasks tasks(Duration time) {
        return new Tasks(new SimulationLimits(1, 1, 1, time, 1, 2));
    }

    @Test
    void aFullQueueRefusesUntilATaskIsCancelled() throws InterruptedException {
        try (Tasks tasks = tasks(Duration.ofMinutes(1))) {
            Task<TaskBody> first = tasks.submit(ENDLESS);
            Task<TaskBody> second = tasks.submit(ENDLESS);
            assertThatThrownBy(() -> tasks.submit(QUICK))
                    .isInstanceOf(RefusedException.class)
                    .hasMessageContaining("queue of 1 is full");

            tasks.remove(second);
            Task<TaskBody> third = tasks.submit(QUICK);
            tasks.remove(first);

            assertThat(third.awaitEnd().state()).isEqualTo(TaskState.DONE);
            assertThat(first.status().state()).isEqualTo(TaskState.CANCELLED);
            assertThat(second.status().started()).isNull();
        }
    }

    @Test
    void aTaskPastItsTimeMakesWayForTheNext() throws InterruptedException {
        try (Tasks tasks = tasks(Duration.ofMillis(50))) {
            Task<TaskBody> first = tasks.submit(ENDLESS);
            Task<TaskBody> second = tasks.submit(ENDLESS);
            assertThat(second.awaitEnd().started()).isNotNull();
            assertThat(first.status().state()).isEqualTo(TaskState.TIMED_OUT);
        }
    }

    @Test
    void aFailureGivesItsReasonAndTheOldestAreForgotten() throws InterruptedException {
        try (Tasks tasks = tasks(Duration.ofMinutes(1))) {
            Task<TaskBody> failed = tasks.submit(progress -> {
                throw new SimulationException("no way");
            });
            assertThat(failed.awaitEnd().problem()).isEqualTo("No way.");
            for (int i = 0; i < 3; i++) {
                tasks.submit(QUICK).awaitEnd();
            }
            assertThat(tasks.list(TaskBody.class)).hasSizeBetween(2, 3).doesNotContain(failed);
        }
    }
}
