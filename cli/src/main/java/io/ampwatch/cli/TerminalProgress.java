package io.ampwatch.cli;

import java.util.function.DoubleConsumer;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A bar on standard error, if that is a terminal and the work takes over a second. It leaves nothing behind. */
final class TerminalProgress implements DoubleConsumer, AutoCloseable {
    private static final boolean TERMINAL = Boolean.getBoolean("ampwatch.terminal");
    private static final long DELAY_NANOS = 1_000_000_000;
    private static final int WIDTH = 76;

    private final long start = System.nanoTime();
    private @Nullable ProgressBar bar;
    private int percent;

    @Override
    public void accept(double share) {
        int now = (int) (100 * share);
        if (now == percent) {
            return;
        }
        percent = now;
        if (bar != null) {
            bar.stepTo(percent);
        } else if (TERMINAL && System.nanoTime() - start > DELAY_NANOS) {
            bar = ProgressBar.builder()
                    .setTaskName("Reading")
                    .setInitialMax(100)
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(200)
                    .setConsumer(new ConsoleProgressBarConsumer(System.err, WIDTH))
                    .clearDisplayOnFinish()
                    .build();
        }
    }

    @Override
    public void close() {
        if (bar != null) {
            bar.close();
        }
    }
}
