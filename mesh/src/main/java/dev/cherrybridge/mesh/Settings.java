package dev.cherrybridge.mesh;

import java.net.URI;
import java.time.Duration;
import java.time.InstantSource;
import org.jspecify.annotations.Nullable;

/** The checked settings that a mesh's parts share. */
record Settings(
        String host,
        int port,
        AllowList allow,
        int maxBodyBytes,
        Duration requestTimeout,
        Duration replayWindow,
        boolean acceptBodyOnlySignatures,
        @Nullable String durableRoute,
        @Nullable URI publicBaseUrl,
        WireFormat wireFormat,
        URI registryUrl,
        Duration registryTimeout,
        InstantSource clock) {}
