package dev.cherrybridge.cli;

import dev.cherrybridge.bridge.CherryBridge;
import dev.cherrybridge.cli.config.Approvals;
import dev.cherrybridge.cli.config.Config;
import java.io.IOException;

/** Turns a profile's settings into a bridge's. */
public final class Bridges {
    private Bridges() {}

    /** A builder for the selected profile. A command adds what it alone needs, builds, and closes the bridge. */
    public static CherryBridge.Builder builder(Invocation invocation) throws IOException {
        Config config = invocation.config();
        CherryBridge.Builder builder =
                CherryBridge.builder().dataDir(config.dataDir()).perSessionCacheBytes(config.perSessionCacheBytes());
        builder.discovery(config.root().bool("discovery").orElse(true));
        builder.approvals(Approvals.of(config).policy());
        config.rateBudgetPerSecond().ifPresent(builder::rateBudgetPerSecond);
        config.wsTls().ifPresent(tls -> {
            builder.wsTlsRejectUnauthorized(tls.rejectUnauthorized());
            tls.ca().ifPresent(builder::wsTlsCa);
        });
        return builder;
    }
}
