package weir.monitor.limits;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import weir.monitor.RefusedException;
import weir.monitor.limits.Task.TaskState;
import weir.simulator.SimulationException;

class TaskRunnerTest {
    private static final Task.Body ENDLESS = progress -> new CountDownLatch(1).await();
    private static final Task.Body QUICK = progress -> {};

    private final BlockingQueue<Task<Task.Body>> ended = new LinkedBlockingQueue<>();

    @Test
    void aFullQueueRefusesUntilATaskIsCancelled() throws InterruptedException {
        try (TaskRunner runner = new TaskRunner("tests", 1, 1, null)) {
            Task<Task.Body> first = runner.submit(ENDLESS, ended::add);
            Task<Task.Body> second = runner.submit(ENDLESS, ended::add);
            assertThatThrownBy(() -> runner.submit(QUICK, ended::add))
                    .isInstanceOf(RefusedException.class)
                    .hasMessageContaining("queue of 1 is full");

            runner.cancel(second);
            Task<Task.Body> third = runner.submit(QUICK, ended::add);
            runner.cancel(first);

            assertThat(List.of(ended.take(), ended.take(), ended.take())).containsExactly(second, first, third);
            assertThat(first.status().state()).isEqualTo(TaskState.CANCELLED);
            assertThat(second.status().started()).isNull();
            assertThat(runner.cancel(third)).isFalse();
            assertThat(third.status().state()).isEqualTo(TaskState.DONE);
        }
    }

    @Test
    void aTaskPastItsTimeMakesWayForTheNext() throws InterruptedException {
        try (TaskRunner runner = new TaskRunner("tests", 1, 1, Duration.ofMillis(50))) {
            runner.submit(ENDLESS, ended::add);
            runner.submit(ENDLESS, ended::add);
            assertThat(ended.take().status().state()).isEqualTo(TaskState.TIMED_OUT);
            assertThat(ended.take().status().started()).isNotNull();
        }
    }

    @Test
    void aFailureGivesItsReason() throws InterruptedException {
        try (TaskRunner runner = new TaskRunner("tests", 1, 0, null)) {
            runner.<Task.Body>submit(
                    progress -> {
                        throw new SimulationException("no way");
                    },
                    ended::add);
            assertThat(ended.take().status().problem()).isEqualTo("No way.");
        }
    }

    @Test
    void closingInterruptsWhatRunsAndWhatWaits() {
        try (TaskRunner runner = new TaskRunner("tests", 1, 1, null)) {
            runner.submit(ENDLESS, ended::add);
            runner.submit(ENDLESS, ended::add);
        }
        assertThat(ended)
                .extracting(task -> task.status().state())
                .containsExactly(TaskState.INTERRUPTED, TaskState.INTERRUPTED);
    }
}
