package io.ampwatch.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.system.Product.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.kafka.common.utils.Utils;

/** The packaged product in one role, on a cluster. */
final class Instance extends Victim {
    final Product product;
    private final Path folder;
    private final String role;
    private Run run;

    Instance(Path folder, String role, String yaml) throws IOException {
        super(folder.getFileName().toString());
        this.folder = Files.createDirectory(folder);
        this.role = role;
        product = new Product(folder, yaml);
    }

    @Override
    void start() throws IOException {
        run = product.launch("run", "--roles", role);
        process = run.process();
    }

    @Override
    void reset() throws Exception {
        close();
        Utils.delete(folder.resolve("data").toFile());
    }

    @Override
    void awaitWell() throws IOException {
        Product.PATIENTLY
                .alias(name)
                .ignoreExceptions()
                .until(() -> !process.isAlive() || product.get("/readyz").statusCode() == 200);
        assertThat(process.isAlive()).as("%s lives:%n%s", name, run.output()).isTrue();
    }
}
