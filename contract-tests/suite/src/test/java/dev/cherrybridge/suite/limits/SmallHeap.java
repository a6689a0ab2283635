package dev.cherrybridge.suite.limits;

import dev.cherrybridge.suite.process.JavaProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The product in a JVM with 128 MiB of heap, which dies of any OutOfMemoryError, even one that is caught. */
final class SmallHeap {
    private SmallHeap() {}

    static JavaProcess start(Path scratch, Class<?> main, String... arguments) throws IOException {
        List<String> options = List.of("-Xmx128m", "-XX:+ExitOnOutOfMemoryError", "-Djava.io.tmpdir=" + scratch);
        return new JavaProcess(scratch, options, main, arguments);
    }
}
