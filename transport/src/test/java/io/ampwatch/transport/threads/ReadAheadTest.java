package io.ampwatch.transport.threads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ampwatch.schemas.refusals.BadUsage;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReadAheadTest {
    private static final int ITEMS = 10_000;
    private static final int ITEM_BYTES = 1000;

    private final List<Integer> read = new ArrayList<>();

    @Test
    void theReaderGetsEveryItemBeforeTheSourcesFailure() {
        BadUsage fault = new BadUsage("line 10001");
        Consumer<Consumer<Integer>> source = out -> {
            IntStream.range(0, ITEMS).forEach(out::accept);
            throw fault;
        };
        assertThatThrownBy(() -> ReadAhead.run(source, item -> ITEM_BYTES, read::add))
                .isSameAs(fault);
        assertThat(read).isEqualTo(IntStream.range(0, ITEMS).boxed().toList());
    }

    @Test
    void aReadersFailureEndsASourceThatHasNoEnd() {
        BadUsage fault = new BadUsage("line 1");
        AtomicBoolean ended = new AtomicBoolean();
        Consumer<Consumer<Integer>> source = out -> {
            try {
                Stream.generate(() -> 1).forEach(out);
            } finally {
                ended.set(true);
            }
        };
        assertThatThrownBy(() -> ReadAhead.run(source, item -> ITEM_BYTES, item -> {
                    throw fault;
                }))
                .isSameAs(fault);
        assertThat(ended).isTrue();
    }
}
