package io.ampwatch.streams.stores;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.kafka.streams.processor.TaskId;
import org.junit.jupiter.api.Test;

class OpenTasksTest {
    @Test
    void aTaskThatIsBeingClosedWaitsForTheReadThatIsUnderWay() throws InterruptedException {
        OpenTasks tasks = new OpenTasks();
        TaskId task = new TaskId(0, 1);
        tasks.add(task);
        Thread closing = new Thread(() -> tasks.remove(task));
        boolean openToTheEnd = tasks.keepOpen(() -> {
            closing.start();
            while (closing.isAlive() && closing.getState() != Thread.State.WAITING) {
                Thread.onSpinWait();
            }
            return tasks.contains(task);
        });
        closing.join();
        assertThat(openToTheEnd).isTrue();
        assertThat(tasks.contains(task)).isFalse();
    }
}
