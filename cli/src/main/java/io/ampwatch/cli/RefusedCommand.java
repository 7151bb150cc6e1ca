package io.ampwatch.cli;

import io.ampwatch.cli.report.TextTable;
import io.ampwatch.schemas.avro.Delivery;
import io.ampwatch.schemas.avro.Resend;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.text.Units;
import io.ampwatch.sink.SinkCommands;
import io.ampwatch.transport.kafka.SkippedRecords;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "refused", description = "List the alerts that a receiver refused for good, or send them again.")
final class RefusedCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private ConfigOption configOption;

    @Option(names = "--resend", description = "Send them again, once the cause is mended.")
    private boolean resend;

    @Override
    public Integer call() throws IOException, InterruptedException {
        SinkCommands orders = configOption.orders();
        SkippedRecords skipped = new SkippedRecords();
        List<Delivery> refused = orders.refused(skipped);
        PrintWriter out = spec.commandLine().getOut();
        if (refused.isEmpty()) {
            WholeAnswer.require(skipped);
            out.println("Nothing is set aside.");
            return 0;
        }
        new TextTable<Delivery>()
                .text("RECEIVER", Delivery::getReceiver)
                .text("REFUSED AT", entry -> Units.time(entry.getAt()))
                .text("WHY", Delivery::getRefusal)
                .text("STATE", entry -> Names.label(entry.getAlert().getState()))
                .text("ALERT", entry -> entry.getAlert().getSummary())
                .print(refused, out);
        if (resend) {
            // By the sink's own clock, which may differ from this one.
            Map<String, Instant> latest = refused.stream()
                    .collect(Collectors.toMap(Delivery::getReceiver, Delivery::getAt, (earlier, later) -> later));
            for (Map.Entry<String, Instant> receiver : latest.entrySet()) {
                orders.put(new Resend(receiver.getKey(), receiver.getValue().plusMillis(1)));
            }
        }
        out.println(resend ? "They are being sent again." : "--resend sends them again.");
        WholeAnswer.require(skipped);
        return 0;
    }
}
